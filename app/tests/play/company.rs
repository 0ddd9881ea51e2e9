use crate::evening::*;

#[test]
fn a_player_runs_a_hireling_until_it_changes_sides() {
    let (mut e, ada) = alone(fighter());
    let (player, ogre) = (e.player(ada), e.ogre());
    let porter = e.bring(block("Porter", 10, 4, "Cudgel +1 1d4"), 1, Arrival::Company);
    e.refused(player, SeatAct::Claim(ogre), "no longer there");
    e.send(player, SeatAct::Claim(porter)).give(ada, &["Rope"]);
    e.act(
        ada,
        Act::Gear(GearAct::Give { load: Load::Item(e.item(ada, "Rope"), Count::of(1)), to: Place::Creature(porter) }),
    );
    assert_eq!((e.dice(&[9, 3]).strike(porter, "", ogre).it(ogre).hp, e.sheet(porter).gear.used), (47, 1));

    e.gm(FightAct::ChangeSides(porter));
    e.refused(player, Act::Attack(e.attack(porter, "", ada)).by(porter), "You don't run Porter");
    assert_eq!((e.player(porter), e.scene().foes.len(), e.party_sheets().len()), (GM, 2, 1));
}

#[test]
fn the_absent_are_left_out_of_turns_initiative_rations_and_shares() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.act(ada, Act::Attend(Attendance::Absent))
        .gm(GmAct::Leave(Goods::Coins(Coins::of([10, 0, 0]))))
        .gm(Command::SplitCoins(Place::Ground));
    assert_eq!([ada, bram].map(|who| e.it(who).gear.coins.count()), [0, 10]);
    assert_eq!(GmView::of(e.world()).rests.iter().map(|row| row.who).collect::<Vec<_>>(), [bram]);
    e.ogre();
    let turn = e.dice(&[2, 15]).gm(FightAct::Start { surprised: None }).scene().turn;
    assert_eq!((turn.current, turn.next), (Turn::Gm, Turn::Of(bram)));
}

#[test]
fn seats_can_be_reordered_and_a_removed_creature_passes_the_turn_on() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    assert_eq!(e.gm(Act::MoveSeat(Shift::of(-1)).by(bram)).end_round().scene().turn.current, Turn::Of(bram));
    e.gm(GmAct::CallCheck { who: vec![bram], check: Check::of(Stat::Str) }).gm(Act::Remove.by(bram));
    assert_eq!((e.scene().turn.current, e.questions().len()), (Turn::Of(ada), 0));
}

#[test]
fn a_fight_ends_with_loot_on_the_ground_and_lurkers_still_waiting() {
    let mut e = Evening::new();
    let ogre = e.ogre();
    let lurker = e.coins(ogre, [12, 0, 0]).bring(block("Lurker", 10, 5, ""), 1, Arrival::Hidden);
    e.dice(&[10]).gm(FightAct::Start { surprised: None }).hurt(ogre, 50).gm(FightAct::End);
    assert_eq!((e.scene().ground.coins, e.world().creatures.ids()), (Coins::of([12, 0, 0]), vec![lurker]));
}

#[test]
fn hidden_foes_stay_hidden_when_a_fight_starts_and_numbers_do_not_give_them_away() {
    let mut e = Evening::new();
    let third = e.bring(block("Rat", 10, 2, ""), 3, Arrival::Hidden);
    assert!(e.dice(&[10]).gm(FightAct::Start { surprised: None }).scene().foes.is_empty());
    e.bring(block("Rat", 10, 2, ""), 2, Arrival::InSight);
    let names: Vec<_> =
        e.gm(FightAct::Reveal(vec![third], true)).scene().foes.into_iter().map(|foe| foe.name).collect();
    assert_eq!(names, ["Rat", "Rat 1", "Rat 2"]);
}

#[test]
fn morale_counts_the_dead_who_were_removed() {
    let mut e = Evening::new();
    let last = e.bring(block("Rat", 10, 2, ""), 4, Arrival::InSight);
    let third = e.hurt(last, 2).gm(Act::Remove.by(last)).newest();
    assert_eq!(e.hurt(third, 2).choices()[0], "Check morale");
}

#[test]
fn a_mule_sheds_a_hoard_in_one_go() {
    let mut e = Evening::new();
    let mule = e.bring(block("Mule", 10, 9, ""), 1, Arrival::Company);
    assert_eq!((e.coins(mule, [50_000, 0, 0]).it(mule).gear.coins.count(), e.times_logged("drops")), (1100, 1));
}

#[test]
fn a_critical_hit_lands_even_if_the_attacker_has_left() {
    let (mut e, ada) = alone(fighter().hp(30));
    let ogre = e.give(ada, &["Shield"]).ogre();
    assert_eq!(
        e.dice(&[20]).strike(ogre, "", ada).gm(Act::Remove.by(ogre)).dice(&[3]).answer("Take the hit").it(ada).hp,
        18
    );
}
