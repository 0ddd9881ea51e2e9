//! Spells, effects and turning undead.

use crate::rules::d20::action::Cost;
use crate::rules::d20::condition::Condition;
use crate::rules::d20::health::Energy;
use crate::rules::d20::spell::{Payload, Spell, SpellId};
use crate::rules::d20::view::SpellView;
use crate::ui::d20::prelude::*;

pub fn payload_fields(s: Screen) -> AnyView {
    let buffs = s.scene.read().buffs.iter().map(|(id, name, _)| (id.to_string(), name.clone())).collect();
    stack(views![
        row(views![field("Damage", "damage", "", "5d6"), select("Energy", "energy", options("None", Energy::ALL), "")]),
        row(views![
            select("Save", "save", options("None", &Total::SAVES), ""),
            select("Effect", "buff", [options::<&str>("None", &[]), buffs].concat(), "")
        ]),
        toggles(
            "Defences",
            views![
                tick("A save halves it", "halves", "yes", true),
                tick("Spell resistance applies", "resistible", "yes", true)
            ]
        ),
    ])
}

pub fn read_payload(fields: &Fields) -> Result<Payload, Refusal> {
    let (halves, resistible) = (fields.has("halves"), fields.has("resistible"));
    Ok(Payload {
        damage: fields.maybe("damage")?,
        energy: fields.maybe("energy")?,
        save: fields.maybe("save")?,
        halves,
        resistible,
        buff: fields.maybe("buff")?,
    })
}

pub fn prepare(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Prepare a spell", move || {
        let times = options("", &[Cost::Standard, Cost::FullRound, Cost::Swift, Cost::Immediate, Cost::Free]);
        let controls = views![
            group(
                "row typing",
                views![field("Spell", "name", "", ""), number("Level", "level", 1), number("Prepared", "prepared", 1)]
            ),
            group(
                "row end",
                views![
                    select("Casting time (free is quickened)", "time", times, ""),
                    tick("Somatic", "somatic", "yes", true)
                ]
            ),
            payload_fields(s),
            submits("Prepare", "primary", ""),
        ];
        form(s, "stack", controls, move |fields| {
            let (name, level, prepared, time) =
                (fields.get("name")?, fields.get("level")?, fields.get("prepared")?, fields.get("time")?);
            Ok(Edit::AddSpell(Spell {
                id: SpellId(0),
                name,
                level,
                prepared,
                spent: 0,
                time,
                somatic: fields.has("somatic"),
                payload: read_payload(fields)?,
            })
            .of(who))
        })
    })
}

pub fn spells(s: Screen, sheet: &Sheet) -> AnyView {
    let who = sheet.id;
    let draw = |spell: &SpellView| {
        let id = spell.id;
        let targets = s.about(who, &spell.name, move |sheet| {
            let controls = views![
                super::attack::targets(s, sheet, &|_, name| name.into()),
                heading("Or several"),
                s.picker("Targets", false),
                submits("Cast", "", ""),
            ];
            form(s, "stack", controls, move |fields| {
                let targets = fields.pressed.parse().map(|one| vec![one]).or_else(|_| fields.all("who"))?;
                Ok(Act::Cast(id, targets).by(who))
            })
        });
        let cast = if spell.targeted {
            Button::opening(s, views!["Cast"], targets)
        } else {
            Button::offering(&Offer::new("Cast", Act::Cast(id, Vec::new()).by(who)))
        };
        line(
            &spell.name,
            &spell.detail,
            views![cast.class(if spell.barred { "barred" } else { "" }).named(format!("Cast {}", spell.name)).view()],
        )
    };
    group("boxes", sheet.spells.iter().map(draw).collect())
}

pub fn effects(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Effects", move |sheet| {
        let scene = s.scene.read();
        let buff = |(id, name, summary): &(_, String, String)| {
            let on = sheet.effects.iter().any(|effect| effect.is(name));
            Button::offering(&Offer::new(name, Act::Switch(*id, !on).by(who)).detail(summary))
                .pressed(on)
                .class("choice")
                .view()
        };
        let others = sheet.effects.iter().filter(|effect| scene.buffs.iter().all(|(_, name, _)| !effect.is(name)));
        let conditions = views![
            number("Rounds, if it wears off", "rounds", ""),
            row(Condition::plain().map(|condition| submits(condition.name(), "", condition)).collect())
        ];
        stack(views![
            group("choices", scene.buffs.iter().map(buff).collect()),
            row(others.map(|effect| sends(format!("End {effect}"), Act::Clear(effect.clone()).by(who))).collect()),
            heading("A condition"),
            form(s, "stack", conditions, move |fields| Ok(Act::Afflict(
                fields.pressed.parse()?,
                fields.maybe("rounds")?
            )
            .by(who))),
        ])
    })
    .staying()
}

pub fn turning(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Turn undead", move |sheet| {
        let enemies: Vec<_> = s.others(sheet).into_iter().filter(|(.., enemy)| *enemy).collect();
        let distance = |(id, name, _): &(CreatureId, String, bool)| {
            line(name, "", views![number(format!("Feet to {name}"), id.to_string(), 30)])
        };
        let controls = views![
            muted("How far off is each, in feet? Empty the box for one to whom there is no line of effect."),
            group("stack bands", enemies.iter().map(distance).collect()),
            submits("Turn", "primary", ""),
        ];
        form(s, "stack", controls, move |fields| {
            let near = enemies
                .iter()
                .filter(|(id, ..)| fields.has(&id.to_string()))
                .map(|(id, ..)| Ok((*id, fields.get(&id.to_string())?)));
            Ok(Act::TurnUndead(near.collect::<Result<_, Refusal>>()?).by(who))
        })
    })
}
