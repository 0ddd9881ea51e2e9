//! The reference on checks and luck.

use super::{Choices, bands, span};
use crate::rules::common::article::{Article, Chapter, cells};
use crate::rules::shadowdark::character::saves::{Save, USUAL_DC};
use crate::rules::shadowdark::character::stat::{self, Score};
use crate::rules::shadowdark::prelude::*;

pub(super) fn chapter(settings: &Settings) -> Chapter {
    let articles = vec![checks(), advantage(), saves(), luck(settings), spending_luck(settings)];
    Chapter { title: "Checks and luck", articles }
}

fn checks() -> Article {
    let gist = "Roll a d20, add the stat's modifier and meet the DC: 9 easy, 12 normal, 15 hard, 18 extreme. \
                A natural 20 always succeeds, and a natural 1 always fails.";
    let modifiers = bands(1..=Score::MAX, stat::modifier)
        .into_iter()
        .map(|(from, to, modifier)| cells![span(from, to, Score::MAX), signed(modifier)]);
    Article::new(Topic::Checks, gist)
        .table(&["Score", "Modifier"], modifiers)
        .text("A natural 1 is also a fumble, which may roll the Crawling Die.")
        .roll("d20", Expr::of(1, Die::D20))
        .also("ability score modifier difficulty class dc strength dexterity constitution intelligence wisdom charisma")
}

fn advantage() -> Article {
    let gist = "Roll twice, keeping the higher with advantage and the lower with disadvantage. With both, from \
                however many sources, roll once.";
    Article::new(Topic::Advantage, gist)
        .text("A natural 1 or 20 counts only on the die that is kept.")
        .also("adv disadv cancel two dice")
}

fn saves() -> Article {
    let gist = format!("A save from an older game becomes a stat check. In doubt, make it DC {USUAL_DC}.");
    let rows = Stat::ALL.iter().map(|stat| {
        let saves: Vec<&str> = Save::ALL.iter().filter(|save| save.stat() == *stat).map(|save| save.name()).collect();
        cells![stat, saves.join(", ")]
    });
    Article::new(Topic::SavingThrows, gist)
        .table(&["Stat", "Saves against"], rows)
        .list([
            "DEX is for whatever can be dodged, and CON for whatever kills or changes the body.",
            "INT is for reasoning, WIS for assaults on the mind, and CHA for force of character.",
            "Pick or type the old name, and the app calls for the right check.",
        ])
        .also("save conversion old school osr resist")
}

fn luck(settings: &Settings) -> Article {
    let who = if settings.uses(Variant::LuckForEveryone) { "Everyone starts" } else { "Level 1 characters start" };
    let gist = format!(
        "{who} a session with a token, and the GM awards more. A character may hold any number, but only one from \
         each spell or ability."
    );
    Article::new(Topic::LuckTokens, gist)
        .list([
            "Award one for fine roleplaying, heroics or style: a sacrifice, a speech, a stunt. It needn't have worked.",
            "A spell or ability can give its next token once the last is spent.",
            "Players may pass tokens to each other.",
        ])
        .ruling("Starting luck tops a character up to one token. It adds nothing to tokens already held.")
        .ruling("Tokens from spells and abilities are spent first. The GM's awards don't count as a source.")
        .house_rule(
            settings,
            HouseRule::Luck,
            "The GM awards luck tokens. A character starts with none, and holds one at most.",
        )
        .variant(settings, Variant::LuckForEveryone)
        .also("starting luck award inspiration give token source")
}

fn spending_luck(settings: &Settings) -> Article {
    let gist = if settings.plays(HouseRule::Luck) {
        "A token rerolls your latest roll, and the new result stands. It can't reroll a natural 1, but it can negate \
         the fumble."
    } else {
        "A token rerolls your latest roll, even a natural 1, and the new result stands."
    };
    Article::new(Topic::SpendingLuck, gist)
        .list([
            "A reroll undoes whatever the first result caused. After a hit, the latest roll is the damage.",
            "Under the house rule, a negated fumble brings no wear, stray shot, Crawling Die roll or mishap. The roll \
             is a failure all the same.",
        ])
        .ruling("Each roll can be rerolled once. The Crawling Die, initiative and secret rolls can't be.")
        .ruling(
            "It is too late once something else depends on the result, or at the character's next turn, a fight's \
             end or a rest.",
        )
        .also("reroll token locked fumbles negate fumble reduction")
}
