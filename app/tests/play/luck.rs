use crate::evening::*;

fn next_session(e: &mut Evening) -> &mut Evening {
    e.gm(table::Command::Session(SessionAct::End)).gm(table::Command::Session(SessionAct::Start))
}

#[test]
fn level_one_characters_start_a_session_with_luck() {
    let (mut e, ada) = alone(fighter().level(1));
    let party = [ada, e.add(wizard().level(1)), e.add(thief())];
    let tokens = |e: &Evening| party.map(|who| e.sheet(who).luck);
    assert_eq!(tokens(e.luck(ada, -1).luck(party[1], 2)), [0, 3, 0]);
    assert_eq!(tokens(next_session(&mut e)), [1, 3, 0]);
    assert_eq!(tokens(next_session(e.set(Variant::LuckForEveryone))), [1, 3, 1]);
}

#[test]
fn luck_has_no_limit() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.luck(ada, 40).act(ada, Act::GiveLuck(bram));
    assert_eq!((e.sheet(ada).luck, e.sheet(bram).luck), (39, 1));
    e.act(bram, Act::GiveLuck(ada)).cannot(bram, Act::GiveLuck(ada), "no luck token");
    e.cannot(bram, Act::AwardLuck(Shift::of(1)), "Only the GM");
}

#[test]
fn one_luck_token_per_source() {
    let (mut e, ada) = alone(fighter());
    e.luck(ada, 1).luck(ada, 1).act(ada, Act::GainLuck(name("Blessing"))).act(ada, Act::GainLuck(name("Song")));
    e.cannot(ada, Act::GainLuck(name("blessing")), "one token at a time");
    let reroll = e.dice(&[5]).check(ada, Stat::Str, 12).reroll(ada).unwrap();
    assert_eq!(e.dice(&[6]).tap(ada, reroll).act(ada, Act::GainLuck(name("Blessing"))).sheet(ada).luck, 4);
}

#[test]
fn luck_rerolls_the_latest_roll_and_it_stands() {
    let (mut e, ada) = alone(fighter());
    let (ogre, player) = (e.give(ada, &["Mace"]).luck(ada, 5).crawl().ogre(), e.player(ada));
    e.gm(GmAct::CallHorror { who: vec![ada], dc: Dc::of(15) }).dice(&[9, 5]).answer("Roll");
    assert!(e.questions().is_empty(), "luck is a button, not a question");
    let reroll = e.reroll(ada).unwrap();
    assert!(e.clone().hurt(ada, 1).reroll(ada).is_none(), "something has built on it");
    assert!(e.clone().hurt(ogre, 1).reroll(ada).is_some());
    e.dice(&[16]).send(player, reroll.clone());
    assert_eq!((e.tags(ada), e.sheet(ada).luck), (vec![], 4));
    assert!(e.log.iter().any(|(record, struck)| *struck && record.title.contains("Ada · Horror")));
    e.refused(player, reroll, "only the latest roll, once");

    let older = e.dice(&[11]).check(ada, Stat::Str, 12).reroll(ada).unwrap();
    e.dice(&[15, 6]).strike(ada, "Mace", ogre).refused(player, older, "only the latest roll");
    let reroll = e.reroll(ada).unwrap();
    assert_eq!(e.dice(&[2]).send(player, reroll).it(ogre).hp, 48, "the damage again, even if worse");

    assert!(e.secretly(Secrecy::Private).dice(&[5]).check(ada, Stat::Str, 12).reroll(ada).is_none());
    assert!(e.gm(GmAct::EndRound { round: 1, roller: Some(ada) }).dice(&[5]).answer("Roll").reroll(ada).is_none());
}

#[test]
fn a_token_given_after_the_roll_can_reroll_it() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard().level(1));
    assert!(e.dice(&[5]).check(ada, Stat::Str, 12).reroll(ada).is_none());
    let reroll = e.act(bram, Act::GiveLuck(ada)).reroll(ada).unwrap();
    e.refused(e.player(bram), reroll.clone(), "isn't your roll");
    assert_eq!(e.dice(&[12]).tap(ada, reroll).verdict(), "Success");
}

#[test]
fn taking_an_edit_back_revives_no_reroll_that_would_undo_later_play() {
    let (mut e, ada) = alone(fighter());
    let ogre = e.give(ada, &["Shortbow", "Arrows"]).luck(ada, 1).crawl().ogre();
    let reroll = e.dice(&[15, 2]).strike(ada, "Shortbow", ogre).reroll(ada).unwrap();
    e.give(ada, &["Rope"]).hurt(ogre, 20);
    let take_back = e.table.own(e.player(ada)).take_back.unwrap().order;
    assert!(e.tap(ada, take_back).reroll(ada).is_none());
    e.refused(e.player(ada), reroll, "only the latest roll");
    assert_eq!(e.it(ogre).hp, 28);
}

#[test]
fn luck_cannot_reroll_a_natural_one() {
    let (mut e, ada) = alone(fighter());
    assert!(e.luck(ada, 1).dice(&[1]).check(ada, Stat::Str, 12).reroll(ada).is_none());
    e.refused(e.player(ada), Reply::Reroll { who: ada, entry: e.log.last().unwrap().0.id }, "natural 1");
}

#[test]
fn luck_can_negate_a_fumble() {
    let (mut e, bram) = alone(wizard());
    e.add(thief());
    let (ogre, spell) =
        (e.give(bram, &["Staff", "Shortbow", "Arrows"]).luck(bram, 4).crawl().ogre(), e.learn(bram, "Spark", 1, false));
    let fumbles = [
        Act::Attack(e.attack(bram, "Staff", ogre)),
        Act::Attack(e.attack(bram, "Shortbow", ogre)),
        Act::Check(Check::of(Stat::Str)),
        Act::Cast(spell),
    ];
    assert_eq!(
        e.clone().dice(&[1]).act(bram, fumbles[0].clone()).answer("Take the fumble").it(bram).gear.items[0].wear,
        1
    );
    for fumble in fumbles {
        e.dice(&[1]).act(bram, fumble).answer("Spend luck to negate");
    }
    assert!(e.it(bram).gear.items.iter().all(|item| item.wear == 0 && !item.disabled) && e.questions().is_empty());
    assert_eq!(
        (e.sheet(bram).luck, e.clock(), e.times_logged("Mishap"), e.it(ogre).hp, e.it(bram).spells[0].lost),
        (0, 20, 0, 50, true)
    );
}

#[test]
fn luck_is_never_spent_unasked() {
    let (mut e, ada) = alone(fighter());
    e.luck(ada, 1).crawl().dice(&[1]).check(ada, Stat::Str, 12).gm(CrawlAct::Leave);
    assert_eq!((e.sheet(ada).luck, e.questions().len()), (1, 0));
}

#[test]
fn luck_rerolls_an_attack_with_no_target_until_the_next_turn() {
    let (mut e, ada) = alone(fighter());
    let attack = Attack { target: None, ..e.give(ada, &["Mace"]).luck(ada, 1).attack(ada, "Mace", ada) };
    let reroll = e.dice(&[7, 2]).act(ada, Act::Attack(attack)).reroll(ada).unwrap();
    assert!(e.clone().end_round().reroll(ada).is_none());
    assert_eq!(e.dice(&[16, 4]).tap(ada, reroll).verdict(), "16 to hit, 4 damage");
}
