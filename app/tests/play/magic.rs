use crate::evening::*;

fn wild_night(who: CreatureId) -> RestAct {
    RestAct::Long(Camp { who: vec![who], waive: true, ..Camp::default() })
}

#[test]
fn failed_spell_is_lost_until_rest() {
    let (mut e, bram) = alone(wizard().with(Stat::Int, 14));
    let spell = Act::Cast(e.learn(bram, "Spark", 2, false));
    assert_eq!(e.dice(&[10]).act(bram, spell.clone()).verdict(), "Cast");
    assert!(e.dice(&[20]).act(bram, spell.clone()).last_entry().contains("Double one"));
    e.dice(&[9]).act(bram, spell.clone()).answer("Let it fail").cannot(bram, spell.clone(), "lost until a long rest");
    e.sleep(&[bram]).gm(PrepAct::Mishaps("Smoke\nFrogs".parse().unwrap()));
    assert!(e.dice(&[1, 2]).act(bram, spell).last_entry().contains(r#"[["2","Frogs"]],"lit":0"#));

    for (tier, gp) in [(1, 5), (2, 20), (3, 40), (4, 90), (5, 150)] {
        let (mut e, dov) = alone(priest().with(Stat::Wis, 18));
        let spell = e.learn(dov, "Mend", tier, false);
        assert_eq!(e.dice(&[6 + tier]).act(dov, Act::Cast(spell)).verdict(), "Cast");
        e.dice(&[1]).act(dov, Act::Cast(spell)).cannot(dov, Act::Penance(spell), &format!("costs {gp} gp"));
        e.clone().sleep(&[dov]).cannot(dov, Act::Cast(spell), "until penance is done");
        e.coins(dov, [gp, 0, 0]).act(dov, Act::Penance(spell)).cannot(dov, Act::Cast(spell), "until a long rest");
        assert_eq!(e.sleep(&[dov]).dice(&[19]).act(dov, Act::Cast(spell)).verdict(), "Cast");
        assert_eq!(e.it(dov).gear.coins.count(), 0);
    }
}

#[test]
fn a_failed_spell_offers_spellburn_luck_or_the_loss() {
    let (mut e, bram) = alone(wizard().with(Stat::Int, 16));
    let spell = e.luck(bram, 1).learn(bram, "Web", 2, false);
    let asked = e.dice(&[7]).act(bram, Act::Cast(spell)).questions().remove(0);
    assert_eq!(e.choices(), ["Spellburn 4 HP", "Spend luck and reroll", "Let it fail"]);
    assert_eq!(asked.offers[1].detail, "60% to succeed · 1 token");
    assert_eq!(e.clone().dice(&[8]).answer("Spend luck").choices(), ["Spellburn 2 HP", "Let it fail"]);
    e.dice(&[9]).answer("Spend luck");
    assert_eq!((e.it(bram).spells[0].lost, e.sheet(bram).luck, e.questions().len()), (false, 0, 0));
}

#[test]
fn focus_is_checked_each_turn_and_on_damage() {
    let (mut e, bram) = alone(wizard());
    let (door, fog) = (e.learn(bram, "Door", 1, true), e.learn(bram, "Fog", 1, true));
    assert_eq!(
        e.dice(&[15]).act(bram, Act::Cast(fog)).dice(&[15]).act(bram, Act::Cast(door)).tags(bram),
        ["Focus: Door"]
    );
    assert_eq!(e.end_round().dice(&[11]).answer("Roll").verdict(), "Holds");
    assert!(e.clone().gm(Setting::Focus(Prompt::Off)).end_round().questions().is_empty());
    let fumbled = e.clone().gm(Setting::Focus(Prompt::Automatic)).dice(&[1, 3]).end_round().clone();
    assert_eq!((fumbled.it(bram).focus, fumbled.it(bram).spells[0].lost, fumbled.verdict()), (None, true, "Mishap"));
    e.hurt(bram, 1).dice(&[10]).answer("Roll");
    assert_eq!((e.it(bram).focus, e.it(bram).spells[0].lost), (None, false));
}

#[test]
fn spellburn_costs_the_shortfall_times_the_tier() {
    for (tier, total, price) in [(1, 8, 3), (3, 10, 9)] {
        let (mut e, bram) = alone(wizard());
        let spell = e.learn(bram, "Door", tier, true);
        e.dice(&[total]).act(bram, Act::Cast(spell)).answer(&format!("Spellburn {price} HP"));
        assert_eq!((e.it(bram).hp, e.it(bram).spells[0].lost, e.it(bram).focus), (10 - price, false, Some(spell)));
    }
}

#[test]
fn spellburn_must_leave_one_hit_point() {
    let (mut e, bram) = alone(wizard().hp(4));
    let spell = e.learn(bram, "Spark", 1, false);
    assert_eq!(e.clone().dice(&[8]).act(bram, Act::Cast(spell)).answer("Spellburn").it(bram).hp, 1);
    e.clone().dice(&[1, 1]).act(bram, Act::Cast(spell)).cannot(bram, Act::Spellburn(spell), "never a natural 1");
    assert!(e.dice(&[7]).act(bram, Act::Cast(spell)).questions().is_empty());
    e.cannot(bram, Act::Spellburn(spell), "must leave Bram at least 1");
}

#[test]
fn spellburn_uses_equal_the_casting_modifier() {
    for (score, face, uses) in [(16, 7, 3), (10, 10, 1), (8, 11, 1)] {
        let (mut e, bram) = alone(wizard().with(Stat::Int, score));
        let spell = e.learn(bram, "Spark", 1, false);
        (0..uses).for_each(|_| _ = e.dice(&[face]).act(bram, Act::Cast(spell)).answer("Spellburn 1 HP"));
        assert!(e.dice(&[face]).act(bram, Act::Cast(spell)).questions().is_empty());
        e.cannot(bram, Act::Spellburn(spell), "no Spellburn left");
        assert!(!e.clone().force(Act::Spellburn(spell).by(bram)).it(bram).spells[0].lost);
        assert_eq!(e.sleep(&[bram]).dice(&[face]).act(bram, Act::Cast(spell)).choices()[0], "Spellburn 1 HP");
    }
}

#[test]
fn burned_hit_points_return_with_long_rest_or_magic() {
    let (mut e, bram) = alone(wizard().hp(20));
    let spell = e.give(bram, &["Rations"]).learn(bram, "Spark", 1, false);
    e.dice(&[6]).act(bram, Act::Cast(spell)).answer("Spellburn 5 HP");
    let health = |e: &Evening| (e.it(bram).hp, e.it(bram).burned);
    assert_eq!(health(e.clone().gm(RestAct::Short(vec![bram]))), (15, 5));
    assert_eq!(health(e.hurt(bram, 6).clone().gm(RestAct::Short(vec![bram]))), (10, 5));
    assert_eq!(health(e.clone().heal(bram, 8)), (17, 3));
    assert_eq!(health(e.clone().gm(Command::Heal { who: vec![bram], amount: Expr::flat(8), magic: false })), (15, 5));
    assert_eq!(health(e.dice(&[1, 2]).gm(wild_night(bram))), (17, 0));
}

#[test]
fn spellburn_lapses_with_the_round() {
    let (mut e, bram) = alone(wizard());
    let spell = e.hurt(bram, 7).learn(bram, "Spark", 1, false);
    e.dice(&[8]).act(bram, Act::Cast(spell)).end_round().heal(bram, 7).cannot(
        bram,
        Act::Spellburn(spell),
        "has just failed",
    );
}

#[test]
fn unanswered_focus_checks_do_not_pile_up() {
    let (mut e, bram) = alone(wizard());
    let spell = e.learn(bram, "Door", 1, true);
    assert_eq!(e.dice(&[15]).act(bram, Act::Cast(spell)).end_round().dice(&[15]).end_round().questions().len(), 1);
}

#[test]
fn what_follows_a_private_casting_is_private() {
    let (mut e, bram) = alone(wizard());
    let spell = e.luck(bram, 1).learn(bram, "Spark", 1, false);
    e.secretly(Secrecy::Private).dice(&[1]).act(bram, Act::Cast(spell)).dice(&[2]).answer("Take the fumble");
    assert_eq!([e.player(bram), Viewer::Display].map(|viewer| e.seen_by(viewer).contains("Mishap")), [true, false]);
}
