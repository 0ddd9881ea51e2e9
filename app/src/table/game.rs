//! The one seam between the table and the rule sets.

use super::Command;
use crate::rules::common::engine::{Engine, Played};
use crate::rules::common::part::{PartKey, Parts, Stored, Unreadable};
use crate::rules::common::play::{Context, Seating};
use crate::rules::common::prelude::*;
use crate::rules::common::question::QuestionView;
use crate::rules::common::roll::Manner;
use crate::rules::common::time::PlayTime;
use crate::rules::common::words::named;
use crate::rules::shadowdark::view::{GmView, PrepView, Private, Scene, Sheet};
use crate::rules::shadowdark::{self, Shadowdark, Step};
use serde_json::{Value, json};

named!(
    /// Its name is what the database stores.
    RuleSet, "a rule set" { Shadowdark = "Shadowdark" }
);

#[derive(Debug, Clone, PartialEq)]
pub enum Game {
    Shadowdark(Engine<Shadowdark>),
}

/// Runs `$body` on the engine, whichever rule set it plays.
macro_rules! on_engine {
    ($game:expr, $engine:ident => $body:expr) => {
        match $game {
            Game::Shadowdark($engine) => $body,
        }
    };
}

impl Game {
    pub(super) fn new(rules: RuleSet) -> Game {
        match rules {
            RuleSet::Shadowdark => Game::Shadowdark(Engine::new(Shadowdark::default())),
        }
    }

    pub fn rules(&self) -> RuleSet {
        match self {
            Game::Shadowdark(_) => RuleSet::Shadowdark,
        }
    }

    pub(super) fn play(&mut self, context: &mut Context, command: &Command, manner: Manner) -> Result<Played, Refusal> {
        match (self, command) {
            (game, Command::Reply(reply)) => on_engine!(game, engine => engine.pass(context).reply(reply, manner.edge)),
            (Game::Shadowdark(engine), Command::Shadowdark(command)) => {
                shadowdark::permit(&engine.world, context.seating, context.sender, command)?;
                engine.pass(context).start(Step::Do(command.clone()), manner)
            }
            _ => Err(Refusal::new("That belongs to another rule set.")),
        }
    }

    pub(super) fn start_session(&mut self, context: &mut Context) -> Result<Played, Refusal> {
        match self {
            Game::Shadowdark(engine) => engine.pass(context).start(Step::StartSession, Manner::default()),
        }
    }

    pub(super) fn tidy(&mut self, context: &mut Context) -> Played {
        on_engine!(self, engine => engine.pass(context).tidy())
    }

    pub(super) fn next_deadline(&self) -> Option<PlayTime> {
        on_engine!(self, engine => engine.world.next_deadline())
    }

    /// Whether a player may run this creature. `None` if there is no such creature.
    pub(super) fn is_playable(&self, who: CreatureId) -> Option<bool> {
        on_engine!(self, engine => engine.world.creatures.get(who).map(|creature| !creature.is_foe()))
    }

    pub(super) fn questions_for(&self, seating: &Seating, viewer: Viewer) -> Vec<QuestionView> {
        on_engine!(self, engine => engine.questions_for(seating, viewer))
    }

    pub(super) fn reroll_offers(&self, seating: &Seating, viewer: Viewer) -> Vec<(EntryId, Offer)> {
        on_engine!(self, engine => engine.reroll_offers(seating, viewer))
    }

    pub(super) fn scene(&self, for_gm: bool) -> Value {
        match self {
            Game::Shadowdark(engine) => json!(Scene::of(&engine.world, for_gm)),
        }
    }

    pub(super) fn sheets(&self) -> Value {
        match self {
            Game::Shadowdark(engine) => json!(Sheet::of_the_party(&engine.world)),
        }
    }

    pub(super) fn private(&self, seating: &Seating, viewer: Viewer) -> Value {
        match self {
            Game::Shadowdark(engine) => json!(Private::all_for(&engine.world, seating, viewer)),
        }
    }

    pub(super) fn behind_the_screen(&self) -> Value {
        match self {
            Game::Shadowdark(engine) => json!(GmView::of(&engine.world)),
        }
    }

    pub(super) fn prep(&self) -> Value {
        match self {
            Game::Shadowdark(engine) => json!(PrepView::of(&engine.world)),
        }
    }

    pub(super) fn has_same_prep(&self, before: &Game) -> bool {
        match (self, before) {
            (Game::Shadowdark(now), Game::Shadowdark(then)) => PrepView::is_unchanged(&now.world, &then.world),
        }
    }
}

impl Parts for Game {
    fn changed(&self, before: Option<&Game>) -> Vec<PartKey> {
        match (self, before) {
            (Game::Shadowdark(engine), Some(Game::Shadowdark(before))) => engine.changed(Some(before)),
            (game, None) => on_engine!(game, engine => engine.changed(None)),
        }
    }

    fn read(&self, key: &PartKey) -> Option<Stored> {
        on_engine!(self, engine => engine.read(key))
    }

    fn write(&mut self, key: &PartKey, value: Option<&Stored>) -> Result<(), Unreadable> {
        on_engine!(self, engine => engine.write(key, value))
    }
}
