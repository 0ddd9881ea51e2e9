//! A step that waits for real dice doesn't judge again what it has decided.

use super::battle::*;

fn types<'a>(b: &'a mut Battle, faces: &[i32]) -> &'a mut Battle {
    b.gm(b.typing(Typed::Faces(faces.into())))
}

/// Ada has the turn and real dice. Brute's AC is 10 until its first turn, and 15 afterwards.
fn against_the_flat_footed() -> (Battle, CreatureId, CreatureId) {
    let (mut b, ada, brute) = duel();
    b.score(brute, Ability::Dex, 20).give(ada, &["Longsword"]).fight(&[20, 1]).tap(ada, SeatAct::RealDice(true));
    b.strike(ada, "Longsword", brute, &[]);
    (b, ada, brute)
}

#[test]
fn a_hit_stays_a_hit_when_the_turn_moves_on() {
    let (mut b, _, brute) = against_the_flat_footed();
    assert_eq!(types(&mut b, &[11]).verdict(), "Hit");
    assert_eq!(types(b.next_turn(), &[6]).it(brute).hp, 44);
}

#[test]
fn a_threat_is_confirmed_against_the_ac_that_it_met() {
    let (mut b, ada, brute) = against_the_flat_footed();
    types(&mut b, &[19]).next_turn().afflict(ada, Condition::Shaken);
    assert_eq!(types(&mut b, &[10]).verdict(), "Critical hit");
    assert_eq!(types(&mut b, &[2, 3]).it(brute).hp, 45);
}

#[test]
fn a_turning_that_was_allowed_is_not_refused_halfway() {
    let (mut b, ada, brute) = duel();
    b.edit(ada, Edit::Levels(Class::Cleric, Levels::of(4))).feat(brute, Feat::Undead).fight(&[20, 1]);
    b.tap(ada, SeatAct::RealDice(true)).act(ada, Act::TurnUndead(vec![(brute, Feet::of(10))]));
    types(&mut b, &[15]).afflict(ada, Condition::Stunned);
    assert!(types(&mut b, &[3, 3]).it(brute).is_dead());
}

#[test]
fn falls_and_wall_bashes_take_real_dice() {
    let (mut b, ada, brute) = duel();
    let jump = Trial { task: Task::JumpDown, answers: vec![Points::of(20)], other: None, subject: None };
    b.tap(ada, SeatAct::RealDice(true)).act(ada, Act::Try(jump));
    assert_eq!(types(&mut b, &[1]).questions()[0].title, "Falling damage");
    assert_eq!(types(&mut b, &[2, 3]).it(ada).hp, 45);

    b.try_to(ada, Manoeuvre::BullRush, brute, &[]).dice(&[10]);
    assert_eq!(types(&mut b, &[12]).answer("A wall").questions()[0].title, "Wall Bash damage");
    assert_eq!(types(&mut b, &[4]).it(brute).hp, 46);
}
