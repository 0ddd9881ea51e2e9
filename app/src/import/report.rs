//! What was read, for the Import box and for `emberclock inspect`. Derived figures come from our own rules.

use super::Reading;
use crate::rules::common::library::NamedChart;
use crate::rules::common::prelude::*;
use crate::rules::d20::{self, total::Total};
use crate::rules::shadowdark::{self, settings::Settings, stat::Stat};
use crate::table::{Delivery, Prep, Preview, Table, Traveller};
use serde_json::{Value, json};

const LINES_SHOWN: usize = 60;

type Lines = Vec<(String, String)>;

fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn character_lines(traveller: &Traveller) -> Lines {
    let lines = match traveller {
        Traveller::Shadowdark(newcomer) => {
            let (it, settings) = (&newcomer.sheet, Settings::default());
            let talent = |it: &shadowdark::boost::Talent| {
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

fn levels(sheet: &d20::creature::Creature) -> String {
    joined(sheet.levels.iter().map(|(class, levels)| format!("{class} {levels}")))
}

fn prep_lines(Prep { charts, shadowdark, d20 }: &Prep) -> Lines {
    let rows = charts.iter().filter(|_| charts.len() == 1).flat_map(|chart| chart.rows.rows());
    let armor =
        |block: &d20::roster::StatBlock| block.totals.get(&Total::Ac).map_or(String::new(), |ac| format!("AC {ac} · "));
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
        match &self.delivery {
            Delivery::Character(traveller) => character_lines(traveller),
            Delivery::Prep(prep) => prep_lines(prep),
        }
    }

    /// Keeps what `table` can use, under the `name` that was typed for a character or a lone chart.
    pub fn for_table(mut self, table: &Table, name: Option<Name>) -> Result<Reading, Refusal> {
        let rules = table.game.rules();
        match &mut self.delivery {
            Delivery::Character(traveller) if traveller.rules() != rules => {
                return Err(rules.refuses(&format!("a {} character", traveller.rules())));
            }
            Delivery::Character(traveller) => name.into_iter().for_each(|name| *traveller.name() = name),
            Delivery::Prep(prep) => {
                let unusable = prep.narrow_to(rules).summary();
                match (unusable.is_empty(), prep.summary().is_empty()) {
                    (true, true) => {
                        return Err(Refusal::new("That table has no bestiary entries, charts, spells or sites."));
                    }
                    (false, true) => return Err(rules.refuses(&format!("for another rule set ({unusable})"))),
                    (false, false) => self.warnings.push(format!("Left out, as this table plays {rules}: {unusable}.")),
                    (true, false) => {}
                }
                if let ([chart], Some(name)) = (prep.charts.as_mut_slice(), name) {
                    chart.name = name;
                }
            }
        }
        Ok(self)
    }

    pub fn preview(mut self, table: &Table, viewer: Viewer) -> Preview {
        let mut lines = self.lines();
        if lines.len() > LINES_SHOWN {
            let more = lines.split_off(LINES_SHOWN).len();
            lines.push((format!("And {more} more"), String::new()));
        }
        let (name, choices) = match &mut self.delivery {
            Delivery::Character(traveller) => {
                let name = traveller.name().clone();
                let known = table.namesakes(viewer, &name).pop().filter(|_| !self.unnamed);
                let add = if known.is_some() { "Add as another character" } else { "Add character" };
                let choices =
                    known.map(|who| (format!("Update {name}"), Some(who))).into_iter().chain([(add.into(), None)]);
                (Some(if self.unnamed { String::new() } else { name.to_string() }), choices.collect())
            }
            Delivery::Prep(prep) => {
                self.warnings.extend(replaced(prep, &table.game.prepared()));
                let is_a_chart = prep.names().iter().map(|(_, names)| names.len()).sum::<usize>() == 1;
                let name = prep.charts.first().filter(|_| is_a_chart).map(|chart| chart.name.to_string());
                (name, vec![(format!("Add {}", prep.summary()), None)])
            }
        };
        Preview { format: self.format.into(), lines, warnings: self.warnings, name, choices }
    }

    /// Its fields are public: `docs/files.md` lists them.
    pub fn json(&self) -> Value {
        let mut report = match &self.delivery {
            Delivery::Character(traveller) => character_json(traveller),
            Delivery::Prep(prep) => prep_json(prep, self.format == super::TABLE),
        };
        (report["format"], report["warnings"]) = (json!(self.format), json!(self.warnings));
        if self.unnamed {
            report["name"] = json!("");
        }
        report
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

fn by_stat(each: impl Fn(usize) -> Value) -> Value {
    Stat::ALL.iter().map(|stat| (stat.name(), each(*stat as usize))).collect()
}

fn character_json(traveller: &Traveller) -> Value {
    match traveller {
        Traveller::Shadowdark(newcomer) => {
            let (it, settings) = (&newcomer.sheet, Settings::default());
            json!({
                "kind": "character", "name": it.name, "ancestry": it.kin(),
                "class": it.class.as_ref().map_or("Level 0", |class| class.name()), "level": it.level,
                "stats": by_stat(|at| json!(it.score(Stat::ALL[at]))), "max_hp": it.max_hp, "ac": it.ac(),
                "slots_used": it.slots_used(&settings), "slots_total": it.capacity(&settings), "coins": it.gear.coins,
                "spells": Vec::from_iter(it.spells.iter().map(|spell| &spell.name)),
            })
        }
        Traveller::D20(it) => json!({
            "kind": "character", "name": it.name, "class": joined(it.levels.keys()), "level": it.levels.values().sum::<i32>(),
            "stats": by_stat(|at| json!(it.score(d20::ability::Ability::ALL[at]))), "max_hp": it.max_hp, "ac": it.total(Total::Ac),
            "spells": Vec::from_iter(it.spells.iter().map(|spell| &spell.name)),
        }),
    }
}

fn shadowdark_json(block: &shadowdark::stat_block::StatBlock) -> Value {
    let attack = |it: &shadowdark::stat_block::ListedAttack| {
        let count = it
            .count
            .as_ref()
            .map_or(json!(1), |count| if count.dice.is_empty() { json!(count.flat) } else { json!(count) });
        json!({ "name": it.name, "count": count, "bonus": it.bonus, "damage": it.damage, "rider": it.rider })
    };
    json!({
        "name": block.name, "ac": block.ac, "hp": block.hp, "attacks": Vec::from_iter(block.attacks.0.iter().map(attack)),
        "modifiers": by_stat(|at| json!(block.modifiers[at])), "notes": block.notes,
    })
}

fn d20_json(block: &d20::roster::StatBlock) -> Value {
    let attack = |item: &d20::item::Item| {
        let it = item.weapon()?;
        let damage = Some(&it.damage).filter(|damage| **damage != Expr::flat(0));
        let extra = it.extra.as_ref().map(|(dice, energy)| match energy {
            Some(energy) => format!("{dice} {}", energy.name()),
            None => dice.to_string(),
        });
        let riders: Vec<String> =
            extra.into_iter().chain(it.rider.as_ref().map(|rider| rider.what().to_string())).collect();
        let rider = (!riders.is_empty()).then(|| riders.join(" plus "));
        Some(json!({ "name": item.name, "count": item.count, "bonus": it.listed, "damage": damage, "rider": rider }))
    };
    json!({
        "name": block.name, "ac": block.totals.get(&Total::Ac), "hp": block.hp,
        "attacks": Vec::from_iter(block.attacks.0.iter().filter_map(attack)),
        "totals": block.totals, "stats": by_stat(|at| json!(block.scores[at])), "notes": block.notes,
    })
}

fn prep_json(Prep { charts, shadowdark, d20 }: &Prep, is_a_table: bool) -> Value {
    let chart = |it: &NamedChart| json!({ "name": it.name, "dice": it.formula().ok(), "rows": it.rows.rows() });
    let creatures = Vec::from_iter(shadowdark.bestiary.iter().map(shadowdark_json).chain(d20.iter().map(d20_json)));
    let sites = Vec::from_iter(shadowdark.sites.iter().map(|(site, _)| &site.name));
    match charts.split_first() {
        _ if is_a_table => {
            json!({ "kind": "table", "creatures": creatures, "spells": shadowdark.spells, "sites": sites, "charts": Vec::from_iter(charts.iter().map(chart)) })
        }
        Some((first, more)) => {
            let mut report = chart(first);
            (report["kind"], report["more_charts"]) = (json!("chart"), more.iter().map(chart).collect());
            report
        }
        None if creatures.is_empty() => json!({ "kind": "spells", "spells": shadowdark.spells }),
        None => json!({ "kind": "creatures", "creatures": creatures }),
    }
}
