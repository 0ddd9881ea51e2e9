//! The reference on making and levelling characters.

use crate::rules::common::article::{Article, Chapter, cells};
use crate::rules::shadowdark::character::class::{Ancestry, Class};
use crate::rules::shadowdark::character::stat::Level;
use crate::rules::shadowdark::checks::check::Task;
use crate::rules::shadowdark::party::creation::{DWARF_HP, GP_A_PIP};
use crate::rules::shadowdark::party::levelling::XP_A_LEVEL;
use crate::rules::shadowdark::prelude::*;

pub(super) fn chapter() -> Chapter {
    Chapter { title: "Characters", articles: vec![new_characters(), classes(), ancestries(), talents(), levels()] }
}

fn new_characters() -> Article {
    let gist = format!(
        "Roll 3d6 for each stat in order, and 2d6 × {GP_A_PIP} gp. Hit points are the class's hit die + CON, at \
         least 1."
    );
    Article::new(Topic::NewCharacters, gist)
        .text(format!("The order is {}. A character from a paper sheet can be typed in instead.", listed(Stat::ALL)))
        .ruling("A rolled character is level 0 until a class is chosen.")
        .roll("A stat", Expr::of(3, Die::D6))
        .roll(format!("Starting gold (× {GP_A_PIP} gp)"), Expr::of(2, Die::D6))
        .also("character creation generate roll up starting gold level 0")
}

fn classes() -> Article {
    let gist = "A fighter adds 1 + half their level to attack and damage with a mastered weapon. A thief's backstab \
                adds 1 + half their level in weapon dice; halves round down.";
    let standard = Class::STANDARD;
    let rows = standard.iter().map(|class| {
        let casting = class.casting().map_or("–", Stat::name);
        cells![class.name(), class.hit_die(), casting]
    });
    let thieving = listed([Task::Climbing, Task::Stealth, Task::Disguise, Task::Traps, Task::Delicate]);
    Article::new(Topic::Classes, gist)
        .table(&["Class", "Hit die", "Casts with"], rows)
        .list(cells![
            "A fighter chooses STR or DEX for good, and has advantage on its checks against force.",
            "A fighter has extra gear slots equal to a positive CON modifier.",
            format!("A thief has advantage on {thieving}."),
            "For another class, give a name, a hit die and any casting stat, and write its features on the sheet.",
        ])
        .also("fighter priest thief wizard weapon mastery grit hauler backstab thievery hit dice homebrew")
}

fn ancestries() -> Article {
    let rows = Ancestry::ALL.iter().filter_map(|ancestry| {
        let gift = match ancestry {
            Ancestry::Human => "An extra talent at level 1".to_string(),
            Ancestry::Dwarf => format!("{} HP, and advantage on the hit die at each new level", signed(DWARF_HP)),
            Ancestry::Elf => "+1 to ranged attacks or +1 to casting".to_string(),
            Ancestry::Goblin => "Can't be surprised".to_string(),
            Ancestry::HalfOrc => "+1 to melee attacks and damage".to_string(),
            Ancestry::Halfling => "Can vanish once a day".to_string(),
            Ancestry::Other => return None,
        };
        Some(cells![ancestry, gift])
    });
    Article::new(Topic::Ancestries, "Each ancestry has one gift.")
        .table(&["Ancestry", "Gift"], rows)
        .text("An elf's player picks one of the two, and it goes on the sheet as a talent.")
        .also("race species heritage")
}

fn talents() -> Article {
    let gist = "A character gains a talent at each odd level. Talents and magic items are entered as named bonuses, \
                which show in the rolls that they change.";
    Article::new(Topic::Talents, gist)
        .list([
            "A bonus can raise a stat, attacks, damage, AC, casting, gear slots or backstab dice.",
            "It can instead give advantage on a roll that you name.",
            "Roll for talents in your own book, and enter the result.",
        ])
        .also("bonus boon feat enchanted magic weapon")
}

fn levels() -> Article {
    let gist = format!(
        "The next level costs {XP_A_LEVEL} × the present level in XP, and XP then returns to 0. Add a rolled hit \
         die to maximum HP, and a talent at odd levels."
    );
    Article::new(Topic::Levels, gist)
        .text(format!("CON is added to hit points only at level 1. The highest level is {}.", Level::MAX))
        .also("experience level up advancement")
}
