//! Pick the circumstances, see the DC and the odds, and roll. With no roller, the GM calls it from the party.

use crate::dice::{Chance, Pick};
use crate::rules::d20::ability::Points;
use crate::rules::d20::command::Checked;
use crate::rules::d20::task::{Circumstance, Task, Trial};
use crate::ui::d20::prelude::*;

const ANSWERS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// With no fields yet, the form's starting values.
fn trial(task: Task, fields: Option<&Fields>) -> Result<Trial, Refusal> {
    let answer = |(circumstance, name): (&Circumstance, &str)| match (fields, circumstance) {
        (Some(fields), _) => Ok(fields.maybe(name)?.unwrap_or(Points::of(0))),
        (None, Circumstance::Figure(_, usual)) => Ok(Points::of(*usual)),
        (None, _) => Ok(Points::of(0)),
    };
    let answers = task.circumstances().iter().zip(ANSWERS).map(answer).collect::<Result<_, Refusal>>()?;
    let (other, subject) = fields
        .map_or(Ok((None, None)), |fields| Ok::<_, Refusal>((fields.maybe("other")?, fields.maybe("subject")?)))?;
    Ok(Trial { task, answers, other, subject })
}

fn ask((circumstance, name): (&Circumstance, &'static str)) -> AnyView {
    match *circumstance {
        Circumstance::Pick(label, rows) => select(
            label,
            name,
            rows.iter().enumerate().map(|(index, (row, _))| (index.to_string(), row.to_string())).collect(),
            "",
        ),
        Circumstance::Figure(label, usual) => number(label, name, usual),
        Circumstance::Tick(label, _) => tick(label, name, 1, false),
    }
}

fn preview(s: Screen, task: Task, who: Option<CreatureId>) -> AnyView {
    let Ok((Some(dc), skill)) = trial(task, s.typed.read().as_ref()).and_then(|trial| Ok((trial.dc()?, trial.skill())))
    else {
        return muted(if task.other_party().is_some() { "The DC depends on the other party." } else { "" });
    };
    let (party, foes) = (s.sheets.read(), s.foes.read());
    let rollers = party.iter().chain(foes.iter()).filter(|it| who.map_or(!it.foe, |who| who == it.id));
    let odds = |it: &Sheet| {
        Some(format!(" · {} {}", it.name, Chance::d20_reaches(dc - it.skills.get(skill as usize)?.0, Pick::Sum)))
    };
    text("strong ember", format!("DC {dc}{}", rollers.filter_map(odds).collect::<String>()))
}

fn callers(s: Screen, who: Option<CreatureId>) -> AnyView {
    stack(views![
        who.is_none().then(|| s.picker("Who rolls", true)),
        radios("Who sees the roll", None, "secrecy", Secrecy::ALL, &Secrecy::Open)
    ])
}

fn task_dialog(s: Screen, who: Option<CreatureId>, task: Task) -> Dialog {
    Dialog::new(task.name(), move || {
        let subject = match task {
            Task::Appraise => Some("What is appraised"),
            Task::Bluff => Some("The lie, in a word or two"),
            _ => None,
        };
        let controls = views![
            subject.map(|label| field(label, "subject", "", "")),
            stack(task.circumstances().iter().zip(ANSWERS).map(ask).collect()),
            task.other_party().map(|label| select(label, "other", s.anyone("Nobody"), "")),
            callers(s, who),
            live(move || preview(s, task, who)),
            submits(if who.is_some() { "Roll" } else { "Call it" }, "primary", ""),
        ];
        form(s, "stack", controls, move |fields| {
            let trial = trial(task, Some(fields))?;
            Ok(match who {
                Some(who) => Act::Try(trial).by(who),
                None => Command::Gm(GmAct::CallTask(fields.all("who")?, trial)),
            })
        })
    })
}

pub fn list(s: Screen, who: Option<CreatureId>) -> Dialog {
    Dialog::new(if who.is_some() { "Skills" } else { "Call a check" }, move || {
        let (party, foes) = (s.sheets.read(), s.foes.read());
        let sheet = party.iter().chain(foes.iter()).find(|it| Some(it.id) == who);
        let task = |&task: &Task| action(task.name(), "", move || s.move_on(task_dialog(s, who, task)));
        let skill = |skill: &Skill| {
            let bonus =
                sheet.and_then(|sheet| sheet.skills.get(*skill as usize)).map_or(String::new(), |view| signed(view.0));
            submits(format!("{skill} {bonus}").trim_end(), "", skill)
        };
        let others = Total::SAVES.map(Total::name).into_iter().chain(Ability::ALL.iter().map(|ability| ability.name()));
        let plain = views![
            callers(s, who),
            number("DC", "dc", ""),
            row(others.map(|name| submits(name, "", name)).collect()),
            row(Skill::ALL.iter().map(skill).collect())
        ];
        let plain = form(s, "stack", plain, move |fields| {
            let pressed = &fields.pressed;
            let checked = pressed
                .parse()
                .map(Checked::Skill)
                .or(pressed.parse().map(Checked::Ability))
                .or(pressed.parse().map(Checked::Save))?;
            let dc = fields.maybe("dc")?;
            Ok(match who {
                Some(who) => Act::Check(checked, dc).by(who),
                None => Command::Gm(GmAct::CallCheck(fields.all("who")?, checked, dc)),
            })
        });
        group(
            "columns",
            views![
                stack(views![heading("With its circumstances"), row(Task::ALL.iter().map(task).collect())]),
                stack(views![heading("A plain roll"), plain])
            ],
        )
    })
    .wide()
}
