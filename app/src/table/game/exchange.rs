//! What comes into a game from outside, and what is taken away from it.

use super::{Game, RuleSet, on_engine};
use crate::rules::common::article::Paper;
use crate::rules::common::chart::Chart;
use crate::rules::common::engine::Played;
use crate::rules::common::library::{self, NamedChart};
use crate::rules::common::play::{Context, Play, World};
use crate::rules::common::prelude::*;
use crate::rules::common::update::Additions;
use crate::rules::{d20, shadowdark};
use crate::table::{Prep, Traveller};

fn shelve<W: World>(play: &mut Play<W>, prep: &Prep, additions: Additions) -> Outcome {
    prep.charts.iter().try_for_each(|chart| library::shelve(play, chart, additions))?;
    play.log(Record::new(format!("Imported: {}", prep.summary())).to(Audience::GmOnly));
    Ok(())
}

impl RuleSet {
    pub fn refuses(self, what: &str) -> Refusal {
        Refusal::new(format!("That is {what}, and this table plays {self}."))
    }
}

impl Traveller {
    pub fn rules(&self) -> RuleSet {
        match self {
            Traveller::Shadowdark(_) => RuleSet::Shadowdark,
            Traveller::D20(_) => RuleSet::D20,
        }
    }
}

impl Prep {
    /// Takes out what a table of `rules` can't use, and gives that.
    pub fn narrow_to(&mut self, rules: RuleSet) -> Prep {
        match rules {
            RuleSet::Shadowdark => Prep { d20: std::mem::take(&mut self.d20), ..Prep::default() },
            RuleSet::D20 => Prep { shadowdark: std::mem::take(&mut self.shadowdark), ..Prep::default() },
        }
    }
}

impl Game {
    pub(in crate::table) fn welcome(
        &mut self,
        context: &mut Context,
        traveller: &Traveller,
        replacing: Option<CreatureId>,
        additions: Additions,
    ) -> Result<Played, Refusal> {
        match (self, traveller) {
            (Game::Shadowdark(engine), Traveller::Shadowdark(newcomer)) => {
                engine.pass(context).at_once(|play| shadowdark::delivery::welcome(play, newcomer, replacing, additions))
            }
            (Game::D20(engine), Traveller::D20(sheet)) => {
                engine.pass(context).at_once(|play| d20::delivery::welcome(play, sheet, replacing, additions))
            }
            (game, _) => Err(game.rules().refuses(&format!("a {} character", traveller.rules()))),
        }
    }

    pub(in crate::table) fn stock(
        &mut self,
        context: &mut Context,
        prep: &Prep,
        additions: Additions,
    ) -> Result<Played, Refusal> {
        match self {
            Game::Shadowdark(engine) => engine.pass(context).at_once(|play| {
                shadowdark::delivery::stock(play, &prep.shadowdark, additions)
                    .and_then(|()| shelve(play, prep, additions))
            }),
            Game::D20(engine) => engine.pass(context).at_once(|play| {
                d20::delivery::stock(play, &prep.d20, additions).and_then(|()| shelve(play, prep, additions))
            }),
        }
    }

    pub(in crate::table) fn namesakes(&self, name: &Name) -> Vec<CreatureId> {
        on_engine!(self, engine => engine.world.namesakes(name))
    }

    /// All that another table could use. A rule's own chart comes along once the GM has rewritten it.
    pub fn prepared(&self) -> Prep {
        let own_chart = |game: &Game| -> (&str, Chart) {
            match game {
                Game::Shadowdark(engine) => ("Mishaps", (*engine.world.mishaps).clone()),
                Game::D20(engine) => ("Fumbles", (*engine.world.fumbles).clone()),
            }
        };
        let mut charts: Vec<_> = self.charts().iter().map(|(_, chart)| chart.clone()).collect();
        let (name, rows) = own_chart(self);
        if rows.rows().len() > 1
            && rows != own_chart(&Game::new(self.rules())).1
            && library::named(self.charts(), name).is_none()
        {
            charts.push(NamedChart::new(Name::of(name), None, rows));
        }
        match self {
            Game::Shadowdark(engine) => Prep { charts, shadowdark: engine.world.prep(), d20: Vec::new() },
            Game::D20(engine) => Prep {
                charts,
                d20: engine.world.bestiary.iter().map(|(_, it)| it.clone()).collect(),
                ..Prep::default()
            },
        }
    }

    pub fn departing(&self, who: CreatureId) -> Option<Traveller> {
        match self {
            Game::Shadowdark(engine) => engine.world.departing(who).map(|it| Traveller::Shadowdark(Box::new(it))),
            Game::D20(engine) => engine.world.departing(who).map(|it| Traveller::D20(Box::new(it))),
        }
    }

    /// What the character `who` would be once `sender` had updated it from `file`.
    pub fn updated(
        &self,
        who: CreatureId,
        file: &Traveller,
        additions: Additions,
        sender: Viewer,
    ) -> Option<Traveller> {
        match (self, file) {
            (Game::Shadowdark(engine), Traveller::Shadowdark(file)) => {
                let sheet = file.onto(engine.world.creatures.get(who)?, additions, sender).ok()?;
                Some(Traveller::Shadowdark(Box::new(shadowdark::delivery::Newcomer { sheet, ..*file.clone() })))
            }
            (Game::D20(engine), Traveller::D20(file)) => {
                Some(Traveller::D20(Box::new(engine.world.creatures.get(who)?.updated(file, additions).ok()?)))
            }
            _ => None,
        }
    }

    pub fn paper(&self, who: CreatureId, with_notes: bool) -> Option<Paper> {
        on_engine!(self, engine, view => view::paper(&engine.world, who, with_notes))
    }

    pub(in crate::table) fn check(&self) -> Result<(), Refusal> {
        on_engine!(self, engine => engine.world.creatures.iter().try_for_each(|(_, it)| it.check()))
    }
}
