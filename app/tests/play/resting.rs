use crate::evening::*;

fn supplies(e: &Evening, who: CreatureId) -> (i32, i32) {
    (e.it(who).gear.count(Purpose::Ration), e.it(who).gear.count(Purpose::Torch))
}

fn camp(who: &[CreatureId]) -> Camp {
    Camp { who: who.into(), ..Camp::default() }
}

#[test]
fn short_rest_trades_a_ration_for_one_hit_point() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.give(ada, &["Rations"]).hurt(ada, 5).crawl().gm(LightAct::Add(Source::Torch, None));
    e.refused(GM, RestAct::Short(vec![ada, bram]), "Bram has no ration");
    e.give(bram, &["Rations"]).dice(&[4]).gm(RestAct::Short(vec![ada, bram]));
    assert_eq!(
        (e.it(ada).hp, e.it(bram).hp, supplies(&e, ada).0, e.clock(), e.scene().lights.len()),
        (6, 10, 2, 16, 0)
    );
}

#[test]
fn short_rest_is_once_between_long_rests() {
    let (mut e, ada) = alone(fighter());
    let short = || RestAct::Short(vec![ada]);
    let before = e.give(ada, &["Rations"]).gm(short()).table.clone();
    assert!(e.refused(GM, short(), "has had a short rest").overridable);
    assert!(e.table == before);
    assert_eq!(supplies(e.force(short()).sleep(&[ada]).gm(short()), ada).0, 0);
}

#[test]
fn long_rest_in_the_wild_costs_a_ration_and_a_torch() {
    let (mut e, ada) = alone(fighter().level(1));
    let bram = e.add(wizard().level(1));
    e.give(ada, &["Rations", "Torch", "Torch"])
        .give(bram, &["Rations"])
        .hurt(bram, 5)
        .gm(LightAct::Add(Source::Torch, None));
    let preview: Vec<_> = GmView::of(e.world()).rests.into_iter().map(|row| row.long.text).collect();
    assert_eq!(preview, ["pays a ration and a torch", "pays a ration; no torch (Ada can cover)"]);

    let both = camp(&[ada, bram]);
    let night = |camp, faces: &[i32]| {
        let e = e.clone().dice(faces).gm(RestAct::Long(camp)).clone();
        assert!(e.scene().lights.is_empty());
        (supplies(&e, ada), supplies(&e, bram), e.it(bram).hp)
    };
    assert_eq!(night(both.clone(), &[]), ((2, 1), (2, 0), 5));
    assert_eq!(night(Camp { cover: true, ..both.clone() }, &[3]), ((2, 0), (2, 0), 8));
    assert_eq!(night(Camp { waive: true, ..both.clone() }, &[3]), ((2, 1), (2, 0), 8));
    assert_eq!(night(Camp { settlement: true, ..both }, &[3]), ((3, 2), (3, 0), 8));
}

#[test]
fn long_rest_heals_a_hit_die_per_level() {
    let (mut e, ada) = alone(fighter().level(3).hp(20).with(Stat::Con, 18));
    assert_eq!(e.hurt(ada, 16).dice(&[2, 7, 3]).sleep(&[ada]).it(ada).hp, 16);
    assert_eq!(e.dice(&[8, 8, 8]).sleep(&[ada]).it(ada).hp, 20);
    let cleo = e.add(thief().level(0).hp(4));
    assert_eq!(e.hurt(cleo, 3).sleep(&[cleo]).it(cleo).hp, 2);
}

#[test]
fn interrupted_rest_needs_a_constitution_check() {
    let (mut e, ada) = alone(fighter().level(1).with(Stat::Con, 12));
    e.give(ada, &["Rations", "Torch"]).hurt(ada, 6).gm(RestAct::Long(Camp { interrupted: true, ..camp(&[ada]) }));
    let morning = |e: &Evening| (e.it(ada).hp, supplies(e, ada).0, e.it(ada).exhaustion);
    assert_eq!(morning(e.clone().dice(&[11, 5]).answer("Roll")), (9, 2, 0));
    assert_eq!(morning(e.dice(&[10]).answer("Roll")), (4, 2, 1));
}

#[test]
fn downtime_restores_everything() {
    let (mut e, dov) = alone(priest());
    let (ogre, spell) = (e.give(dov, &["Mace"]).coins(dov, [5, 0, 0]).ogre(), e.learn(dov, "Mend", 1, false));
    e.dice(&[1]).strike(dov, "Mace", ogre).dice(&[1]).act(dov, Act::Cast(spell)).hurt(dov, 10).heal(dov, 1);
    e.gm(Act::DamageStat { stat: Stat::Str, by: Shift::of(2) }.by(dov))
        .act(dov, Act::Afflict { condition: name("Cursed"), turns: None });
    e.gm(GmAct::CallHorror { who: vec![dov], dc: Dc::of(15) }).dice(&[9, 5]).answer("Roll");
    assert_eq!(e.tags(dov).len(), 5);

    e.gm(RestAct::Downtime(vec![dov]));
    let chores = |e: &Evening| (e.it(dov).gear.items[0].wear, e.it(dov).spells[0].needs_penance);
    assert_eq!((e.it(dov).hp, e.tags(dov), e.it(dov).spells[0].lost, chores(&e)), (10, vec![], false, (1, true)));
    assert_eq!(chores(e.answer("Have it repaired").answer("Do penance for 5 gp")), (0, false));
}

#[test]
fn the_gm_is_shown_a_long_rests_cost_with_and_without_cover() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.give(ada, &["Rations", "Torch"]).give(bram, &["Torch"]);
    let [fed, hungry] = &app::rules::shadowdark::view::GmView::of(e.world()).rests[..] else { panic!("two rest") };
    assert_eq!((&fed.uncovered, &hungry.long), (&None, &Tone::Ember.says("pays a torch; no ration (Ada can cover)")));
    assert_eq!(hungry.uncovered, Some(Tone::Bad.says("pays a torch; no ration")));
}

#[test]
fn nothing_is_spent_on_a_sleeper_who_would_still_be_short() {
    let (mut e, ada) = alone(fighter());
    let (bram, cleo) = (e.add(wizard()), e.add(thief()));
    e.gain(ada, "Rations", 2, Size::slots(1)).give(ada, &["Torch"]).give(cleo, &["Torch"]);
    e.gm(RestAct::Long(Camp { who: vec![ada, bram, cleo], cover: true, ..Camp::default() }));
    assert_eq!((e.times_logged("Ada gives Cleo a ration"), e.times_logged("gives Bram")), (1, 0));

    let torches = |e: &Evening| e.it(bram).gear.count(Purpose::Torch);
    assert_eq!(torches(e.give(bram, &["Torch"]).gm(RestAct::Long(Camp { who: vec![bram], ..Camp::default() }))), 1);
}
