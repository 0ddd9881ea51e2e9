//! The reference on initiative and actions.

use super::prelude::*;
use crate::rules::d20::Settings;
use crate::rules::d20::combat::action::{self, Action, Provokes};
use crate::rules::d20::combat::{aid, attack};

pub fn articles(now: Settings, usual: Settings) -> Vec<Article> {
    vec![initiative(), actions(), swift_actions(), opportunities(now, usual), defence(), charge(), aid_another()]
}

fn initiative() -> Article {
    Article::new(
        Topic::Initiative,
        "Everyone rolls d20 + Dex and acts from highest to lowest. Until your first turn comes, you are flat-footed.",
    )
    .list([
        "Surprise: those who aren't surprised get a round to themselves first, with one standard or move action each.",
        "Delay: costs nothing. Step in later, and keep that place in the order.",
        "Ready: hold a standard action for a trigger. You act just ahead of it, and keep that place.",
        "Improved Initiative adds 4.",
    ])
    .ruling("On a tie the higher modifier goes first, and then whoever rolled first.")
    .also("order turn round delay ready readied surprised flat-footed combat fight")
}

fn actions() -> Article {
    let row = |cost: &Cost| {
        let those = |provokes: Provokes| {
            let all = Action::ALL.iter().filter(|action| action.cost() == *cost && action.provokes() == provokes);
            let names: Vec<&str> = all.map(|action| action.name()).collect();
            if names.is_empty() { BLANK.to_string() } else { names.join("; ") }
        };
        cells![cost, those(Provokes::No), those(Provokes::Yes), those(Provokes::Sometimes)]
    };
    Article::new(
        Topic::Actions,
        "A turn holds a standard and a move action, or two moves, or one full-round action. Add free actions, one \
         swift action, and a 5-foot step if you cover no other ground.",
    )
    .table(&["Kind", "Doesn't provoke", "Provokes", "May provoke"], Cost::ALL.iter().map(row))
    .text("From BAB +1, you can draw a weapon, or ready or loose a shield, as part of a move at no further cost.")
    .text("Actions are counted only in a fight, and the GM can overrule the count.")
    .ruling("A bull rush and an overrun both provoke. A disarm, a grapple or a trip takes the place of one attack.")
    .ruling("Aid provokes when the act that it helps would. Sundering an object provokes when someone has it on them.")
    .also("standard move full-round free 5-foot five foot step withdraw run potion scroll economy")
}

fn swift_actions() -> Article {
    Article::new(
        Topic::SwiftActions,
        "You get one swift action a turn, on top of everything else. An immediate action can come at any moment, and \
         uses up a swift action.",
    )
    .list([
        "On your turn, an immediate action uses this turn's swift action. Between turns, it uses the next one's.",
        "The flat-footed get no immediate actions.",
        "A spell cast as a swift action doesn't provoke.",
        "Feather fall is an example of an immediate action.",
    ])
    .also("interrupt reaction feather fall")
}

fn opportunities(now: Settings, usual: Settings) -> Article {
    Article::new(
        Topic::AttacksOfOpportunity,
        "An act that provokes gives each foe who threatens you one melee attack, settled before the act goes on. A \
         creature has one a round, plus its Dex bonus with Combat Reflexes.",
    )
    .list([
        "None while flat-footed, unless you have Combat Reflexes.",
        "None in total defence, in a grapple, or while unable to act.",
        "None with bare hands, unless you have Improved Unarmed Strike.",
    ])
    .ruling(
        "There is no map. Two foes threaten each other from the first melee attack or manoeuvre between them, until \
         one withdraws or runs. Action, Position puts it right when that is wrong.",
    )
    .setting("Attacks of opportunity", now.opportunities, now.opportunities != usual.opportunities)
    .also("AoO provoke threaten combat reflexes position")
}

fn defence() -> Article {
    Article::new(
        Topic::Defence,
        format!(
            "Fighting defensively gives {} to all your attacks and {} dodge AC for a round. Total defence gives {} \
             dodge AC for a round, and leaves you only a move action.",
            signed(action::DEFENSIVE_ATTACK),
            signed(action::DEFENSIVE_DODGE),
            signed(action::TOTAL_DEFENCE_DODGE),
        ),
    )
    .text("Each is a standard action. In total defence you make no attacks, not even of opportunity.")
    .also("total defense defensive dodge parry")
}

fn charge() -> Article {
    Article::new(
        Topic::Charge,
        format!(
            "As a full-round action, go straight for {} ft or more, up to twice your speed, and make one melee attack \
             at {}. Your AC is {} for a round.",
            attack::SHORTEST_CHARGE,
            signed(attack::CHARGE_ATTACK),
            signed(attack::CHARGE_AC),
        ),
    )
    .text("It can end in a bull rush or an overrun instead, with the bonus going to that check.")
    .text("With only one action to spend, as in a surprise round, you can still charge as far as your speed.")
    .also("charging")
}

fn aid_another() -> Article {
    let target = aid::TARGET;
    let bonus = signed(aid::BONUS);
    Article::new(
        Topic::AidAnother,
        format!(
            "As a standard action, hit AC {target}. An ally who is fighting a foe you threaten then picks {bonus} to \
             attack or {bonus} AC against that foe."
        ),
    )
    .list([
        "It is a circumstance bonus, good for one roll within the next round.".to_string(),
        format!("To help with a skill, make DC {target} in it yourself. The ally gets {bonus}."),
        "The same action can rouse someone from magical sleep or hypnosis.".to_string(),
    ])
    .ruling("It provokes only when the act that it helps would.")
    .also("help assist wake hypnotize")
}
