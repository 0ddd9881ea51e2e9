use super::battle::*;

/// Ada's turn, in the second round, with an armed Brute threatening her.
fn melee() -> (Battle, CreatureId, CreatureId) {
    let (mut b, ada, brute) = duel();
    b.give(brute, &["Club"]).give(ada, &["Longsword"]).fight(&[15, 5]).end_round().stand(
        ada,
        Footing::default(),
        &[brute],
    );
    (b, ada, brute)
}

fn left(b: &Battle, who: CreatureId) -> String {
    b.sheet(who).left.into_iter().map(|tag| tag.text).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_listed_action_has_its_cost_and_provocation() {
    use Action::*;
    /// The cost; then those that provoke, those that may, and those that don't.
    type Row<'a> = (Cost, &'a [Action], &'a [Action], &'a [Action]);
    let rows: [Row; 7] = [
        (
            Cost::Standard,
            &[
                RangedAttack,
                UnarmedAttack,
                BullRush,
                CastSpell,
                DrinkPotion,
                ApplyOil,
                Stabilise,
                Overrun,
                ReadScroll,
                SunderWeapon,
                SpellLike,
            ],
            &[Aid, SunderObject],
            &[
                MeleeAttack,
                ActivateItem,
                Concentrate,
                DismissSpell,
                DrawHiddenWeapon,
                EscapeGrapple,
                Feint,
                LowerResistance,
                Ready,
                TotalDefence,
                FightDefensively,
                TurnUndead,
                Extraordinary,
                Supernatural,
            ],
        ),
        (
            Cost::Move,
            &[Move, ControlMount, LoadLightCrossbow, MoveHeavyObject, PickUp, Sheathe, Stand, Retrieve],
            &[],
            &[RedirectSpell, Door, Mount, Draw, ReadyShield],
        ),
        (
            Cost::FullRound,
            &[CoupDeGrace, EscapeNet, LightTorch, LoadHeavyCrossbow, PrepareSplash, Run, TouchFriends],
            &[],
            &[FullAttack, Charge, Extinguish, Withdraw, FetchComponent],
        ),
        (Cost::Free, &[], &[], &[DropItem, DropProne, Speak, CastQuickened, StopConcentrating]),
        (Cost::Swift, &[], &[], &[Swift]),
        (Cost::Immediate, &[], &[], &[Immediate]),
        (Cost::None, &[], &[], &[Delay, FiveFootStep]),
    ];
    let (mut b, ada, _) = melee();
    b.afflict(ada, Condition::Kneeling);
    for (cost, always, sometimes, never) in rows {
        for (actions, provokes) in [(always, [true, true]), (sometimes, [false, true]), (never, [false, false])] {
            for (action, (flag, provokes)) in actions
                .iter()
                .flat_map(|action| [false, true].into_iter().zip(provokes).map(move |case| (action, case)))
            {
                let mut b = b.clone();
                b.act(ada, Act::Take(*action, flag));
                assert_eq!((action.cost(), !b.questions().is_empty()), (cost, provokes), "{action}");
            }
        }
    }
    b.list(ada, Total::BaseAttack, 6).gm(GmAct::Opportunities(Prompt::Off));
    let brute = b.scene().foes[0].id;
    let full = b.attack(ada, "Longsword", brute, Style::Full);
    assert!(
        b.dice(&[2]).act(ada, full).try_to(ada, Manoeuvre::Trip, brute, &[2]).said("later attack"),
        "a trip replaces one attack"
    );
}

#[test]
fn turn_allows_standard_and_move_or_full_round() {
    let (b, ada, _) = melee();
    let after = |actions: &[Action]| {
        let mut b = b.clone();
        actions.iter().for_each(|action| _ = b.gm(GmAct::Opportunities(Prompt::Off)).take(ada, *action));
        b
    };
    assert_eq!(left(&b, ada), "Standard, Move, Swift, 5-ft step");
    assert_eq!(left(&after(&[Action::Feint]), ada), "Move, Swift, 5-ft step");
    assert_eq!(left(&after(&[Action::Move]), ada), "Standard, Move, Swift");
    assert_eq!(left(&after(&[Action::Move, Action::Move]), ada), "Swift");
    assert_eq!(left(&after(&[Action::FullAttack]), ada), "1 attack, Swift, 5-ft step");
    after(&[Action::Door]).cannot(ada, Act::Take(Action::FullAttack, false), "hasn't a full round");
    after(&[Action::FiveFootStep]).cannot(ada, Act::Take(Action::Move, false), "has taken a 5-foot step");
    let mut spent = after(&[Action::Feint]);
    assert!(spent.cannot(ada, Act::Take(Action::Feint, false), "no standard action left").overridable);
    assert_eq!(left(spent.force(Act::Take(Action::Feint, false).by(ada)).end_round(), ada), left(&b, ada));
}

#[test]
fn one_swift_action_a_turn() {
    let (mut b, ada, brute) = melee();
    let (swift, immediate) = (Act::Take(Action::Swift, false), Act::Take(Action::Immediate, false));
    let quick = b.prepare(ada, Spell { time: Cost::Swift, ..spell("Blink", 1, Payload::default()) });
    assert!(b.clone().act(ada, Act::Cast(quick, vec![])).questions().is_empty());
    b.act(ada, immediate.clone()).cannot(ada, swift.clone(), "already taken a swift action");
    b.act(brute, immediate.clone()).next_turn().cannot(brute, swift.clone(), "already taken a swift action");
    b.end_round().next_turn().act(brute, swift);
    let (mut b, _, brute) = duel();
    b.fight(&[15, 5]).cannot(brute, immediate, "flat-footed");
}

