use crate::evening::*;
use app::table::Whisper;

fn chat(text: &str, to: Option<Whisper>) -> table::Command {
    table::Command::Chat { text: text.parse().unwrap(), to }
}

/// Who of the GM, Pia, Sam Smith and the display can read `words`.
fn readers(e: &Evening, [pia, sam]: [Viewer; 2], words: &str) -> [bool; 4] {
    [GM, pia, sam, Viewer::Display].map(|viewer| e.seen_by(viewer).contains(words))
}

fn two_players() -> (Evening, [Viewer; 2]) {
    let mut e = Evening::new();
    let players = [e.seat("Pia"), e.seat("Sam Smith")];
    (e, players)
}

#[test]
fn a_whisper_to_the_gm_stays_one_however_it_is_typed() {
    for start in
        ["/w gm", "/W GM", "/whisper gm", "/w the GM", "/w @gm,", "/w\u{a0}gm", "\u{200b}/w gm", "／w gm", "\\w dm"]
    {
        let (mut e, players @ [pia, _]) = two_players();
        e.send(pia, chat(&format!("{start} I keep it"), None));
        assert_eq!(readers(&e, players, "\"I keep it"), [true, true, false, false], "{start}");
    }
}

#[test]
fn the_gm_whispers_to_a_player_by_their_name_or_their_characters() {
    let (mut e, players @ [pia, sam]) = two_players();
    let Viewer::Player(pias_seat) = pia else { unreachable!() };
    let ada = e.add(fighter());
    e.gm(SeatAct::Release(ada)).send(sam, SeatAct::Claim(ada)).gm(Edit::Name(name("Wren")).of(ada));
    for start in ["/w sam smith", "/w \"Sam Smith\"", "/w [Sam Smith]", "/w Wren"] {
        let mut e = e.clone();
        e.gm(chat(&format!("{start} It is cursed"), Some(Whisper::Seat(pias_seat))));
        assert_eq!(readers(&e, players, "\"It is cursed"), [true, false, true, false], "{start}");
    }
    e.seat("Sam");
    e.refused(GM, chat("/w Sam Smith did it", None), "could be for two players");
    e.gm(chat("/w \"Sam\" Smith did it", None));
    assert_eq!(readers(&e, players, "Smith did it"), [true, false, false, false]);
}

#[test]
fn a_command_that_cant_be_followed_says_nothing_to_anyone() {
    let (mut e, [pia, _]) = two_players();
    for (line, why) in [
        ("/wgm I keep it", "no command /wgm"),
        ("/ w gm I keep it", "no command /"),
        ("/tell gm I keep it", "no command /tell"),
        ("/w mg I keep it", "Nobody here is called “mg”"),
        ("/w Sam Smith I keep it", "only to the GM"),
        ("/w gm", "nothing to whisper"),
        ("/w gm /w pia I keep it", "Write /w once"),
        ("/gmroll I keep it", "position"),
    ] {
        e.refused(pia, chat(line, None), why);
    }
}

#[test]
fn secret_rolls_are_seen_only_by_those_meant() {
    let (e, players @ [pia, _]) = two_players();
    for (line, expected) in [
        ("/r 1d20+700", [true; 4]),
        ("/rd20+700", [true; 4]),
        ("/gmroll 1d20+700", [true, true, false, false]),
        ("/w gm 1d20+700", [true, true, false, false]),
        ("/blindroll 1d20+700", [true, false, false, false]),
        ("/br d20+700", [true, false, false, false]),
    ] {
        let mut e = e.clone();
        e.dice(&[13]).send(pia, chat(line, None));
        assert_eq!(readers(&e, players, "713"), expected, "{line}");
        assert!(e.seen_by(pia).contains("Pia rolls"), "{line}");
    }
}

#[test]
fn the_gms_own_secret_roll_outranks_the_audience_that_was_set() {
    let (mut e, players @ [pia, _]) = two_players();
    let Viewer::Player(seat) = pia else { unreachable!() };
    e.dice(&[13]).gm(chat("/gmroll 1d20+700", Some(Whisper::Seat(seat))));
    assert_eq!(readers(&e, players, "713"), [true, false, false, false]);
}

#[test]
fn a_blind_roll_with_real_dice_tells_the_gm_whose_it_is() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.gm(SeatAct::RealDice(true)).secretly(Secrecy::Blind);
    e.gm(GmAct::CallCheck { who: vec![ada, bram], check: Check::of(Stat::Wis) });
    assert_eq!(Vec::from_iter(e.questions().into_iter().map(|it| it.asked)), ["Ada", "Bram"]);
    assert!(e.table.own(e.player(ada)).questions.is_empty());
}
