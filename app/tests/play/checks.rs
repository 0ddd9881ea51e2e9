use crate::evening::*;

#[test]
fn modifier_is_capped_at_four() {
    for (score, modifier) in [(1, -4), (3, -4), (9, -1), (11, 0), (18, 4), (21, 4)] {
        let (mut e, ada) = alone(fighter().with(Stat::Str, score));
        assert_eq!(e.dice(&[10]).act(ada, Act::Check(Check::of(Stat::Str))).verdict(), (10 + modifier).to_string());
    }
}

#[test]
fn meeting_the_dc_succeeds() {
    let (mut e, ada) = alone(fighter().with(Stat::Str, 12));
    for dc in [9, 12, 15, 18] {
        assert_eq!(e.dice(&[dc - 1]).check(ada, Stat::Str, dc).verdict(), "Success");
        assert_eq!(e.dice(&[dc - 2]).check(ada, Stat::Str, dc).verdict(), "Failure");
    }
    assert_eq!(e.dice(&[20]).check(ada, Stat::Str, 30).verdict(), "Natural 20");
    assert_eq!(e.dice(&[1]).check(ada, Stat::Str, 2).verdict(), "Fumble");
}

#[test]
fn advantage_and_disadvantage_cancel() {
    let (mut e, ada) = alone(fighter());
    assert_eq!(e.crawl().edge(Edge::Advantage).dice(&[1, 14]).check(ada, Stat::Dex, 12).verdict(), "Success");
    assert_eq!(e.edge(Edge::Disadvantage).dice(&[20, 5]).check(ada, Stat::Dex, 12).verdict(), "Failure");
    e.talent(ada, "Nimble", Boost::Advantage(name("DEX"))).talent(ada, "Charm", Boost::Advantage(name("dex")));
    assert!(
        e.edge(Edge::Disadvantage)
            .dice(&[12])
            .check(ada, Stat::Dex, 12)
            .last_entry()
            .contains("advantage (Nimble and Charm) cancels")
    );
}

#[test]
fn a_player_adds_advantage_to_a_called_check() {
    let (mut e, ada) = alone(fighter());
    e.gm(GmAct::CallCheck { who: vec![ada], check: Check::of(Stat::Str) });
    assert_eq!(e.edge(Edge::Advantage).dice(&[3, 17]).answer("Roll").verdict(), "17");
}

#[test]
fn old_school_saves_convert_to_stats() {
    let table = [
        (Stat::Str, "hold paralysis"),
        (Stat::Dex, "breath ray wand rod staff"),
        (Stat::Con, "poison death petrification doom polymorph disease"),
        (Stat::Int, "thought"),
        (Stat::Wis, "spell illusion"),
        (Stat::Cha, "personality will"),
    ];
    for (stat, saves) in table {
        let (mut e, ada) = alone(fighter().with(stat, 18));
        for save in saves.split(' ') {
            let of = Against::Save(save.parse().unwrap());
            for (dc, face, verdict) in [(None, 8, "Success"), (None, 7, "Failure"), (Some(Dc::of(15)), 8, "Failure")] {
                e.gm(GmAct::CallCheck { who: vec![ada], check: Check { of, dc, task: None } });
                assert_eq!(e.dice(&[face]).answer("Roll").verdict(), verdict, "{save}");
            }
        }
    }
}

#[test]
fn stat_damage_lowers_the_score_until_rest() {
    let (mut e, cleo) = alone(thief().with(Stat::Str, 14).with(Stat::Dex, 14));
    let figures = |sheet: Sheet| (sheet.stats[0].modifier, sheet.ac.total, sheet.gear.capacity.total);
    for stat in [Stat::Str, Stat::Dex] {
        e.gm(Act::DamageStat { stat, by: Shift::of(3) }.by(cleo));
    }
    assert_eq!(figures(e.sheet(cleo)), (0, 10, 11));
    assert_eq!(figures(e.sleep(&[cleo]).sheet(cleo)), (2, 12, 14));
}

#[test]
fn real_dice_are_typed_as_faces_a_total_or_a_natural_roll() {
    let (mut e, ada) = alone(fighter().with(Stat::Str, 14));
    let player = e.player(ada);
    e.send(player, SeatAct::RealDice(true)).check(ada, Stat::Str, 12);
    e.refused(player, e.typing(Typed::Faces(vec![21])), "A d20 can't show 21");
    e.refused(player, e.typing(Typed::Faces(vec![3, 4])), "one face for each die");
    e.refused(player, e.typing(Typed::Total(23)), "totals 3 to 22");
    for (typed, verdict) in [
        (Typed::Faces(vec![10]), "Success"),
        (Typed::Total(11), "Failure"),
        (Typed::Natural(20), "Natural 20"),
        (Typed::Total(3), "Fumble"),
    ] {
        let mut e = e.clone();
        assert_eq!(e.send(player, e.typing(typed)).verdict(), verdict);
        assert!(e.last_entry().contains(r#""typed":true"#));
    }
    assert!(e.dice(&[9]).answer("Roll").last_entry().contains(r#""typed":false"#));
}

#[test]
fn real_dice_are_asked_for_one_roll_at_a_time() {
    let (mut e, ada) = alone(fighter());
    let (ogre, player) = (e.ogre(), e.player(ada));
    e.give(ada, &["Longsword"]).send(player, SeatAct::RealDice(true)).strike(ada, "Longsword", ogre);
    assert_eq!(e.send(player, e.typing(Typed::Total(15))).questions()[0].title, "Damage with Longsword");
    assert_eq!(e.send(player, e.typing(Typed::Faces(vec![7]))).it(ogre).hp, 43);

    e.gm(SeatAct::RealDice(true)).crawl().end_round();
    e.refused(GM, e.typing(Typed::Faces(vec![6])), "Roll again after each 6");
    assert_eq!(e.gm(e.typing(Typed::Faces(vec![6, 2]))).clock(), 12);
}

#[test]
fn the_gm_enters_the_whole_partys_rolls_in_one_row() {
    let (mut e, ada) = alone(fighter());
    let bram = e.add(wizard());
    e.gm(GmAct::CallCheck { who: vec![ada, bram], check: Check { dc: Some(Dc::of(12)), ..Check::of(Stat::Con) } });
    let row = |e: &Evening, totals: [i32; 2]| {
        let answer = |(asked, total): (QuestionView, i32)| Answer {
            question: asked.id,
            choice: None,
            dice: Some(Typed::Total(total)),
        };
        Reply::Answer(e.questions().into_iter().zip(totals).map(answer).collect())
    };
    e.refused(e.player(ada), row(&e, [14, 5]), "isn't yours");
    e.refused(GM, row(&e, [14, 55]), "not 55");
    assert_eq!(e.questions().len(), 2);
    e.gm(row(&e, [14, 5]));
    assert_eq!((e.times_logged("Success"), e.times_logged("Failure"), e.questions().len()), (1, 1, 0));
}
