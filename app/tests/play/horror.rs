use crate::evening::*;

/// A Horror Check at DC 15, with these faces.
fn face<'a>(e: &'a mut Evening, who: CreatureId, faces: &[i32]) -> &'a mut Evening {
    e.gm(GmAct::CallHorror { who: vec![who], dc: Dc::of(15) }).dice(faces).answer("Roll")
}

fn reaction(faces: &[i32]) -> String {
    let (mut e, ada) = alone(fighter());
    face(&mut e, ada, faces).verdict().into()
}

fn in_a_fight() -> (Evening, CreatureId) {
    let (mut e, ada) = alone(fighter());
    e.ogre();
    e.dice(&[15, 5]).gm(FightAct::Start { surprised: None });
    (e, ada)
}

#[test]
fn horror_check_is_wisdom_against_the_dc() {
    let (mut e, ada) = alone(fighter().with(Stat::Wis, 14));
    let (bram, cleo) = (e.add(wizard()), e.add(thief()));
    e.gm(GmAct::CallHorror { who: vec![ada, bram], dc: Dc::of(15) });
    assert_eq!([ada, bram, cleo].map(|who| e.table.own(e.player(who)).questions.len()), [1, 1, 0]);
    assert_eq!(e.dice(&[13]).answer("Roll").verdict(), "Holds");
    assert_eq!(e.dice(&[11, 5]).answer("Roll").verdict(), "Freeze");
    for viewer in [GM, e.player(cleo), Viewer::Display] {
        assert!(e.seen_by(viewer).contains(r#""lit":2"#));
    }
}

#[test]
fn horror_margin_picks_the_reaction_roll() {
    assert_eq!(reaction(&[15]), "Holds");
    for (d20s, effect) in [([14, 13], "Tremble"), ([12, 11], "Freeze"), ([10, 9], "Flee"), ([8, 2], "Fight")] {
        d20s.iter().for_each(|d20| assert_eq!(reaction(&[*d20, 5]), effect));
    }
    let (mut e, ada) = alone(fighter());
    assert_eq!(face(e.set(Variant::WideMissIsCritical), ada, &[8, 6, 6, 1, 1]).verdict(), "Faint");
}

#[test]
fn horror_total_below_one_has_no_effect() {
    let (mut e, ada) = alone(fighter());
    assert_eq!(face(&mut e, ada, &[14, 2]).tags(ada), ["Nerve broken"]);
}

#[test]
fn horror_critical_failure_keeps_the_worse_total() {
    assert_eq!(reaction(&[1, 2, 3, 6, 5]), "Faint");
    let (mut e, ada) = alone(fighter());
    face(e.set(Variant::LowerIsWorse).crawl(), ada, &[1, 2, 3, 6, 5, 4]);
    assert_eq!((e.tags(ada)[0].as_str(), e.clock()), ("Freeze · next round", 16));
}

#[test]
fn horror_critical_success_gives_advantage_next_time() {
    let (mut e, ada) = alone(fighter().with(Stat::Wis, 3));
    e.gm(GmAct::CallHorror { who: vec![ada], dc: Dc::of(18) }).dice(&[20]).answer("Roll");
    assert_eq!(e.tags(ada), ["Steeled"]);
    assert_eq!(face(&mut e, ada, &[2, 19]).verdict(), "Holds");
    assert_eq!(face(&mut e, ada, &[19]).verdict(), "Holds", "one die again");
}

#[test]
fn broken_nerve_gives_disadvantage() {
    let (mut e, ada) = alone(fighter());
    face(&mut e, ada, &[14, 1]).sleep(&[ada]);
    assert_eq!(face(&mut e, ada, &[19, 14, 1]).verdict(), "Shaken");
    assert!(e.clone().gm(RestAct::Downtime(vec![ada])).tags(ada).is_empty());
    assert!(face(&mut e, ada, &[19, 15]).tags(ada).is_empty());
}

#[test]
fn horror_effects_apply_and_expire() {
    let has = |e: &Evening, who, effect: &str| e.tags(who).iter().any(|tag| tag.starts_with(effect));

    let (mut e, ada) = alone(fighter());
    assert_eq!(face(e.crawl(), ada, &[12, 2]).dice(&[3]).answer("Roll the Crawling Die").clock(), 17);
    assert!(has(&e, ada, "Scream") && !has(e.next_turn(), ada, "Scream"), "her own turn is the action lost");
    face(&mut e, ada, &[12, 12, 2]).answer("Nothing");
    assert!(has(e.dice(&[1]).end_round(), ada, "Scream") && !has(e.next_turn(), ada, "Scream"));

    let (mut e, ada) = alone(fighter());
    face(&mut e, ada, &[12, 3]);
    assert_eq!(e.dice(&[18, 3]).check(ada, Stat::Dex, 12).verdict(), "Failure");
    assert_eq!(e.dice(&[18]).check(ada, Stat::Str, 12).verdict(), "Success");
    assert!(has(e.end_round(), ada, "Tremble") && !has(e.end_round(), ada, "Tremble"));

    for (faces, effect, turns) in [(&[12, 4, 2][..], "Tremble", 2), (&[12, 6, 1, 2], "Freeze", 3)] {
        let (mut e, ada) = in_a_fight();
        face(&mut e, ada, faces);
        // It is her turn, which is the first of them.
        (1..turns).for_each(|_| assert!(has(e.end_round(), ada, effect)));
        assert!(!has(e.end_round(), ada, effect));
    }

    for (faces, effect) in [(&[9, 5][..], "Flee"), (&[2, 5], "Fight"), (&[1, 6, 6, 1, 1], "Faint")] {
        let (mut e, ada) = in_a_fight();
        assert!(has(face(&mut e, ada, faces).end_round().end_round(), ada, effect));
        assert_eq!((e.it(ada).hp, e.it(ada).life), (10, Life::Up));
        assert!(!has(e.clone().gm(Act::Clear(name(effect)).by(ada)), ada, effect));
        assert!(!has(e.gm(FightAct::End), ada, effect));
    }
}

#[test]
fn the_frozen_cannot_act_unless_the_gm_says_so() {
    let (mut e, ada) = alone(fighter());
    let ogre = e.ogre();
    let attack = Act::Attack(face(e.give(ada, &["Mace"]), ada, &[12, 5]).attack(ada, "Mace", ogre));
    assert!(e.cannot(ada, attack.clone(), "frozen with horror").overridable);
    assert_eq!(e.dice(&[5]).force(attack.by(ada)).times_logged("The GM overrides a rule"), 1);
}

#[test]
fn ally_rallies_with_charisma_at_the_same_dc() {
    let (mut e, ada) = alone(fighter());
    let dov = e.add(priest().with(Stat::Cha, 14));
    face(&mut e, ada, &[9, 5]).cannot(ada, Act::Rally(ada), "takes an ally");
    assert_eq!(e.dice(&[12]).act(dov, Act::Rally(ada)).tags(ada), ["Flee", "Nerve broken"]);
    assert_eq!(e.dice(&[13]).act(dov, Act::Rally(ada)).tags(ada), ["Nerve broken"]);
}
