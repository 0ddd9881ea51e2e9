//! The reference on manoeuvres.

use super::prelude::*;
use crate::rules::d20::character::armor_class::HELD_STILL;
use crate::rules::d20::combat::attack::{CHARGE_ATTACK, IN_A_GRAPPLE};
use crate::rules::d20::combat::opportunity::WRONG_ONE;
use crate::rules::d20::magic::casting::GRAPPLED_DC;
use crate::rules::d20::manoeuvres::combat_check::{IMPROVED, LETHAL, LIGHT, STABLE, TWO_HANDED};
use crate::rules::d20::manoeuvres::manoeuvre::Manoeuvre;

pub fn articles() -> Vec<Article> {
    vec![
        combat_attack_check(),
        bull_rush(),
        wall_bash(),
        disarm(),
        feint(),
        grapple(),
        grapple_actions(),
        pins(),
        overrun(),
        sunder(),
        trip(),
    ]
}

fn stability() -> String {
    format!("A stable defender, such as a dwarf or anything on more than two legs, adds {STABLE}.")
}

fn momentum() -> String {
    format!("A charging attacker adds {CHARGE_ATTACK}.")
}

fn combat_attack_check() -> Article {
    let sizes = Size::ALL.iter().map(|size| cells![size, signed(size.combat_modifier())]);
    let feats = listed(Manoeuvre::OPENINGS.iter().map(|kind| kind.feat()));
    Article::new(
        Topic::CombatAttackCheck,
        "In a manoeuvre, each side rolls d20 + BAB + the better of Str and Dex + size + feats + weapon bonus. The \
         higher total wins, and on a tie the higher modifier.",
    )
    .table(&["Size", "In place of the usual modifier"], sizes)
    .list([
        format!("{feats} each add {IMPROVED} to their own manoeuvre."),
        "Weapon Focus counts for the weapon that you use. In a grapple, that is the unarmed strike.".to_string(),
        "A masterwork or magic weapon adds its bonus when the manoeuvre is made with it.".to_string(),
    ])
    .ruling("A natural 1 or 20 decides nothing. A helpless defender loses with no roll.")
    .ruling("Attack modifiers and fighting defensively count for a manoeuvre's touch attack, but not for this check.")
    .ruling(
        "An Improved feat helps only whoever starts the manoeuvre, though Improved Grapple helps either side. It \
         spares you the defender's attack of opportunity, but nobody else's.",
    )
    .also("CAC maneuver special attack grapple check opposed house rule")
}

fn bull_rush() -> Article {
    Article::new(
        Topic::BullRush,
        "Enter the square of a foe at most one size larger, provoking, and win an opposed CAC to push them 5 ft. \
         Follow, and they go 5 ft further for each 5 you won by.",
    )
    .list([
        "It is a standard action, or the end of a charge.".to_string(),
        momentum(),
        stability(),
        format!("Anyone else's attack of opportunity as you go in has a {WRONG_ONE}% chance of finding the defender."),
        "Whoever is moved by the push provokes from everyone but the other.".to_string(),
        "Lose, and you go back 5 ft. If that square is taken, you fall prone.".to_string(),
    ])
    .roll("Wrong target in a bull rush", "1d100")
    .also("push shove maneuver")
}

fn wall_bash() -> Article {
    use crate::rules::d20::manoeuvres::bull_rush::{bash_height, furthest_push};
    let row = |margin: i32| {
        let feet = furthest_push(margin);
        cells![format!("{margin}–{}", margin + 4), format!("{feet} ft"), format!("{}d6", bash_height(feet) / 10)]
    };
    Article::new(
        Topic::WallBash,
        "A foe bull rushed into something that won't give takes 1d6 for each 10 ft of the whole push, rounded up, plus \
         1½ times your Str bonus.",
    )
    .table(&["Won by", "Push, if you follow", "Dice"], [0, 5, 10, 15, 20].map(row))
    .text("Use the distance they would have gone with no wall there. It is never less than 1d6.")
    .also("slam bull rush obstacle house rule")
}

fn disarm() -> Article {
    Article::new(
        Topic::Disarm,
        format!(
            "Provoke from the defender, and fail if that hurts you; then win an opposed CAC. Each side has {} for a \
             two-handed weapon, or {} for a light one or none.",
            signed(TWO_HANDED),
            signed(LIGHT),
        ),
    )
    .list([
        "It takes the place of one attack.",
        "Win, and the weapon drops. If you are unarmed, you end up holding it.",
        "Lose, and the defender gets one try at disarming you, which doesn't provoke.",
    ])
    .ruling(format!("Bare hands take the {} once, though they also count as light.", signed(LIGHT)))
    .ruling("With Improved Disarm, a failure allows no try in return.")
    .also("maneuver snatch weapon")
}

fn feint() -> Article {
    Article::new(
        Topic::Feint,
        "As a standard action, roll Bluff against the target's choice of Sense Motive or a CAC. Win, and they have no \
         Dex bonus against your next melee attack.",
    )
    .text("It doesn't provoke and can be tried again, but the mindless can't be fooled.")
    .ruling("Only you gain from it, and only until your next turn ends.")
    .ruling(format!("Improved Feint adds its {IMPROVED} to the Bluff, and makes the feint a move action."))
    .also("maneuver bluff sense motive trick")
}

