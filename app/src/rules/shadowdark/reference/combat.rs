//! The reference on fights.

use super::Choices;
use crate::rules::common::article::{Article, Chapter};
use crate::rules::shadowdark::checks::morale::DC as MORALE_DC;
use crate::rules::shadowdark::combat::botch::STRAYS_UP_TO;
use crate::rules::shadowdark::prelude::*;

pub(super) fn chapter(settings: &Settings) -> Chapter {
    let articles = vec![
        initiative(),
        surprise(),
        attacks(),
        critical_hits(settings),
        sundered_shields(settings),
        dual_wielding(settings),
        fumbles(settings),
        morale(settings),
    ];
    Chapter { title: "Combat", articles }
}

fn initiative() -> Article {
    let gist = "Each character rolls d20 + DEX, and the GM rolls once with the foes' best DEX. The highest goes \
                first, then play passes round the table.";
    Article::new(Topic::Initiative, gist)
        .text("Turns follow this order while crawling too. Roll afresh when a fight starts.")
        .ruling("The earlier seat wins a tie, and the GM's seat is the last.")
        .also("turn order round seat who goes first fight")
}

fn surprise() -> Article {
    let gist = "The side with surprise takes a turn before initiative is rolled, and attacks the surprised with \
                advantage.";
    Article::new(Topic::Surprise, gist).text("Goblin characters can't be surprised.").also("ambush unaware sneak")
}

fn attacks() -> Article {
    let gist = "Roll d20 + STR in melee, or d20 + DEX at range, and meet the target's AC. Damage is the weapon's \
                die, with no stat added.";
    Article::new(Topic::Attacks, gist)
        .list([
            "A natural 20 is a critical hit, and a natural 1 misses, whatever the AC.",
            "A finesse weapon takes the better of STR and DEX.",
            "A versatile weapon rolls its larger die when both hands are on it.",
            "Each shot spends an arrow or a bolt. A thrown weapon ends up on the ground.",
            "A two-handed weapon can't be used with a shield in hand.",
        ])
        .ruling("A weapon that is thrown also takes the better of STR and DEX.")
        .ruling("Every hit deals 1 damage or more.")
        .also("to hit melee ranged missile damage finesse versatile thrown ammunition")
}

fn critical_hits(settings: &Settings) -> Article {
    let gist = "A natural 20 deals the weapon die's maximum on top of a normal damage roll. Modifiers count once.";
    Article::new(Topic::CriticalHits, gist)
        .text("So d8+1 deals 8 + d8 + 1. Monsters' hits work the same way.")
        .ruling("A critical backstab adds the maximum of one weapon die, not of every die rolled.")
        .house_rule(
            settings,
            HouseRule::CriticalHits,
            "A natural 20 rolls the damage dice twice. Modifiers count once.",
        )
        .also("crit natural 20 double damage")
}

fn sundered_shields(settings: &Settings) -> Article {
    let gist = "A character with a shield in hand may let it be destroyed to escape a critical hit.";
    Article::new(Topic::SunderedShields, gist)
        .text("The player chooses before the damage is rolled. The shield's AC goes with it.")
        .ruling("The hit then deals no damage at all.")
        .house_rule(settings, HouseRule::SunderedShields, "A shield can't be given up to stop a critical hit.")
        .also("sunder break splinter block shield")
}

fn dual_wielding(settings: &Settings) -> Article {
    let gist = "A fighter with a one-handed weapon in each hand attacks once, rolls both damage dice and keeps the \
                higher.";
    Article::new(Topic::DualWielding, gist)
        .text("The damage modifiers are those of the weapon whose die is kept.")
        .ruling("The attack roll, any fumble wear and tied dice all go to the main hand.")
        .ruling("On a critical hit, add the maximum of the die that was kept.")
        .house_rule(settings, HouseRule::DualWielding, "An attack uses one weapon.")
        .also("two weapons off hand fighter")
}

fn fumbles(settings: &Settings) -> Article {
    let gist = format!(
        "On a natural 1, a melee weapon takes −1 damage until repaired, and a stat check rolls the Crawling Die. A \
         ranged weapon is put out of use, and the shot strays on 1–{STRAYS_UP_TO} of a d6."
    );
    Article::new(Topic::Fumbles, gist)
        .list([
            "Wear on a melee weapon adds up, until it is repaired or replaced.",
            "A stray shot can hit an ally.",
            "A check rolls the Crawling Die only while the clock is running.",
            "A luck token negates any of these effects.",
        ])
        .ruling("One action mends a ranged weapon, such as a bow with a snapped string.")
        .ruling("A stray shot picks another creature at random, and hits if the GM says that it is in range.")
        .ruling("Initiative and the dying roll can't fumble. Attacks and spells don't roll the Crawling Die.")
        .ruling("The attacks in a stat block don't wear.")
        .house_rule(settings, HouseRule::Fumbles, "A natural 1 on an attack or a stat check fails, and no more.")
        .roll("Stray shot", Expr::of(1, Die::D6))
        .also("natural 1 critical miss wear repair mend broken bowstring stray shot friendly fire")
}

fn morale(settings: &Settings) -> Article {
    let gist = format!(
        "When a group is down to half its number, or a lone foe to half its HP, it makes a DC {MORALE_DC} WIS check \
         or flees."
    );
    Article::new(Topic::Morale, gist)
        .ruling("Foes with the same stat block are one group, and a group is checked once.")
        .setting("Morale checks", settings.morale, settings.morale != Settings::default().morale)
        .also("flee rout retreat half strength")
}
