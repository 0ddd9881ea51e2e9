use crate::evening::*;

fn by_the_book(hero: Hero) -> (Evening, CreatureId) {
    let mut e = Evening::new();
    let who = e.gm(Setting::AllRules(false)).add(hero);
    (e, who)
}

#[test]
fn without_the_clock_encounters_come_on_a_one() {
    for (danger, quiet_rounds) in [(Danger::Unsafe, 2), (Danger::Risky, 1), (Danger::Deadly, 0)] {
        let (mut e, _) = by_the_book(fighter());
        e.crawl().gm(CrawlAct::SetDanger(danger));
        for (faces, comes) in [(&[2][..], false), (&[1, 3, 3, 3, 3, 3], true)] {
            (0..quiet_rounds).for_each(|_| _ = e.end_round());
            assert_eq!(e.dice(faces).end_round().scene().encounter, comes);
        }
        assert_eq!(e.scene().clock, None);
        assert_eq!(e.gm(LightAct::Ambient(false)).dice(&[4]).end_round().verdict(), "Quiet", "every round in the dark");
    }
}

#[test]
fn without_the_house_rule_critical_hits_double_the_dice() {
    let (mut e, ada) = by_the_book(fighter().hp(20));
    let ogre = e.ogre();
    assert_eq!(e.dice(&[20, 3, 4]).strike(ogre, "", ada).it(ada).hp, 12);
}

#[test]
fn without_the_house_rule_a_rest_heals_fully() {
    let (mut e, ada) = by_the_book(fighter().hp(40));
    e.give(ada, &["Rations"]).hurt(ada, 39).gm(RestAct::Long(Camp { who: vec![ada], ..Camp::default() }));
    assert_eq!((e.it(ada).hp, e.it(ada).gear.count(Purpose::Ration)), (40, 2));
}

#[test]
fn without_the_house_rule_luck_is_one_token() {
    let (mut e, ada) = by_the_book(fighter().level(1));
    assert_eq!(
        e.gm(table::Command::Session(SessionAct::End)).gm(table::Command::Session(SessionAct::Start)).sheet(ada).luck,
        0
    );
    e.luck(ada, 1).refused(GM, Act::AwardLuck(Shift::of(1)).by(ada), "can't hold another");
    let reroll = e.dice(&[1]).check(ada, Stat::Str, 12).reroll(ada).unwrap();
    assert_eq!(e.dice(&[12]).tap(ada, reroll).verdict(), "Success");
}

#[test]
fn a_switched_off_house_rule_is_never_offered() {
    let (mut table, ada) = alone(fighter().hp(30).with(Stat::Con, 14));
    let (ogre, spell) =
        (table.give(ada, &["Mace", "Club", "Rations", "Torch"]).ogre(), table.learn(ada, "Spark", 1, false));
    let off = |rule| Setting::Rule(rule, false);
    for &rule in HouseRule::ALL {
        let mut e = table.clone();
        match rule {
            HouseRule::CrawlingClock => {
                assert!(
                    e.crawl().gm(GmAct::EndRound { round: 1, roller: Some(ada) }).gm(off(rule)).questions().is_empty()
                );
                e.dice(&[1]).check(ada, Stat::Str, 12).refused(GM, CrawlAct::Roll, "No clock");
            }
            HouseRule::Exhaustion => {
                assert_eq!(
                    e.gm(Act::Exhaust(Shift::of(2)).by(ada)).gm(off(rule)).hurt(ada, 30).sheet(ada).gear.capacity.total,
                    12
                );
                assert!(e.tags(ada).is_empty() && !GmView::of(e.world()).exhaustion && e.it(ada).exhaustion == 2);
            }
            HouseRule::Horror => {
                let call = GmAct::CallHorror { who: vec![ada], dc: Dc::of(12) };
                assert!(e.gm(call.clone()).gm(off(rule)).questions().is_empty() && !GmView::of(e.world()).horror);
                e.refused(GM, call, "switched off");
            }
            HouseRule::Spellburn => {
                assert!(e.dice(&[10]).act(ada, Act::Cast(spell)).gm(off(rule)).questions().is_empty());
                assert_eq!(e.sheet(ada).spells[0].offers.len(), 1);
                assert!(e.sleep(&[ada]).dice(&[10]).act(ada, Act::Cast(spell)).questions().is_empty());
            }
            HouseRule::SunderedShields => {
                assert_eq!(
                    e.give(ada, &["Shield"]).dice(&[20]).strike(ogre, "", ada).dice(&[1]).gm(off(rule)).it(ada).hp,
                    20
                );
                assert_eq!(e.dice(&[20, 1]).strike(ogre, "", ada).it(ada).hp, 10);
            }
            HouseRule::DualWielding => {
                let dual = e.sheet(ada).attacks.into_iter().find(|it| it.name == "Mace and Club").unwrap().with;
                assert_eq!(e.gm(off(rule)).sheet(ada).attacks.len(), 2);
                e.cannot(ada, Act::Attack(Attack { with: dual, target: None, backstab: false }), "switched off");
            }
            HouseRule::CriticalHits => {
                assert_eq!(e.gm(off(rule)).dice(&[20, 1, 1]).strike(ada, "Mace", ogre).it(ogre).hp, 48)
            }
            HouseRule::Fumbles => {
                assert!(
                    e.luck(ada, 1).crawl().dice(&[1]).strike(ada, "Mace", ogre).gm(off(rule)).questions().is_empty()
                );
                e.dice(&[1]).strike(ada, "Mace", ogre).dice(&[1]).check(ada, Stat::Str, 12);
                assert_eq!((e.it(ada).gear.items[0].wear, e.clock(), e.questions().len()), (0, 20, 0));
            }
            HouseRule::Luck => {
                assert!(e.luck(ada, 1).gm(off(rule)).dice(&[1]).strike(ada, "Mace", ogre).questions().is_empty())
            }
            HouseRule::DeathTimer => assert_eq!(
                e.gm(off(rule)).dice(&[3]).hurt(ada, 30).hurt(ada, 1).sheet(ada).down.unwrap(),
                "Dying · 5 rounds"
            ),
            HouseRule::ShortRests => {
                e.gm(off(rule)).refused(GM, RestAct::Short(vec![ada]), "switched off");
                assert!(!GmView::of(e.world()).short_rests);
            }
            HouseRule::LongRests => assert_eq!(GmView::of(e.gm(off(rule)).world()).rests[0].long.text, "pays a ration"),
            HouseRule::SmallItems => {
                assert_eq!(e.gain(ada, "Twine", 3, Size::Small).gm(off(rule)).sheet(ada).gear.used, 7);
                assert!(!e.scene().small_items);
            }
            HouseRule::TorchCheck => {
                assert!(e.crawl().gm(LightAct::Ambient(false)).gm(off(rule)).scene().dark);
                assert!(!e.act(ada, Act::Light(e.item(ada, "Torch"))).scene().dark);
            }
        }
    }
}