fn grapple() -> Article {
    Article::new(
        Topic::Grapple,
        "Provoke from the target, and fail if that hurts you; then land a melee touch attack and win an opposed CAC. \
         You now hold them, and deal unarmed damage.",
    )
    .list([
        "It takes the place of one attack, and fails against anything two or more sizes larger.",
        "To keep the hold, move into their square.",
        "Or pull them into yours with another opposed CAC. Lose that, and the grapple is over.",
        "To join a grapple, skip the attack of opportunity and the touch attack. You must still win the CAC.",
    ])
    .also("maneuver grab wrestle hold join pull")
}

fn grapple_actions() -> Article {
    let penalty = signed(IN_A_GRAPPLE);
    let fists = Size::Medium.unarmed_damage();
    let attack = "One attack";
    let all = "Against every opponent";
    let spell = format!("Concentration DC {GRAPPLED_DC} + its level; not somatic, and components in hand");
    Article::new(
        Topic::GrappleActions,
        format!(
            "Most things that you try in a grapple take an opposed CAC in place of an attack. With no check, you can \
             still strike at {penalty} with a light or natural weapon, or unarmed."
        ),
    )
    .table(
        &["With an opposed CAC", "Takes", "Details"],
        [
            cells!["Hurt", attack, format!("Unarmed damage ({fists} if Medium) + Str, nonlethal")],
            cells!["Deal lethal damage", attack, format!("The same damage, with {} on the check", signed(LETHAL))],
            cells!["Draw a light weapon", "A move action", ""],
            cells!["Escape", attack, all],
            cells!["Slip out with Escape Artist", "A standard action", all],
            cells!["Move the grapple at half speed", "A standard action", all],
            cells!["Pin", attack, "For one round"],
            cells!["Break the pin on an ally", attack, ""],
            cells!["Use their light weapon on them", attack, format!("Attack at {penalty}; they keep the weapon")],
        ],
    )
    .table(
        &["With no CAC", "Details"],
        [
            cells!["Attack", format!("At {penalty}; a light or natural weapon, or unarmed")],
            cells!["Activate a magic item", "Not a scroll or other spell-completion item"],
            cells!["Cast a one-action spell", spell],
            cells!["Fetch a spell component", "A full-round action"],
        ],
    )
    .text("A grappler has no Dex bonus against anyone outside the grapple, and makes no attacks of opportunity.")
    .also("grappling grappled wrestle escape concentration")
}

fn pins() -> Article {
    Article::new(
        Topic::Pins,
        format!(
            "A pin lasts one round. The pinned have {} AC in melee against everyone else, and can only try an opposed \
             check to get loose.",
            signed(HELD_STILL),
        ),
    )
    .text("Getting out of a pin leaves you in the grapple.")
    .text("While you pin someone, you can't pin a second, break a pin, fetch a component or escape another's grapple.")
    .ruling("The pinned also count their Dex as 0.")
    .also("pinned pinning grapple hold down")
}

fn overrun() -> Article {
    Article::new(
        Topic::Overrun,
        "Enter the square of a foe at most one size larger, provoking from them. They step aside or block; if they \
         block, win an opposed CAC to knock them prone.",
    )
    .list([
        "It is a standard action, or part of a charge.".to_string(),
        momentum(),
        stability(),
        "Lose, and you are driven back 5 ft. The defender may then try a CAC to knock you down.".to_string(),
    ])
    .ruling("You go back only once. You end prone if the defender wins that check, or if the square is taken.")
    .ruling("Improved Overrun still provokes, but the defender can't step aside.")
    .also("maneuver trample barge run over")
}

fn sunder() -> Article {
    Article::new(
        Topic::Sunder,
        format!(
            "Provoke from the holder, then win an opposed CAC to deal your weapon's damage to their weapon or shield. \
             Each side has {} for a two-handed weapon, or {} for a light one.",
            signed(TWO_HANDED),
            signed(LIGHT),
        ),
    )
    .list([
        "It is a standard action, and takes a melee weapon.",
        "Hardness comes off the damage. Whatever gets through breaks the item, or destroys it.",
        "Something worn or carried needs no CAC: provoke, then hit AC 10 + its size modifier + the bearer's Dex.",
    ])
    .ruling(
        "For that AC, armour and two-handed weapons are their bearer's size, shields and one-handed weapons one size \
         smaller, and anything else two.",
    )
    .also("maneuver break smash object weapon shield")
}

fn trip() -> Article {
    Article::new(
        Topic::Trip,
        "Provoke from a foe at most one size larger, land an unarmed touch attack, and win an opposed CAC to put them \
         prone. Lose, and they may try to trip you.",
    )
    .list([
        "It takes the place of one attack.".to_string(),
        stability(),
        "A tripping weapon doesn't provoke. If you are tripped in return, you can drop it and stay up.".to_string(),
    ])
    .ruling("Improved Trip also gives a free attack on the foe who falls.")
    .also("maneuver knock down prone sweep")
}
