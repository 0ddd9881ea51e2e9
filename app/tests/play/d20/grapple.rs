use super::battle::*;
use Manoeuvre::*;

const WIN: [i32; 2] = [15, 5];

fn holds(b: &Battle, who: CreatureId) -> Vec<String> {
    b.sheet(who).holds.into_iter().map(|offer| offer.label).collect()
}

/// Ada has hold of Brute, who has taken 1 nonlethal.
fn locked() -> (Battle, CreatureId, CreatureId) {
    let (mut b, ada, brute) = duel();
    b.try_to(ada, Grapple, brute, &[15, 15, 5, 1]).answer("Move into");
    (b, ada, brute)
}

#[test]
fn grapple_starts_with_provocation_touch_and_check() {
    let (mut b, ada, brute) = duel();
    b.clone().edit(brute, Edit::Size(Size::Huge)).cannot(
        ada,
        Act::Manoeuvre(attempt(Grapple, brute)),
        "one size larger",
    );
    b.give(brute, &["Club"]).score(ada, Ability::Str, 14).try_to(ada, Grapple, brute, &[]);
    for (faces, answer) in [(&[15, 2][..], "Take"), (&[7], "Let"), (&[15, 2, 15], "Let")] {
        assert!(b.clone().dice(faces).answer(answer).tags(ada).is_empty());
    }
    b.dice(&[2, 15, 15, 5, 3]).answer("Take").answer("Move into");
    assert_eq!(
        (b.tags(ada), b.tags(brute)),
        (vec!["Grappling Brute".into()], vec!["5 nonlethal".into(), "Grappling Ada".into()])
    );
    assert!(b.hurt(brute, 60, Nature::Other).tags(ada).is_empty());
}

#[test]
fn pulling_into_your_square_risks_the_grapple() {
    let (mut b, ada, brute) = duel();
    b.try_to(ada, Grapple, brute, &[15, 15, 5, 1]);
    assert!(b.clone().dice(&WIN).answer("Pull").it(brute).is(Condition::Grappling));
    b.dice(&[5, 15]).answer("Pull");
    assert_eq!([ada, brute].map(|who| b.it(who).is(Condition::Grappling)), [false, false]);
}

#[test]
fn joining_a_grapple_skips_provocation_and_touch() {
    let (mut b, _, brute) = locked();
    let cleo = b.give(brute, &["Dagger"]).character("Cleo");
    assert!(b.clone().try_to(cleo, Grapple, brute, &[5, 15]).tags(cleo).is_empty());
    assert_eq!(b.try_to(cleo, Grapple, brute, &[15, 5, 1]).tags(brute)[1], "Grappling Ada and Cleo");
}

#[test]
fn grapple_actions_need_an_opposed_check() {
    let (mut b, ada, brute) = locked();
    b.give(ada, &["Longsword", "Dagger"]).give(brute, &["Handaxe"]).score(ada, Ability::Str, 12);
    assert_eq!(b.clone().try_to(ada, Hurt, brute, &[15, 5, 3]).it(brute).nonlethal, 5);
    assert_eq!([&[8, 5][..], &[9, 5, 3]].map(|faces| b.clone().try_to(ada, Maim, brute, faces).it(brute).hp), [50, 46]);
    assert_eq!(
        [[5, 15], WIN].map(|faces| b.clone().try_to(ada, Draw, brute, &faces).it(ada).items[1].ready),
        [false, true]
    );
    assert_eq!(
        [&[15, 5, 12][..], &[15, 5, 13, 4]].map(|faces| b.clone().try_to(ada, TurnWeapon, brute, faces).it(brute).hp),
        [50, 45]
    );
    assert!(b.clone().train(ada, Skill::EscapeArtist, 11).try_to(ada, Wriggle, brute, &[5, 15]).tags(ada).is_empty());
    assert!(!b.clone().try_to(ada, Pin, brute, &WIN).end_round().it(brute).is(Condition::Pinned));

    let second = b.foe("Second");
    b.try_to(second, Grapple, ada, &[15]).dice(&[2, 1]).answer("Roll");
    assert!(b.clone().try_to(ada, Escape, brute, &[12, 5, 15]).it(ada).is(Condition::Grappling));
    assert!(!b.clone().try_to(ada, Escape, brute, &[12, 5, 5]).it(second).is(Condition::Grappling));
    assert!(b.clone().try_to(ada, Drag, brute, &[12, 5, 5]).said("moves the grapple up to 15 ft"));
    assert!(b.try_to(ada, Pin, brute, &WIN).it(brute).is(Condition::Pinned));
    assert!(!b.try_to(second, BreakPin, ada, &[15]).dice(&[2]).answer("Roll").it(brute).is(Condition::Pinned));
}

#[test]
fn some_grapple_actions_need_no_check() {
    let (mut b, ada, brute) = locked();
    b.give(ada, &["Dagger", "Longsword"]).take(ada, Action::ActivateItem).cannot(
        ada,
        Act::Take(Action::ReadScroll, false),
        "spell-completion",
    );
    let axe = b.give(ada, &["Handaxe"]).item(ada, "Handaxe").unwrap();
    b.cannot(ada, Act::Gear(GearAct::Ready(axe, true)), "takes an opposed check");
    b.cannot(ada, b.attack(ada, "Handaxe", brute, Style::Single), "takes an opposed check");
    assert_eq!((b.dealt(ada, "Dagger", brute, &[13]), b.dealt(ada, "Dagger", brute, &[14, 2])), (0, 2));
    b.cannot(ada, b.attack(ada, "Longsword", brute, Style::Single), "only a light, natural or no weapon");

    let bolt = spell("Word", 3, Payload { damage: Some(Expr::flat(7)), ..Payload::default() });
    let (gestured, spoken) = (b.prepare(ada, bolt.clone()), b.prepare(ada, Spell { somatic: false, ..bolt }));
    b.train(ada, Skill::Concentration, 10).cannot(ada, Act::Cast(gestured, vec![brute]), "no somatic component");
    assert_eq!(
        [12, 13].map(|face| b.clone().dice(&[face]).act(ada, Act::Cast(spoken, vec![brute])).it(brute).hp),
        [50, 43]
    );
    b.fight(&[15, 5]).take(ada, Action::FetchComponent).cannot(
        ada,
        Act::Take(Action::ActivateItem, false),
        "no standard action",
    );
}

#[test]
fn pinning_and_pinned_restrict_actions() {
    let (mut b, ada, brute) = locked();
    let second = b.foe("Second");
    b.try_to(second, Grapple, ada, &[15]).dice(&[2, 1]).answer("Roll").try_to(ada, Pin, brute, &WIN);
    assert_eq!(holds(&b, brute), ["Escape", "Slip out with Escape Artist"]);
    for (kind, why) in
        [(Escape, "can't escape another's"), (Pin, "can't pin another"), (BreakPin, "can't break another's")]
    {
        b.cannot(ada, Act::Manoeuvre(attempt(kind, second)), why);
        assert!(!holds(&b, ada).contains(&format!("{kind} Second")));
    }
    b.cannot(ada, Act::Take(Action::FetchComponent, false), "while pinning");
    b.cannot(brute, b.attack(brute, "", ada, Style::Single), "is pinned");
    assert_eq!(
        b.try_to(brute, Escape, ada, &[15]).dice(&[2]).answer("Roll").tags(brute),
        ["1 nonlethal", "Grappling Ada"]
    );
}
