use crate::evening::*;
use app::rules::common::chart::Chart;
use app::rules::shadowdark::character::stat_block::Attacks;

#[test]
fn bad_commands_are_refused_with_the_cause() {
    let (mut e, ada) = alone(fighter());
    let act = |json: &str| Order(format!(r#"{{"shadowdark":{{"each":{{"who":[{ada}],"act":{json}}}}}}}"#));
    let cases = [
        (act(&format!(r#"{{"edit":{{"name":"{}"}}}}"#, "x".repeat(61))), "at most 60 characters, and this has 61."),
        (act(r#"{"edit":{"name":"  "}}"#), "A name can't be empty."),
        (act(r#"{"edit":{"name":"a\u0000b"}}"#), "control characters"),
        (act(r#"{"edit":{"score":["str",99]}}"#), "A stat must be from 1 to 30, not 99."),
        (act(r#"{"edit":{"hp":11}}"#), "at most 10 HP"),
        (act(r#"{"gain_xp":-9223372036854775808}"#), "must be from 1 to 9999"),
        (act(r#"{"level_up":{"from":2147483647}}"#), "already level 2"),
        (act(r#"{"attack":{"with":{"listed":99}}}"#), "no longer there"),
        (act(r#""fly""#), "That is not a command: unknown variant `fly`"),
        (Order("{".into()), "That is not a command"),
        (Order(r#"{"roll":{"dice":"1001d6"}}"#.into()), "at most 1,000 dice"),
        (Order(r#"{"roll":{"dice":"1d0"}}"#.into()), "1 to 10,000 sides"),
        (Order(r#"{"shadowdark":{"damage":{"who":[],"amount":"3"}}}"#.into()), "at least one creature"),
        (Command::Damage { who: vec![ada], amount: Expr::flat(-3) }.into(), "Damage must be 1 or more."),
    ];
    for (order, why) in cases {
        e.refused(GM, order, why);
    }
}

#[test]
fn typed_charts_and_attacks_say_which_part_is_wrong() {
    let why = |chart: &str| {
        chart
            .parse()
            .and_then(|chart: Chart| Evening::new().attempt(GM, PrepAct::Mishaps(chart.into())))
            .unwrap_err()
            .reason
    };
    assert_eq!(why("1-2: Rats\n4: Bats"), "Row 2 starts at 4, but the next number is 3.");
    assert_eq!(why("3-1: Rats"), "Row 1 needs a rising range that ends by 10,000.");
    assert_eq!("2-6: Rats\r\n\r\n7–12: Bats".parse::<Chart>().unwrap().dice().to_string(), "2d6");
    assert!(
        "Claw +2 1d6; Bite"
            .parse::<Attacks>()
            .unwrap_err()
            .reason
            .starts_with("“Bite” needs a name, a bonus and damage")
    );
}

#[test]
fn paying_never_makes_or_loses_a_copper() {
    let amounts = || [0, 1, 9, 25].into_iter();
    let purses =
        || amounts().flat_map(move |gp| amounts().flat_map(move |sp| amounts().map(move |cp| Coins::of([gp, sp, cp]))));
    for (purse, price) in purses().flat_map(|purse| purses().map(move |price| (purse, price))) {
        let change = Some(purse.in_copper() - price.in_copper()).filter(|left| *left >= 0);
        assert_eq!(purse.paying(price).map(Coins::in_copper), change, "{purse} paying {price}");
    }
}
