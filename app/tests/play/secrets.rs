use crate::evening::*;
use app::table::Whisper;

#[test]
fn players_never_get_a_foes_numbers_or_what_the_gm_has_prepared() {
    let (mut e, ada) = alone(fighter().hp(99));
    let secret = |text: &str| text.parse::<Notes>().unwrap();
    let mut wight = block("Wight", 37, 731, "Claw +61 1d4+43");
    wight.notes = secret("SECRET weakness");
    let foe = e.give(ada, &["Mace"]).bring(wight.clone(), 1, Arrival::InSight);
    let lurker = e.bring(block("SECRET lurker", 10, 5, ""), 1, Arrival::Hidden);
    e.gm(PrepAct::Notes(secret("SECRET plot").into()))
        .gm(PrepAct::SaveBeast(None, wight.into()))
        .gm(LightAct::Add(Source::Torch, Some(lurker)));
    e.dice(&[20, 1]).strike(ada, "Mace", foe).dice(&[10, 1]).strike(foe, "", ada).heal(foe, 2).hurt(lurker, 1).undo();
    e.gm(Edit::About(secret("SECRET past").into()).of(foe)).dice(&[9]).check(lurker, Stat::Dex, 12);

    for seen in [e.seen_by(e.player(ada)), e.seen_by(Viewer::Display)] {
        assert!(seen.contains("Hit, 44 damage") && seen.contains("Critical hit, 7 damage"));
        for leak in ["SECRET", "731", "724", "AC 37", "+61", "+43"] {
            assert!(!seen.contains(leak), "{leak} in {seen}");
        }
    }
    let aim = |target| Act::Attack(Attack { target: Some(target), ..e.attack(ada, "Mace", foe) });
    let (at_lurker, at_nothing) = (aim(lurker), aim(CreatureId(1)));
    assert_eq!(e.cannot(ada, at_lurker, ""), e.cannot(ada, at_nothing, ""));
}

#[test]
fn whispers_notes_and_secret_rolls_reach_only_their_audience() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    let (own, other) = (e.player(ada), e.player(bram));
    let Viewer::Player(seat) = own else { unreachable!() };
    let say = |text: &str, to| table::Command::Say { text: text.parse().unwrap(), to: Some(to) };
    e.send(own, say("I pocket it", Whisper::Gm)).gm(say("It is cursed", Whisper::Seat(seat)));
    e.refused(other, say("Psst", Whisper::Seat(seat)), "only to the GM");
    e.act(ada, Act::Edit(Edit::Notes("I am the heir".parse().unwrap())));
    e.secretly(Secrecy::Private).dice(&[7]).check(ada, Stat::Dex, 31);
    e.secretly(Secrecy::Blind)
        .dice(&[7])
        .gm(GmAct::CallCheck { who: vec![ada], check: Check { dc: Some(Dc::of(32)), ..Check::of(Stat::Wis) } });
    let who_sees = |words| [GM, own, other, Viewer::Display].map(|viewer| e.seen_by(viewer).contains(words));
    for words in ["I pocket it", "It is cursed", "I am the heir", "DC 31"] {
        assert_eq!(who_sees(words), [true, true, false, false], "{words}");
    }
    assert_eq!(who_sees("DC 32"), [true, false, false, false]);

    e.hurt(bram, 1);
    let ids: Vec<_> =
        e.log.iter().filter_map(|(record, _)| record.shown_to(other, false)).map(|entry| entry.id.0).collect();
    assert!(ids.windows(2).all(|pair| pair[1] - pair[0] == ids[1] - ids[0]), "secret entries leave a gap: {ids:?}");
}

#[test]
fn a_hidden_foes_number_stays_hidden_when_it_is_struck_or_changes_sides() {
    let (mut e, ada) = alone(fighter());
    let last = e.give(ada, &["Mace"]).bring(block("Rat", 20, 5, ""), 5, Arrival::Hidden);
    let ids = e.world().creatures.ids();
    let blow = Act::Attack(e.attack(ada, "Mace", last)).by(ada);
    e.dice(&[2]).gm(blow).gm(FightAct::ChangeSides(ids[ids.len() - 2]));
    let seen = e.seen_by(e.player(ada));
    assert!(seen.contains("Mace at Rat") && seen.contains("joins the party"));
    assert!(!seen.contains("Rat 5") && !seen.contains("Rat 4"), "{seen}");
}

#[test]
fn the_id_of_a_whisper_tells_nothing_of_the_secrets_before_it() {
    let ids_after = |blind_rolls| {
        let (mut e, ada) = alone(fighter());
        let bram = e.add(wizard());
        let whisper = || table::Command::Say { text: "Psst".parse().unwrap(), to: Some(Whisper::Gm) };
        for _ in 0..blind_rolls {
            e.secretly(Secrecy::Blind).dice(&[7]).gm(Act::Check(Check::of(Stat::Wis)).by(ada)).tap(bram, whisper());
        }
        e.tap(ada, whisper()).secretly(Secrecy::Private).dice(&[7]).check(ada, Stat::Dex, 12).hurt(ada, 1);
        Vec::from_iter(e.log.iter().filter_map(|(record, _)| record.mark().id_for(e.player(ada))))
    };
    assert_eq!(ids_after(0), ids_after(3));
    assert!(ids_after(3).is_sorted_by(|a, b| a < b));
}

#[test]
fn a_player_sees_no_row_of_a_chart_that_was_not_shared_with_them() {
    use app::rules::common::library::{ChartAct, NamedChart};
    let (mut e, bram) = alone(wizard());
    let spark =
        e.gm(PrepAct::Mishaps("SECRET smoke\nFrogs\nSECRET rain".parse().unwrap())).learn(bram, "Spark", 1, false);
    e.dice(&[1, 2]).act(bram, Act::Cast(spark));
    for (title, rows, shared) in [("Curses", "SECRET curse", false), ("Loot", "A ring: [[Curses]]", true)] {
        e.gm(ChartAct::Save(
            None,
            Box::new(NamedChart { shared, ..NamedChart::new(name(title), None, rows.parse().unwrap()) }.into()),
        ));
    }
    let player = e.player(bram);
    let seen = e.find_and_do(player, "loot").seen_by(player);
    assert!(seen.contains("Frogs") && seen.contains("A ring") && !seen.contains("SECRET"), "{seen}");
    assert!(e.last_entry().contains("SECRET curse"));
}
