//! What was read, in lines for people. Derived figures come from our own rules.

use super::{Reading, changes};
use crate::rules::common::prelude::*;
use crate::rules::d20::character::total::Total;
use crate::rules::shadowdark::character::stat::Stat;
use crate::rules::shadowdark::settings::Settings;
use crate::rules::{d20, shadowdark};
use crate::table::{Import, Prep, Preview, Table, Traveller};

const LINES_SHOWN: usize = 60;

type Lines = Vec<(String, String)>;

pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn character_lines(traveller: &Traveller) -> Lines {
    let lines = match traveller {
        Traveller::Shadowdark(newcomer) => {
            let it = &newcomer.sheet;
            let settings = Settings::default();
            let talent = |it: &shadowdark::character::boost::Talent| {
                it.boost.as_ref().map_or(it.name.to_string(), |boost| format!("{} ({boost})", it.name))
            };
            let slots = format!("{} of {} slots", it.slots_used(&settings), it.capacity(&settings));
            vec![
                (
                    it.name.as_str(),
                    format!(
                        "{} {} · {} HP · AC {} · {slots} · {}",
                        it.kin(),
                        it.calling(),
                        it.max_hp,
                        it.ac(),
                        it.gear.coins
                    ),
                ),
                ("Stats", joined(Stat::ALL.iter().map(|stat| format!("{stat} {}", it.score(*stat))))),
                ("Gear", joined(it.gear.items.iter().map(|item| item.label()))),
                ("Talents", joined(it.talents.iter().map(talent))),
                ("Spells", joined(it.spells.iter().map(|spell| &spell.name))),
            ]
        }
        Traveller::D20(it) => vec![
            (it.name.as_str(), format!("{} · {} HP · AC {}", levels(it), it.max_hp, it.total(Total::Ac))),
            ("Gear", joined(it.items.iter().map(|item| &item.name))),
            ("Spells", joined(it.spells.iter().map(|spell| &spell.name))),
        ],
    };
    lines.into_iter().filter(|(_, detail)| !detail.is_empty()).map(|(name, detail)| (name.into(), detail)).collect()
}

fn levels(sheet: &d20::character::creature::Creature) -> String {
    joined(sheet.levels.iter().map(|(class, levels)| format!("{class} {levels}")))
}

fn prep_lines(Prep { charts, shadowdark, d20 }: &Prep) -> Lines {
    let rows = charts.iter().filter(|_| charts.len() == 1).flat_map(|chart| chart.rows.rows());
    let armor = |block: &d20::combat::roster::StatBlock| {
        block.totals.get(&Total::Ac).map_or(String::new(), |ac| format!("AC {ac} · "))
    };
    (shadowdark.bestiary.iter().map(|it| (it.name.to_string(), it.summary())))
        .chain(d20.iter().map(|it| (it.name.to_string(), armor(it) + &it.summary())))
        .chain(shadowdark.spells.iter().map(|it| (it.name.to_string(), it.summary())))
        .chain(shadowdark.sites.iter().map(|(it, _)| (it.name.to_string(), "A site".into())))
        .chain(charts.iter().map(|it| (it.name.to_string(), it.summary())))
        .chain(rows.map(|row| (row.range(), row.text.clone())))
        .collect()
}

impl Reading {
    /// Each thing that was read, and a line about it.
    pub fn lines(&self) -> Lines {
        match &self.import {
            Import::Character(traveller) => character_lines(traveller),
            Import::Prep(prep) => prep_lines(prep),
        }
    }

    pub fn preview(mut self, table: &Table, viewer: Viewer) -> Preview {
        let mut lines = self.lines();
        if lines.len() > LINES_SHOWN {
            let more = lines.split_off(LINES_SHOWN).len();
            lines.push((format!("And {more} more"), String::new()));
        }
        let changes;
        let (name, choices) = match &mut self.import {
            Import::Character(traveller) => {
                let name = traveller.name().clone();
                let known = table.namesakes(viewer, &name).pop().filter(|_| !self.unnamed);
                changes = known.and_then(|who| changes::of_character(&table.game, who, traveller, viewer));
                let add = if known.is_some() { "Add as another character" } else { "Add character" };
                let choices =
                    known.map(|who| (format!("Update {name}"), Some(who))).into_iter().chain([(add.into(), None)]);
                (Some(if self.unnamed { String::new() } else { name.to_string() }), choices.collect())
            }
            Import::Prep(prep) => {
                let prepared = table.game.prepared();
                self.warnings.extend(replaced(prep, &prepared));
                changes = changes::of_prep(&prepared, prep);
                let is_a_chart = prep.names().iter().map(|(_, names)| names.len()).sum::<usize>() == 1;
                let name = prep.charts.first().filter(|_| is_a_chart).map(|chart| chart.name.to_string());
                (name, vec![(format!("Add {}", prep.summary()), None)])
            }
        };
        Preview { format: self.format.into(), lines, warnings: self.warnings, name, choices, changes }
    }
}

fn replaced(new: &Prep, old: &Prep) -> Option<String> {
    let both = new.names().into_iter().zip(old.names()).flat_map(|((_, new), (_, old))| {
        let old: std::collections::HashSet<String> = old.into_iter().map(Name::key).collect();
        new.into_iter().filter(move |name| old.contains(&name.key()))
    });
    let both: Vec<&Name> = both.collect();
    let more = (both.len() > 5).then(|| format!("{} more", both.len() - 5));
    (!both.is_empty()).then(|| {
        format!(
            "It replaces what this table has of the same name: {}.",
            listed(both.iter().take(5).map(ToString::to_string).chain(more))
        )
    })
}
