use super::battle::*;

#[test]
fn a_foes_description_stays_the_gms_when_it_changes_sides() {
    let (mut b, ada, brute) = duel();
    let player = b.player(ada);
    b.edit(brute, Edit::About("SECRET spy".parse().unwrap()))
        .gm(Act::ChangeSides.by(brute))
        .tap(ada, SeatAct::Claim(brute));
    assert!(!b.seen_by(player).contains("SECRET") && b.seen_by(GM).contains("SECRET spy"));
}

#[test]
fn players_learn_that_a_foe_shrugs_damage_off_and_not_how_much() {
    let seen_with = |reduction| {
        let (mut b, ada, brute) = duel();
        let resistances = [(Energy::Fire, Count::of(reduction))].into();
        let defences = Defences { reduction: Some(Count::of(reduction)), resistances, ..Defences::default() };
        b.edit(brute, Edit::Defences(defences.into())).give(ada, &["Greatsword"]).strike(
            ada,
            "Greatsword",
            brute,
            &[15, 6, 6],
        );
        let payload = Payload { damage: Some(Expr::flat(12)), energy: Some(Energy::Fire), ..Payload::default() };
        b.hurt(brute, 12, Nature::Energy(Energy::Fire)).gm(GmAct::Hazard {
            who: vec![brute],
            name: name("Vent"),
            dc: Count::of(9),
            payload,
        });
        let coup = b.afflict(brute, Condition::Helpless).attack(ada, "Greatsword", brute, Style::CoupDeGrace);
        b.dice(&[3, 3, 3, 3, 20]).act(ada, coup);
        assert_eq!(b.it(brute).hp, 50 - 4 * (12 - reduction));
        b.seen_by(b.player(ada))
    };
    assert!(seen_with(5).contains("It shrugs some off."));
    assert_eq!(seen_with(5), seen_with(12));
}

#[test]
fn saving_an_entry_replaces_none_of_another_spelling() {
    let mut b = Battle::around(RuleSet::D20, true);
    let (id, guard) = b.world().bestiary.iter().map(|(id, block)| (id, block.clone())).next().unwrap();
    let other = Box::new(app::rules::d20::combat::roster::StatBlock {
        name: name("vat guard"),
        hp: Count::of(1),
        ..guard.clone()
    });
    b.refused(GM, GmAct::Keep(Box::new((*other.clone()).into())), "already has Vat guard");
    b.refused(GM, GmAct::AddBeast(Box::new(guard.clone())), "already has Vat guard");
    b.gm(GmAct::Improvise { block: other, count: Count::of(1), arrival: Arrival::Hidden, keep: true });
    assert!(b.world().bestiary.get(id) == Some(&guard) && b.said("vat guard (2)"));
}