#[test]
fn drawing_joins_a_move_from_base_attack_one() {
    for (bab, expected) in [(0, "Swift"), (1, "Standard, Move, Swift")] {
        for action in [Action::Draw, Action::ReadyShield] {
            let (mut b, ada, _) = duel();
            assert_eq!(
                left(
                    b.list(ada, Total::BaseAttack, bab).fight(&[15, 5]).take(ada, Action::Move).take(ada, action),
                    ada
                ),
                expected
            );
        }
    }
}

#[test]
fn provoking_offers_an_attack_of_opportunity() {
    let (mut b, ada, brute) = melee();
    let mut quick = b.clone();
    b.afflict(ada, Condition::Prone).take(ada, Action::Stand);
    assert!(b.it(ada).is(Condition::Prone));
    b.dice(&[6, 4]).answer("Take the attack");
    assert_eq!(
        (b.it(ada).hp, b.it(ada).is(Condition::Prone), b.take(ada, Action::Move).questions().len()),
        (46, false, 0),
        "it hit her prone, once"
    );

    assert!(quick.clone().take(brute, Action::TotalDefence).take(ada, Action::Move).questions().is_empty());
    assert!(quick.afflict(brute, Condition::FlatFooted).clone().take(ada, Action::Move).questions().is_empty());
    quick.feat(brute, Feat::CombatReflexes).score(brute, Ability::Dex, 12).gm(GmAct::Opportunities(Prompt::Automatic));
    quick
        .dice(&[2])
        .take(ada, Action::Move)
        .dice(&[2])
        .take(ada, Action::Move)
        .force(Act::Take(Action::Move, false).by(ada));
    assert_eq!(quick.times_logged("of opportunity at Ada"), 2);
}

#[test]
fn fighting_defensively_trades_four_for_two() {
    let (mut b, ada, brute) = melee();
    let figures =
        |b: &Battle| (b.bonus(ada, "Longsword"), b.sheet(ada).total(Total::Ac), b.sheet(ada).total(Total::FlatFooted));
    assert_eq!(figures(b.take(ada, Action::FightDefensively)), (-4, 12, 10));
    assert_eq!(figures(b.strike(ada, "Longsword", brute, &[13]).next_turn()), (-4, 12, 10));
    assert_eq!(figures(b.next_turn()), (0, 10, 10));
}

#[test]
fn total_defense_gives_four_dodge() {
    let (mut b, ada, _) = melee();
    assert_eq!(
        (b.take(ada, Action::TotalDefence).sheet(ada).total(Total::Ac), left(&b, ada).as_str()),
        (14, "Move, Swift, 5-ft step")
    );
    assert_eq!(b.end_round().sheet(ada).total(Total::Ac), 10);
}

#[test]
fn charge_gives_two_and_costs_two() {
    let (mut b, ada, brute) = melee();
    let [short, long, most] = [5, 65, 60].map(|feet| b.attack(ada, "Longsword", brute, Style::Charge(Feet::of(feet))));
    for charge in [short, long] {
        b.cannot(ada, charge, "10 to 60 ft, in a straight line");
    }
    b.dice(&[8, 3]).act(ada, most);
    assert_eq!((b.it(brute).hp, b.sheet(ada).total(Total::Ac), b.end_round().sheet(ada).total(Total::Ac)), (47, 8, 10));
}

#[test]
fn aid_another_hits_armor_class_ten() {
    let (mut b, ada, brute) = duel();
    let (cleo, other) = (b.give(ada, &["Club"]).give(brute, &["Club"]).character("Cleo"), b.foe("Other"));
    let aid = |aid| Act::Aid { ally: ada, aid, provoking: false };
    assert!(b.dice(&[9]).act(cleo, aid(Aid::Against(brute))).questions().is_empty());
    b.dice(&[10]).act(cleo, aid(Aid::Against(brute)));
    assert_eq!(b.clone().answer("+2 AC").met(brute, "Club", ada), 12);
    b.answer("+2 to attack");
    assert_eq!((b.dealt(ada, "Club", other, &[8]), b.dealt(ada, "Club", brute, &[8, 3])), (0, 3));
    assert!(!b.afflict(ada, Condition::Asleep).dice(&[10]).act(cleo, aid(Aid::Wake)).it(ada).is(Condition::Asleep));
    let spot = Act::Check(Checked::Skill(Skill::Spot), None);
    assert_eq!(
        b.dice(&[10]).act(cleo, aid(Aid::Skill(Skill::Spot))).dice(&[10]).act(ada, spot.clone()).verdict(),
        "12"
    );
    assert_eq!(b.dice(&[10]).act(ada, spot).verdict(), "10");
}

#[test]
fn coup_de_grace_forces_a_fortitude_save() {
    let (mut b, ada, brute) = duel();
    let guard = b.give(ada, &["Greataxe", "Longbow"]).monster("Guard", "Club +0 1d6");
    let blow = b.attack(ada, "Greataxe", brute, Style::CoupDeGrace);
    b.cannot(ada, blow.clone(), "needs a helpless target");
    b.afflict(brute, Condition::Helpless).list(brute, Total::Fortitude, 10).stand(
        ada,
        Footing { feet: Feet::of(10), ..Footing::default() },
        &[guard],
    );
    b.cannot(ada, b.attack(ada, "Longbow", brute, Style::CoupDeGrace), "from the next square");
    b.act(ada, blow);
    assert_eq!(b.clone().dice(&[6, 6, 6, 18]).answer("Let it go").it(brute).hp, 32);
    assert_eq!(b.dice(&[6, 6, 6, 17]).answer("Let it go").it(brute).state(), State::Dead);
}
