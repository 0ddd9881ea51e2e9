//! What one rule leaves behind for the next.

use super::battle::*;

#[test]
fn a_looted_weapon_loses_its_owners_numbers_and_spit_is_no_loot() {
    let (mut b, ada, _) = duel();
    let guard = b.monster("Guard", "Longsword +9 1d8+7; Spit +2 1d6 ranged");
    b.fight(&[3, 2, 1]).hurt(guard, 70, Nature::Other).gm(GmAct::EndFight);
    let [(sword, _)] = b.scene().ground[..] else { panic!("only the sword is left") };
    let attack = b.act(ada, Act::Gear(GearAct::PickUp(sword))).sheet(ada).attacks.remove(0);
    assert_eq!((attack.bonus, attack.detail.as_str()), (0, "1d8, 19–20/×2"));
}

#[test]
fn two_who_step_in_on_one_turn_both_keep_their_turns() {
    let (mut b, ada, brute) = duel();
    let cleo = b.character("Cleo");
    b.fight(&[20, 5, 15]).take(ada, Action::Delay).take(cleo, Action::Delay);
    b.act(ada, Act::StepIn).next_turn().act(cleo, Act::StepIn).end_round();
    assert_eq!([(); 3].map(|()| (b.scene().current.unwrap(), b.next_turn()).0), [ada, cleo, brute]);
}

#[test]
fn a_readied_action_is_one_standard_action_even_in_a_surprise_round() {
    let (mut b, ada, brute) = duel();
    b.dice(&[20, 5]).gm(GmAct::StartFight { surprised: vec![brute] });
    b.cannot(brute, Act::Take(Action::Move, false), "is surprised");
    b.take(ada, Action::Delay).take(ada, Action::Ready).act(ada, Act::StepIn).cannot(
        ada,
        Act::Take(Action::Move, false),
        "no move action",
    );
    b.take(ada, Action::Supernatural).cannot(ada, Act::Take(Action::Supernatural, false), "no standard action");
}

#[test]
fn an_act_goes_on_when_whoever_could_interrupt_it_is_gone() {
    let (mut b, ada, brute) = duel();
    b.give(brute, &["Club"])
        .afflict(ada, Condition::Prone)
        .stand(ada, Footing::default(), &[brute])
        .take(ada, Action::Stand);
    assert!(b.it(ada).is(Condition::Prone) && !b.gm(Act::Remove.by(brute)).it(ada).is(Condition::Prone));
}

#[test]
fn a_full_attack_may_be_all_grapple_checks() {
    let (mut b, ada, brute) = duel();
    b.list(ada, Total::BaseAttack, 6).fight(&[15, 5]).take(ada, Action::FullAttack);
    b.try_to(ada, Manoeuvre::Grapple, brute, &[15, 15, 5, 1]).answer("Move into").try_to(
        ada,
        Manoeuvre::Pin,
        brute,
        &[15, 5],
    );
    assert!(b.said("−5 later attack") && b.it(brute).is(Condition::Pinned));
}

#[test]
fn stances_end_with_the_fight_and_other_effects_outlast_a_blow() {
    let (mut b, ada, _) = duel();
    b.buff(ada, "Flying", "", Some(50)).fight(&[15, 5]).take(ada, Action::TotalDefence).hurt(ada, 3, Nature::Other);
    assert_eq!(b.gm(GmAct::EndFight).tags(ada), ["Flying · 5 min"]);
}

#[test]
fn the_helpless_resist_nothing_and_the_dying_bleed_while_time_passes() {
    let (mut b, ada, brute) = duel();
    assert!(
        b.afflict(brute, Condition::Asleep).try_to(ada, Manoeuvre::Overrun, brute, &[]).it(brute).is(Condition::Prone)
    );
    b.heal(ada, 1).edit(ada, Edit::Hp(Points::of(-3))).dice(&[50, 50, 5]).gm(GmAct::Advance(Minutes::of(10)));
    assert_eq!((b.it(ada).hp, b.it(ada).state()), (-5, State::Stable));
}
