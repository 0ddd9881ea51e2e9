//! The reference on dying and resting.

use super::Choices;
use crate::rules::common::article::{Article, Chapter};
use crate::rules::shadowdark::prelude::*;
use crate::rules::shadowdark::recovery::dying::FIRST_AID_DC;
use crate::rules::shadowdark::recovery::exhaustion::FATAL;
use crate::rules::shadowdark::recovery::rest::{INTERRUPTION_DC, LONG_REST_HOURS, SHORT_REST_HP};

pub(super) fn chapter(settings: &Settings) -> Chapter {
    let articles = vec![
        dying(settings),
        healing(),
        stat_damage(),
        conditions(),
        exhaustion(settings),
        short_rest(settings),
        long_rest(settings),
        interrupted_rest(settings),
        downtime(),
    ];
    Chapter { title: "Harm and rest", articles }
}

fn dying(settings: &Settings) -> Article {
    let base = if settings.uses(Variant::RolledDeathTimer) { "1d4" } else { "1" };
    let rises = "Each turn they roll a d20, and a 20 gets them up with 1 HP.";
    let gist =
        format!("At 0 HP a character has {base} + CON rounds to live, at least 1, and each hit takes one. {rises}");
    let without = format!("At 0 HP a character has 1d4 + CON rounds to live, at least 1, and hits take none. {rises}");
    Article::new(Topic::Dying, gist)
        .text("The fall also gives a level of exhaustion, where that rule is played.")
        .ruling(
            "The character's first turn after falling only starts the timer. On each later one, any roll but a 20 \
             takes a round off, and at 0 they die.",
        )
        .ruling("A hit costs one round whatever its damage, even before that first turn. The felling blow costs none.")
        .ruling("Foes and the party's company die at 0 HP.")
        .house_rule(settings, HouseRule::DeathTimer, &without)
        .variant(settings, Variant::RolledDeathTimer)
        .variant(settings, Variant::PrivateDeathTimer)
        .roll("Dying roll", Expr::of(1, Die::D20))
        .also("death timer dead zero 0 hp unconscious down wounded bleeding out")
}

fn healing() -> Article {
    let gist =
        format!("A DC {FIRST_AID_DC} INT check makes a dying character stable, still at 0 HP. Any healing wakes them.");
    Article::new(Topic::Healing, gist)
        .list([
            "Damage starts a stable character dying again, but gives no further exhaustion.",
            "Healing stops at maximum HP. Only magic or a long rest restores what Spellburn took.",
        ])
        .also("stabilise stabilize stable heal cure potion revive")
}

fn stat_damage() -> Article {
    let gist = "Stat damage lowers the score until a long rest. The modifier, AC and gear slots change with it.";
    Article::new(Topic::StatDamage, gist).also("ability drain weaken score")
}

fn conditions() -> Article {
    let gist = "A condition lasts a number of the creature's own turns, or until the GM clears it.";
    Article::new(Topic::Conditions, gist)
        .list([
            "A turn that is under way when it begins doesn't count.",
            "A long rest ends horror effects and timed conditions. Downtime ends them all.",
            "The app applies horror effects and surprise. Any other condition is a reminder for the table.",
        ])
        .also("status effects poisoned blinded paralysed duration")
}

fn exhaustion(settings: &Settings) -> Article {
    let gist = format!(
        "Each level takes away a gear slot, and {FATAL} levels kill. A level comes from dropping to 0 HP, going \
         without rations, failing an interrupted rest or the GM's say."
    );
    Article::new(Topic::Exhaustion, gist)
        .list([
            "It stands for lasting weariness of body and mind.",
            "If the gear no longer fits, the player chooses what to drop.",
            "Downtime removes every level. Rests remove none.",
        ])
        .ruling("Going without rations means a long rest that called for one, with none to eat.")
        .ruling("One rest gives one level at most, and so does one fall to 0 HP.")
        .house_rule(settings, HouseRule::Exhaustion, "There is no exhaustion.")
        .also("fatigue tired hunger starvation wounded")
}

fn short_rest(settings: &Settings) -> Article {
    let gist = format!(
        "An hour and a ration heal {SHORT_REST_HP} HP, once between long rests. If the clock is running, roll the \
         Crawling Die."
    );
    Article::new(Topic::ShortRest, gist)
        .list([
            "The die is rolled once, however many rest.",
            "Lights burn through the hour.",
            "It heals wounds, not hit points lost to Spellburn.",
        ])
        .house_rule(settings, HouseRule::ShortRests, "There are no short rests.")
        .also("breather break eat ration")
}

fn long_rest(settings: &Settings) -> Article {
    let gist = format!(
        "A rest of {LONG_REST_HOURS} hours heals one rolled hit die a level, and restores spells and stat damage. \
         Outside a settlement it costs each sleeper a ration and a torch."
    );
    let without = format!("A rest of {LONG_REST_HOURS} hours and a ration restore all HP, spells and stat damage.");
    Article::new(Topic::LongRest, gist)
        .list([
            "CON isn't added to the dice, and healing stops at maximum HP.",
            "Burned HP, uses of Spellburn, daily abilities and the short rest all come back.",
            "Lights burn through the night.",
            "The app shows beforehand who is short of supplies, and an ally with spares can pay for them.",
        ])
        .ruling("A dungeon counts as wilderness. The party's company pays nothing.")
        .ruling("A sleeper who is left short gets no benefit, unless the GM waives the cost.")
        .ruling("A level 0 character heals 1 HP.")
        .house_rule(settings, HouseRule::LongRests, &without)
        .also("sleep camp night wilderness hit dice recover")
}

fn interrupted_rest(settings: &Settings) -> Article {
    let tired = if settings.plays(HouseRule::Exhaustion) { ", and gains a level of exhaustion" } else { "" };
    let gist = format!(
        "If a long rest is disturbed, each sleeper makes a DC {INTERRUPTION_DC} CON check. Whoever fails recovers \
         nothing{tired}."
    );
    Article::new(Topic::InterruptedRest, gist)
        .text("The supplies are spent either way.")
        .ruling("There is one check for the rest, however often it is disturbed.")
        .also("disturbed sleep night attack woken watch")
}

fn downtime() -> Article {
    let gist = "A week or more of downtime restores all HP, spells and stat damage. It clears exhaustion, broken \
                nerve and conditions.";
    Article::new(Topic::Downtime, gist)
        .text("The party must leave the site first. Repairs and penance are offered, and each player decides.")
        .also("week town between adventures recuperate")
}
