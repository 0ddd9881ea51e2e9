//! What the GM prepares, and the table's settings.

use super::{Gm, bestiary};
use crate::rules::common::question::Prompt;
use crate::rules::d20::condition::Condition;
use crate::rules::d20::effect::{Buff, BuffId};
use crate::ui::d20::prelude::*;
use crate::ui::d20::sheet::create::or_blank;
use crate::ui::gm::text_editor;

fn buff_editor(s: Screen, known: Option<(BuffId, Buff)>) -> Dialog {
    Dialog::new("Saved effect", move || {
        let (id, buff) = (known.as_ref().map(|(id, _)| *id), known.as_ref().map(|(_, buff)| buff));
        let condition =
            |it: Condition| tick(it.name(), "conditions", it, buff.is_some_and(|buff| buff.conditions.contains(&it)));
        let target = |(who, name, _)| tick(name, "who", who, buff.is_some_and(|buff| buff.targets.contains(&who)));
        let controls = views![
            row(views![
                field("Name", "name", or_blank(buff.map(|it| &it.name)), ""),
                number("Rounds", "rounds", or_blank(buff.and_then(|it| it.rounds))),
                number("Temp. HP", "temporary", or_blank(buff.and_then(|it| it.temporary_hp))),
            ]),
            field(
                "Bonuses",
                "bonuses",
                or_blank(buff.map(|it| &it.bonuses)),
                "+1 morale attack; +4 enhancement Str; +1 dodge AC"
            ),
            fold("Conditions", false, views![toggles("Conditions", Condition::plain().map(condition).collect())]),
            heading("Your switch gives it to"),
            toggles("Targets", s.everyone().into_iter().map(target).collect()),
            tick("Players may switch it on themselves", "shared", "yes", buff.is_none_or(|it| it.shared)),
            group(
                "row even",
                views![submits("Save", "primary", ""), id.map(|id| sends("Delete", GmAct::DeleteBuff(id)))]
            ),
        ];
        form(s, "stack", controls, move |it| {
            let (name, bonuses, conditions, targets) =
                (it.get("name")?, it.get("bonuses")?, it.all("conditions")?, it.all("who")?);
            Ok(GmAct::SaveBuff(
                id,
                Buff {
                    name,
                    bonuses,
                    conditions,
                    temporary_hp: it.maybe("temporary")?,
                    rounds: it.maybe("rounds")?,
                    targets,
                    shared: it.has("shared"),
                },
            ))
        })
    })
}

pub fn dialog(g: Gm) -> Dialog {
    let s = g.s;
    Dialog::new("Prepare", move || {
        let prep = g.prep.read();
        let entry = |name: &Name, summary: String, dialog| line(name.as_str(), summary, views![Button::opening(s, views!["Edit"], dialog).named(format!("Edit {name}")).view()]);
        let beasts = prep.bestiary.iter().map(|known @ (_, block)| entry(&block.name, block.summary(), bestiary::editor(s, Some(known.clone()))));
        let buffs = prep.buffs.iter().map(|known @ (_, buff)| entry(&buff.name, buff.summary(), buff_editor(s, Some(known.clone()))));
        let papers = views![
            heading("Notes and charts"),
            text("said", prep.notes.as_str()),
            text_editor(*s, "Your notes", prep.notes.to_string(), |it| it.get("text").map(GmAct::Notes)),
            text_editor(*s, "Fumble chart", prep.fumbles.to_string(), |it| it.get("text").map(GmAct::Fumbles)),
            muted("Shadow d20 calls for a fumble chart and gives none. The one that a table starts with is Emberclock's own."),
        ];
        group("columns", views![
            stack(views![heading("Bestiary"), stack(beasts.collect()), group("row even", views![opens(s, "New entry", bestiary::editor(s, None)), Tool::Import.opens(s, "Import")])]),
            stack(views![heading("Saved effects"), stack(buffs.collect()), opens(s, "New effect", buff_editor(s, None))]),
            stack(papers),
        ])
    })
    .wide()
}

pub fn settings(g: Gm) -> Dialog {
    Dialog::new("House rules and settings", move || {
        let now = g.prep.read().settings;
        let setting = |name, about, values: Vec<(Offer, bool)>| line(name, about, views![switcher(name, &values)]);
        let either = |labels: [&str; 2], now: bool, set: fn(bool) -> GmAct| {
            labels
                .into_iter()
                .zip([false, true])
                .map(|(label, value)| (Offer::new(label, set(value)), value == now))
                .collect()
        };
        let prompts = Prompt::ALL
            .iter()
            .map(|&prompt| (Offer::new(prompt.name(), GmAct::Opportunities(prompt)), prompt == now.opportunities));
        stack(views![
            setting("Attacks of opportunity", "Offered to those who threaten.", prompts.collect()),
            setting(
                "Critical fumbles",
                "Who rolls to confirm a natural 1.",
                either(["PCs", "Everyone"], now.everyone_fumbles, GmAct::EveryoneFumbles)
            ),
            setting(
                "Climbing",
                "What a quarter of one's speed takes.",
                either(["A full round", "A move"], now.climbing_is_a_move, GmAct::ClimbingIsAMove)
            ),
        ])
    })
    .staying()
}
