use super::battle::*;

/// A level 5 cleric with Cha +2, and undead of these HD, each 5 ft further off than the last.
fn crypt(hit_dice: &[i32]) -> (Battle, CreatureId, Vec<(CreatureId, Feet)>) {
    let (mut b, ada, _) = duel();
    b.edit(ada, Edit::Levels(Class::Cleric, Levels::of(5))).score(ada, Ability::Cha, 14);
    let mut raise = |(index, dice): (usize, &i32)| {
        let it = b.foe(&format!("Undead {index}"));
        b.feat(it, Feat::Undead).list(it, Total::HitDice, *dice);
        (it, Feet::of(10 + 5 * index as i32))
    };
    let near = hit_dice.iter().enumerate().map(&mut raise).collect();
    (b, ada, near)
}

fn fates(b: &Battle, near: &[(CreatureId, Feet)]) -> Vec<String> {
    near.iter().map(|(it, _)| b.tags(*it).concat()).collect()
}

#[test]
fn turning_check_sets_the_highest_hit_dice() {
    let bands =
        [(-3, 0, 1), (1, 3, 2), (4, 6, 3), (7, 9, 4), (10, 12, 5), (13, 15, 6), (16, 18, 7), (19, 21, 8), (22, 30, 9)];
    for (check, highest) in bands.into_iter().flat_map(|(low, high, highest)| [(low, highest), (high, highest)]) {
        let (mut b, ada, near) = crypt(&[highest + 1, highest]);
        let charm = if check > 20 {
            10
        } else if check < 1 {
            -4
        } else {
            0
        };
        b.score(ada, Ability::Cha, 10 + 2 * charm)
            .dice(&[check - charm, 6, 6])
            .force(Act::TurnUndead(near.clone()).by(ada));
        assert_eq!(
            fates(&b, &near).iter().map(|fate| !fate.is_empty()).collect::<Vec<_>>(),
            [false, true],
            "check {check}"
        );
    }
    let (mut b, ada, near) = crypt(&[3, 3, 3]);
    let turn = Act::TurnUndead(vec![(near[0].0, Feet::of(60)), (near[1].0, Feet::of(65))]);
    (0..5).for_each(|_| _ = b.dice(&[15, 6, 6]).act(ada, turn.clone()));
    assert_eq!(fates(&b, &near), ["Turned by Ada", "", ""]);
    b.cannot(ada, turn, "no turning left today");
}

#[test]
fn turning_spends_its_pool_nearest_first() {
    let (mut b, ada, near) = crypt(&[2, 8, 4, 6, 4, 1]);
    b.dice(&[14, 3, 4]).act(ada, Act::TurnUndead(near.iter().rev().copied().collect()));
    assert_eq!(fates(&b, &near), ["Dead", "", "Turned by Ada", "Turned by Ada", "", "Dead"]);
}

#[test]
fn turned_undead_flee_for_ten_rounds() {
    let (mut b, ada, near) = crypt(&[3, 3, 3]);
    b.dice(&[15, 6, 6])
        .act(ada, Act::TurnUndead(near.clone()))
        .act(ada, Act::Approach(near[0].0))
        .act(near[1].0, Act::Corner);
    (0..9).for_each(|_| assert_eq!(fates(b.end_round(), &near), ["", "Cowering by AdaTurned by Ada", "Turned by Ada"]));
    assert_eq!(fates(b.end_round(), &near), ["", "", ""]);
}

#[test]
fn rebuked_undead_cower_or_are_commanded() {
    let (mut b, ada, near) = crypt(&[2, 2, 2, 4]);
    b.feat(ada, Feat::Rebukes).cannot(ada, Act::Take(Action::OrderUndead, false), "commands no undead");
    b.dice(&[15, 6, 6]).act(ada, Act::TurnUndead(near.clone()));
    assert_eq!(fates(&b, &near), ["Commanded by Ada", "Commanded by Ada", "Cowering by Ada", "Cowering by Ada"]);
    assert_eq!(fates(b.gm(GmAct::Advance(Minutes::of(1))), &near)[1..], ["Commanded by Ada", "", ""]);
    assert_eq!(b.fight(&[20, 1, 1, 1, 1, 1]).take(ada, Action::OrderUndead).sheet(ada).left[0].text, "Move");
}

#[test]
fn sleep_heals_level_plus_constitution() {
    let (mut b, ada, _) = duel();
    let healer = Some(
        b.edit(ada, Edit::Levels(Class::Wizard, Levels::of(4)))
            .score(ada, Ability::Con, 14)
            .hurt(ada, 48, Nature::Other)
            .character("Cleo"),
    );
    let healed = |b: &Battle, disturbed, bed_rest, tended_by, faces: &[i32]| {
        b.clone().dice(faces).gm(GmAct::Sleep(vec![ada], Sleep { disturbed, bed_rest, tended_by })).it(ada).hp - 10
    };
    assert_eq!(
        [healed(&b, false, false, None, &[]), healed(&b, true, false, None, &[]), healed(&b, false, true, None, &[])],
        [6, 4, 9]
    );
    assert_eq!(
        [
            healed(&b, false, false, healer, &[15]),
            healed(&b, false, false, healer, &[14]),
            healed(&b, false, true, healer, &[15])
        ],
        [12, 6, 18]
    );
    assert_eq!(healed(b.score(ada, Ability::Con, 6).edit(ada, Edit::Hp(Points::of(10))), false, false, None, &[]), 4);
}

#[test]
fn nonlethal_damage_heals_by_the_hour() {
    let (mut b, ada, _) = duel();
    b.edit(ada, Edit::Levels(Class::Wizard, Levels::of(4))).hurt(ada, 13, Nature::Nonlethal);
    assert_eq!(
        [59, 1, 120, 60].map(|minutes| b.gm(GmAct::Advance(Minutes::of(minutes))).it(ada).nonlethal),
        [13, 9, 1, 0]
    );
}

#[test]
fn ability_damage_heals_one_point_a_rest() {
    let (mut b, ada, _) = duel();
    let tended_by = Some(b.edit(ada, Edit::AbilityDamage(Ability::Str, Score::of(4))).character("Cleo"));
    assert_eq!(b.bonus(ada, "Unarmed strike"), -2);
    assert_eq!(
        b.dice(&[20]).gm(GmAct::Sleep(vec![ada], Sleep { tended_by, ..Sleep::default() })).sheet(ada).abilities[0]
            .damage,
        3
    );
    let abed = Sleep { bed_rest: true, ..Sleep::default() };
    assert_eq!(b.gm(GmAct::Sleep(vec![ada], abed)).sheet(ada).abilities[0].damage, 0, "three spells of eight hours");
}
