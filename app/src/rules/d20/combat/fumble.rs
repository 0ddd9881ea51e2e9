//! Confirming a natural 1, and the fumble chart.

use crate::rules::common::chart::Chart;
use crate::rules::common::chart_reading;
use crate::rules::d20::prelude::*;

/// The source calls for a chart and gives none, so this one is Emberclock's own.
pub fn first_chart() -> Chart {
    Chart::of(&[
        (1, 25, "Off balance: −2 on your next attack"),
        (26, 45, "Wide open: −2 AC until your next turn"),
        (46, 60, "Grit in your eyes: dazzled for 3 rounds"),
        (61, 75, "Your weapon slips from your hand"),
        (76, 88, "Your feet go from under you: prone"),
        (89, 96, "You catch the nearest ally for half damage"),
        (97, 100, "Your weapon is broken"),
    ])
}

/// After a natural 1: a second roll at the highest base attack, and if that misses too, the chart.
pub fn confirm(play: &mut Play, who: CreatureId, terms: Vec<Modifier>, ac: i32, record: Record) -> Outcome<Record> {
    if !play.world.creature(who)?.character && !play.world.settings.everyone_fumbles {
        return Ok(record);
    }
    let second = play.roll(Some(who), d20("Avoid the fumble", terms).noted("to avoid a fumble"))?;
    let record = play.world.creature(who)?.showing(record, &second);
    if second.meets(ac) {
        return Ok(record);
    }
    let record = record.verdict(Tone::Bad, "Critical fumble").under(Topic::Fumbles).memorable();
    let chart = (*play.world.fumbles).clone();
    if chart.is_empty() {
        return Ok(record);
    }
    let rolled = play.roll(Some(who), Roll::of("The fumble chart", &chart.dice()))?;
    Ok(chart_reading::shown(play, &chart, rolled, record)?.0)
}
