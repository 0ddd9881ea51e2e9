//! Who goes first, in a crawl or a fight.

use super::rounds;
use crate::rules::common::turns::Turn;
use crate::rules::shadowdark::prelude::*;

pub(crate) fn call_initiative(play: &mut Play) {
    let able = play.world.characters().filter(|(_, it)| it.motionless().is_none());
    let mut rollers: Vec<Turn> = able.map(|(who, _)| Turn::Of(who)).collect();
    if play.world.fight.is_on() || rollers.is_empty() {
        rollers.push(Turn::Gm);
    }
    play.world.questions.retain(|_, question| !matches!(question.steps().first(), Some(Step::Initiative(_))));
    for turn in rollers.iter() {
        play.then(Step::Initiative(*turn));
    }
    play.world.fight.awaited = rollers;
    play.world.fight.totals = Vec::new();
}

/// Play has moved on, so initiative that is still outstanding no longer counts.
pub(crate) fn stop_waiting(world: &mut Shadowdark) {
    world.fight.awaited.clear();
}

pub(crate) fn roll_initiative(play: &mut Play, turn: Turn) -> Outcome {
    let (total, record) = match turn {
        Turn::Of(who) => {
            let test = play.world.creature(who)?.test(Stat::Dex, &["initiative"]);
            let rolled = play.roll(Some(who), test.roll("Initiative"))?;
            let record =
                play.world.creature(who)?.record("· Initiative").verdict(Tone::Plain, rolled.total.to_string());
            (rolled.total, record.line(rolled.line))
        }
        Turn::Gm => {
            let best = play.world.facing().map(|(_, foe)| foe.modifier(Stat::Dex)).max();
            let test =
                Test { modifiers: Vec::from_iter(best.map(|best| Modifier::new(best, "best DEX"))), ..Test::default() };
            let rolled = play.roll(None, test.roll("Initiative for the foes"))?;
            (rolled.total, Record::new("The foes · Initiative").gm_line(rolled.line))
        }
    };
    play.log(record);
    let seats = play.world.turns.seats.clone();
    let fight = &mut *play.world.fight;
    fight.awaited.retain(|awaited| *awaited != turn);
    fight.totals.push((turn, total));
    // A tie goes to the earlier seat, and the GM sits last.
    let seat = |turn: Turn| seats.iter().position(|seat| Turn::Of(*seat) == turn).unwrap_or(usize::MAX);
    let first = fight.totals.iter().min_by_key(|(turn, total)| (-total, seat(*turn))).map(|(turn, _)| *turn);
    let all_in = fight.awaited.is_empty();
    play.world.turns.first = first;
    play.world.turns.current = play.world.first_turn();
    if all_in {
        play.log(Record::new(format!("{} goes first", play.world.turn_name(play.world.turns.current))));
        rounds::open(play, play.world.turns.round);
    }
    Ok(())
}
