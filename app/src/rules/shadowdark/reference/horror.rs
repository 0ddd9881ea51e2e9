//! The reference on horror.

use super::{Choices, bands, span};
use crate::rules::common::article::{Article, Chapter, Throw, cells};
use crate::rules::common::chart::Chart;
use crate::rules::shadowdark::character::nerve::Reaction;
use crate::rules::shadowdark::checks::horror::{CHART, reaction_dice};
use crate::rules::shadowdark::prelude::*;

/// No wider miss rolls any differently.
const WIDEST_MISS: i32 = 20;

pub(super) fn chapter(settings: &Settings) -> Chapter {
    Chapter { title: "Horror", articles: vec![checks(settings), effects(settings), rallying()] }
}

/// Each range of misses, with the dice that it rolls on the chart.
fn misses(settings: &Settings) -> Vec<(String, Option<Expr>)> {
    let rows = bands(1..=WIDEST_MISS, |missed_by| reaction_dice(missed_by, settings));
    rows.into_iter().map(|(from, to, dice)| (span(from, to, WIDEST_MISS), dice)).collect()
}

fn checks(settings: &Settings) -> Article {
    let gist = "Each character facing a horror makes a WIS check against its DC, at disadvantage if their nerve is \
                broken. A failure breaks the nerve and rolls for an effect.";
    let worse = if settings.uses(Variant::LowerIsWorse) { "lower" } else { "higher" };
    let critical = format!("2d6 twice, keeping the {worse}");
    let mut rows = vec![cells!["Natural 20", "None, and advantage on the next one"], cells!["Meets the DC", "None"]];
    for (by, dice) in misses(settings) {
        rows.push(cells![format!("Misses by {by}"), dice.map_or_else(|| critical.clone(), |dice| dice.to_string())]);
    }
    rows.push(cells!["Natural 1", critical]);
    Article::new(Topic::HorrorChecks, gist)
        .text("Call one, for some or all of the party, at the sight of a vast evil or a thing that should not exist.")
        .table(&["Check", "Effect roll"], rows)
        .text("A natural 20 passes whatever the total. A natural 1 is a fumbled stat check as well.")
        .ruling("The source has no entry for a miss by 7 or more. It rolls 1d6+4, or by a setting counts as critical.")
        .ruling("Disadvantage on the critical roll means the higher total, unless set to the lower.")
        .ruling("A broken nerve mends with a passed Horror Check, or with downtime.")
        .text("These rules come from Frank Mitchell's: frank-mitchell.com/rpg/shadowdark/houserule/horror/")
        .house_rule(settings, HouseRule::Horror, "There are no Horror Checks.")
        .variant(settings, Variant::WideMissIsCritical)
        .variant(settings, Variant::LowerIsWorse)
        .also("fear terror sanity madness nerve resolve eldritch outer dark steeled")
}

fn effects(settings: &Settings) -> Article {
    let gist = format!(
        "In a fight, Tremble lasts {} of the character's turns and Freeze {}; otherwise they last through the next \
         crawling round. Flee, Fight and Faint last the encounter.",
        Reaction::Tremble.turns(),
        Reaction::Freeze.turns()
    );
    let rows = CHART.into_iter().map(|(from, to, effect)| cells![format!("{from}–{to}"), effect]);
    let mut article = Article::new(Topic::HorrorEffects, gist)
        .table(&["Total", "Effect"], rows)
        .ruling("A total under 1 does nothing, though the check has still failed.")
        .ruling("After a scream, the GM may roll the Crawling Die.")
        .ruling("A rally, or the GM, can end an effect early. A character who faints keeps their hit points.")
        .ruling("The frozen and the fainted fail STR and DEX checks, and can't sunder a shield.")
        .ruling("Turns left over when a fight ends run out with that crawling round.")
        .also("horror chart reaction scream tremble freeze flee fight frenzy faint");
    // The chart has no die of its own: the size of the miss picks one.
    for (by, dice) in misses(settings) {
        let Some(dice) = dice else { continue };
        // A total under 1 has no row, and would be read as the first.
        let chart = (dice.flat >= 0).then(|| Chart::of(&CHART));
        article.rolls.push(Throw { label: format!("Horror effect, missed by {by}"), dice: dice.to_string(), chart });
    }
    article
}

fn rallying() -> Article {
    let gist = "An ally can spend an action on a CHA check against the horror's DC. A success ends the effect.";
    Article::new(Topic::Rallying, gist).text("The nerve stays broken.").also("rally calm snap out of fear charisma")
}
