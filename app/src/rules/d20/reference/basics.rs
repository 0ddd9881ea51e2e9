//! The reference on abilities and checks.

use super::prelude::*;
use crate::rules::d20::character::ability;
use crate::rules::d20::character::class::{self, Class};

pub fn articles() -> Vec<Article> {
    vec![abilities(), checks(), saving_throws(), bonuses(), sizes(), classes()]
}

fn abilities() -> Article {
    let row = |score: i32| cells![format!("{score}–{}", score + 1), signed(ability::modifier(Some(score)))];
    Article::new(Topic::Abilities, "Take 10 from the score, halve it and round down. There is no upper limit.")
        .table(&["Score", "Modifier"], (0..24).step_by(2).map(row))
        .text("A creature that lacks a score, as the undead lack Con, counts +0 for it.")
.text("When the Con modifier changes, so do hit points, by as much for each hit die. Con 0 is dead, and any other score at 0 is helpless.")
        .also("stats scores strength dexterity constitution intelligence wisdom charisma")
}

fn checks() -> Article {
    Article::new(
        Topic::Checks,
        "Roll d20 plus modifiers, and meet the DC or beat the other side. A tie goes to the higher modifier, and if \
         those match too, both roll again.",
    )
    .text("A natural 1 or 20 is nothing special on a skill or ability check.")
    .ruling("Fractions round down unless a rule says otherwise.")
    .roll("Plain d20", "1d20")
    .also("DC difficulty class contest tie rounding")
}

fn saving_throws() -> Article {
    Article::new(
        Topic::SavingThrows,
        "Roll d20 + base save + Con for Fortitude, Dex for Reflex or Wis for Will. A natural 20 always saves, and a \
         natural 1 never does.",
    )
    .text("A save either halves the damage or cancels it, as the spell or hazard says.")
    .text("With Evasion, a Reflex save that would halve the damage cancels it. The helpless can't evade.")
    .also("saves fortitude reflex will evasion hazard trap breath")
}

fn bonuses() -> Article {
    let types = |stacks: bool| listed(BonusType::ALL.iter().filter(|kind| kind.stacks() == stacks));
    Article::new(
        Topic::Bonuses,
        format!(
            "Of two bonuses of one type, only the larger counts. The exceptions are {}, which add up.",
            types(true)
        ),
    )
    .text(format!("The types that don't add up: {}.", types(false)))
    .text("Penalties add up whatever their type. The same source never counts twice.")
    .also("stack typed bonus penalty buff")
}

fn sizes() -> Article {
    let row =
        |size: &Size| cells![size, signed(size.modifier()), signed(size.combat_modifier()), size.unarmed_damage()];
    Article::new(
        Topic::Sizes,
        "Smaller creatures gain on attack and AC, and larger ones on the Combat Attack Check. A roll uses one of the \
         two modifiers, never both.",
    )
    .table(&["Size", "Attack and AC", "CAC", "Unarmed damage"], Size::ALL.iter().map(row))
    .also("fine diminutive tiny small medium large huge gargantuan colossal")
}

fn classes() -> Article {
    let row = |class: &Class| {
        let good = Total::SAVES.into_iter().filter(|save| class.base_save(*save, 1) > 0);
        let casts = class.casting(20).map_or(BLANK, |(ability, _)| ability.name());
        cells![class, class.hit_die(), signed(class.base_attack(20)), listed(good), casts]
    };
    Article::new(
        Topic::Classes,
        format!(
            "Level 2 takes {} XP, level 3 takes {}, and each step is {} longer than the last. A new level adds the \
             class's hit die + Con in HP, at least 1.",
            class::xp_for(2),
            class::xp_for(3),
            class::xp_for(3) - 2 * class::xp_for(2),
        ),
    )
    .table(&["Class", "Hit die", "BAB at level 20", "Good saves", "Casts with"], Class::ALL.iter().map(row))
    .text("A good save is 2 plus half the class's levels, and any other is a third of them. Several classes add up.")
    .text("Paladins and rangers cast from level 4, at half their level.")
    .also("XP experience level up base attack bonus multiclass")
}
