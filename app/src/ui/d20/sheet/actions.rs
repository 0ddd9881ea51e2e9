//! The whole list of actions, aiding another, and where one stands.

use super::attack;
use crate::rules::d20::action::{Action, Cost, Provokes};
use crate::rules::d20::command::Aid;
use crate::rules::d20::light::Source;
use crate::ui::d20::prelude::*;

fn position(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Position", move |sheet| {
        let enemies = s.others(sheet).into_iter().filter(|(.., enemy)| *enemy);
        let threats = enemies.map(|(id, name, _)| tick(name, "who", id, sheet.threats.contains(&id))).collect();
        let controls = views![
            heading("Who threatens"),
            toggles("Who threatens", threats),
            attack::footing_fields(sheet.footing),
            submits("Save", "primary", "")
        ];
        form(s, "stack", controls, move |fields| {
            Ok(Act::Stand { footing: attack::read_footing(fields)?, threats: fields.all("who")? }.by(who))
        })
    })
}

fn aid(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Aid another", move |sheet| {
        let side = |enemies| {
            s.others(sheet)
                .into_iter()
                .filter(|it| it.2 == enemies)
                .map(|(id, name, _)| (id.to_string(), name))
                .collect()
        };
        let controls = views![
            group(
                "row end",
                views![
                    select("Ally", "ally", side(false), ""),
                    tick("What they do provokes", "provoking", "yes", false)
                ]
            ),
            group(
                "row end",
                views![select("Foe", "foe", side(true), ""), submits("Aid in the fight", "primary", "fight")]
            ),
            group(
                "row end",
                views![select("Skill", "skill", options("", Skill::ALL), ""), submits("Aid a skill", "", "skill")]
            ),
            submits("Shake them awake", "", "wake"),
        ];
        form(s, "stack", controls, move |fields| {
            let aid = match fields.pressed.as_str() {
                "skill" => Aid::Skill(fields.get("skill")?),
                "wake" => Aid::Wake,
                _ => Aid::Against(fields.get("foe")?),
            };
            Ok(Act::Aid { ally: fields.get("ally")?, aid, provoking: fields.has("provoking") }.by(who))
        })
    })
}

pub fn list(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Actions", move || {
        let button = |action: &Action| {
            let take = |provoking, detail| {
                offer(&Offer::new(action.name(), Act::Take(*action, provoking).by(who)).detail(detail))
            };
            match action.provokes() {
                Provokes::No => views![take(false, "")],
                Provokes::Yes => views![take(true, "provokes")],
                Provokes::Sometimes => views![take(false, "safely"), take(true, "provoking")],
            }
        };
        let of_cost = |cost: &Cost| {
            fold(
                cost.name(),
                *cost == Cost::Move,
                views![row(Action::ALL
                    .iter()
                    .filter(|action| action.cost() == *cost && !action.is_declared_elsewhere())
                    .flat_map(button)
                    .collect())],
            )
        };
        stack(views![
            group(
                "row even",
                views![
                    action("Position", "", move || s.move_on(position(s, who))),
                    action("Aid another", "", move || s.move_on(aid(s, who)))
                ]
            ),
            stack(Cost::ALL.iter().map(of_cost).collect()),
        ])
    })
}

pub fn lights(who: CreatureId) -> Dialog {
    let kindle =
        move |source: &Source| offer(&Offer::new(source.name(), Act::Light(*source).by(who)).detail(source.reach()));
    Dialog::new("Carry a light", move || group("choices", Source::ALL.iter().map(kindle).collect()))
}
