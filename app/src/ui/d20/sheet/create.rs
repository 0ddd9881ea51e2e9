//! A new character, and fields that a stat block shares with it.

use crate::rules::d20::character::ability::Scores;
use crate::rules::d20::character::class::Class;
use crate::rules::d20::character::defences::{Defences, Energy};
use crate::rules::d20::combat::roster::NewCharacter;
use crate::ui::d20::prelude::*;

/// An empty box is a score that the creature lacks.
pub fn scores(form: &Form, were: Option<&Scores>) -> Field<Scores> {
    Field::array("scores", |index| {
        let score = form.number(Ability::ALL[index].name());
        match were {
            Some(were) => score.start_with(were[index]).optional(),
            None => score.start(10).optional(),
        }
    })
}

pub fn defences(form: &Form, was: &Defences) -> Field<Defences> {
    let reduction = form.number("DR").start_with(was.reduction).optional();
    let overcome_by = form.text("Overcome by").hint("magic, or silver or good");
    let overcome_by = overcome_by.start_with(was.overcome_by.as_ref()).optional();
    let spell_resistance = form.number("Spell resistance").start_with(was.spell_resistance).optional();
    let fast_healing = form.number("Fast healing").start_with(was.fast_healing).optional();
    let resistance = |energy: &Energy| {
        let points = form.number(format!("Resist {energy}")).start_with(was.resistances.get(energy)).optional();
        points.map(|points| Some(*energy).zip(points))
    };
    let resistances = Field::list("row", Energy::ALL.iter().map(resistance).collect());
    let view = stack(views![
        row(views![reduction.view(), overcome_by.view()]),
        row(views![spell_resistance.view(), fast_healing.view()]),
        resistances.view(),
    ]);
    Field::of(view, || {
        Ok(Defences {
            reduction: reduction.get()?,
            overcome_by: overcome_by.get()?,
            resistances: resistances.get()?.into_iter().flatten().collect(),
            spell_resistance: spell_resistance.get()?,
            fast_healing: fast_healing.get()?,
        })
    })
}

pub fn dialog(s: Screen) -> Dialog {
    Dialog::new("A new character", move || {
        let form = Form::new(s, "character");
        let name = form.text("Character's name").read();
        let class = form.select("Class", Choices::of(Class::ALL).start(Class::Fighter));
        let levels = form.number("Levels").start(1).read();
        let hp = form.number("Max HP").start(8).read();
        let size = form.select("Size", Choices::of(Size::ALL).start(Size::Medium));
        let speed = form.number("Speed").start(30).read();
        let scores = scores(&form, None);
        let add = form.enter("Add character", "primary", || {
            Ok(Command::EnterCharacter(NewCharacter {
                name: name.get()?,
                class: class.get()?,
                levels: levels.get()?,
                hp: hp.get()?,
                size: size.get()?,
                speed: speed.get()?,
                scores: scores.get()?,
            }))
        });
        let controls = views![
            name.view(),
            row(views![class.view(), levels.view(), hp.view()]),
            row(views![size.view(), speed.view()]),
            scores.view(),
            add,
        ];
        form.view("stack typing", controls)
    })
}
