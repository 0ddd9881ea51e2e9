//! Sizes of arms, what is in hand, and what the sheet's AC shows.

use super::battle::*;

fn armor_classes(b: &Battle, who: CreatureId) -> [i32; 3] {
    [Total::Ac, Total::Touch, Total::FlatFooted].map(|total| b.sheet(who).total(total))
}

fn damage(b: &Battle, who: CreatureId, weapon: &str) -> String {
    b.sheet(who).attacks.into_iter().find(|it| it.name == weapon).unwrap().detail.split(',').next().unwrap().into()
}

#[test]
fn small_arms_weigh_half_and_deal_a_die_size_less() {
    let (mut b, ada, _) = duel();
    let cleo = b.character("Cleo");
    b.edit(ada, Edit::Size(Size::Small))
        .score(ada, Ability::Dex, 18)
        .give(ada, &["Chain shirt", "Short sword", "Dagger"]);
    assert_eq!(armor_classes(&b, ada), [19, 15, 15]);
    assert_eq!([damage(&b, ada, "Short sword"), damage(&b, ada, "Dagger")], ["1d4", "1d3"]);
    assert!(b.sheet(ada).load.starts_with("14 lb"));

    b.give(cleo, &["Greatsword"]);
    b.act(cleo, Act::Gear(GearAct::Give(b.item(cleo, "Greatsword").unwrap(), Some(ada))));
    b.act(ada, Act::Gear(GearAct::Give(b.item(ada, "Dagger").unwrap(), Some(cleo))));
    assert_eq!([damage(&b, ada, "Greatsword"), damage(&b, cleo, "Dagger")], ["2d6", "1d3"], "each keeps its size");
}

#[test]
fn a_tower_shield_hinders_attacks_and_a_rapier_never_takes_two_hands() {
    let (mut b, ada, _) = duel();
    b.score(ada, Ability::Str, 18).gain(ada, Item { name: name("Needle"), ..equipment::find("Rapier").unwrap() });
    assert_eq!((damage(&b, ada, "Needle"), b.bonus(ada, "Needle")), ("1d6+4".into(), 4));
    assert_eq!(b.give(ada, &["Tower shield"]).bonus(ada, "Needle"), 2);
}

#[test]
fn an_item_can_be_edited() {
    let (mut b, ada, _) = duel();
    let seen = b.give(ada, &["Longsword"]).sheet(ada).items.remove(0).item;
    let new = Item { name: name("Dawn"), enhancement: Plus::of(2), ..seen.clone() };
    b.act(ada, Act::Gear(GearAct::Recount(seen.id, Some(Count::of(3)))));
    b.act(ada, Act::Gear(GearAct::Revise(Box::new(Revision { seen: Some(seen), new }))));
    assert_eq!(
        (damage(&b, ada, "Dawn"), b.it(ada).items[0].count.get(), b.it(ada).items[0].ready),
        ("1d8+2".into(), 3, true)
    );
}

#[test]
fn a_disarm_takes_one_weapon_and_its_owner_gets_its_printed_attack_back() {
    let (mut b, ada, _) = duel();
    let guard =
        b.gm(GmAct::Opportunities(Prompt::Off)).give(ada, &["Longsword"]).monster("Guard", "Longsword +7 1d8+4");
    let id = b.try_to(ada, Manoeuvre::Disarm, guard, &[20, 1]).world().ground[0].id;
    assert_eq!(b.clone().act(ada, Act::Gear(GearAct::PickUp(id))).it(ada).items[1].weapon().unwrap().listed, None);
    b.act(guard, Act::Gear(GearAct::PickUp(id)));
    assert_eq!((b.bonus(guard, "Longsword"), damage(&b, guard, "Longsword")), (7, "1d8+4".into()));

    let cleo = b.character("Cleo");
    b.gain(cleo, Item { count: Count::of(4), ..equipment::find("Dagger").unwrap() })
        .try_to(guard, Manoeuvre::Disarm, cleo, &[20])
        .dice(&[1])
        .answer("Roll");
    assert_eq!((b.world().ground[0].count.get(), b.it(cleo).items[0].count.get()), (1, 3));
}

#[test]
fn a_shield_is_slung_for_a_bow_in_so_many_words_and_comes_back() {
    let (mut b, ada, brute) = duel();
    b.score(ada, Ability::Str, 14).give(ada, &["Longsword", "Heavy steel shield", "Longbow"]).strike(
        ada,
        "Longbow",
        brute,
        &[2],
    );
    assert!(b.said("slings Heavy steel shield") && armor_classes(&b, ada)[0] == 10);
    b.strike(ada, "Longsword", brute, &[2]);
    assert!(b.said("takes Heavy steel shield up again") && armor_classes(&b, ada)[0] == 12);
}

#[test]
fn drawing_a_weapon_in_a_fight_takes_its_action() {
    let (mut b, ada, brute) = duel();
    b.give(ada, &["Longsword", "Dagger"]).fight(&[20, 1]);
    b.clone().strike(ada, "Dagger", brute, &[2]).cannot(ada, Act::Take(Action::Move, false), "no move action");
    b.clone().take(ada, Action::Draw).strike(ada, "Dagger", brute, &[2]);
    b.take(ada, Action::Move);
    b.cannot(ada, b.attack(ada, "Dagger", brute, Style::Single), "has to be drawn");
    assert!(b.sheet(ada).attacks.iter().find(|it| it.name == "Dagger").unwrap().barred);
}

#[test]
fn the_sheets_ac_is_as_typed_and_shows_what_has_befallen_it() {
    let (mut b, ada, brute) = duel();
    b.score(ada, Ability::Dex, 14).give(ada, &["Light wooden shield"]);
    assert_eq!(armor_classes(b.clone().afflict(ada, Condition::Stunned), ada), [9, 8, 9]);
    assert_eq!(armor_classes(b.list(ada, Total::FlatFooted, 18), ada), [13, 12, 18]);
    assert_eq!(armor_classes(b.list(ada, Total::Ac, 18), ada), [18, 12, 18]);

    b.give(brute, &["Longsword"]).strike(brute, "Longsword", ada, &[20, 20]).answer("Sunder");
    assert_eq!(armor_classes(&b, ada), [17, 12, 17]);
}

#[test]
fn an_attack_of_opportunity_has_its_own_footing_and_says_who_provoked_it() {
    let (mut b, ada, brute) = duel();
    let other = b.give(ada, &["Longsword"]).foe("Other");
    let footing = Some(Footing { flanking: true, cover: true, ..Footing::default() });
    let at_other = Attack {
        weapon: b.item(ada, "Longsword"),
        target: Some(other),
        style: Style::Single,
        footing,
        defensively: false,
    };
    b.strike(ada, "Longsword", brute, &[2]).dice(&[2]).act(ada, Act::Attack(at_other)).take(brute, Action::Move);
    assert_eq!(b.questions()[0].title, "An attack of opportunity on Brute");
    let entry = b.dice(&[10, 1]).answer("Take the attack").last_entry();
    assert!(
        entry.contains("Provoked by Brute: Move.") && entry.contains("AC 10") && !entry.contains("flanking"),
        "{entry}"
    );
}
