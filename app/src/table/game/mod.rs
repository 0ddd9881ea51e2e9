//! The one seam between the table and the rule sets.

mod exchange;

use super::Command;
use super::screens::{Drawn, Json};
use crate::rules::common::article::Chapter;
use crate::rules::common::chart::Chart;
use crate::rules::common::engine::{Engine, Played};
use crate::rules::common::hit::Hit;
use crate::rules::common::library::{self, Library};
use crate::rules::common::listing::{List, Page, Query};
use crate::rules::common::part::{PartKey, Parts, Stored, Unreadable};
use crate::rules::common::play::{Context, Seating, World};
use crate::rules::common::prelude::*;
use crate::rules::common::question::QuestionView;
use crate::rules::common::roll::Manner;
use crate::rules::common::time::PlayTime;
use crate::rules::common::words::named;
use crate::rules::d20::{self, D20};
use crate::rules::shadowdark::encounter::Brought;
use crate::rules::shadowdark::{self, Shadowdark, Step};

named!(
    /// Its name is what the database stores.
    RuleSet, "a rule set" { Shadowdark = "Shadowdark", D20 = "Shadow d20" }
);

#[derive(Debug, Clone, PartialEq)]
pub enum Game {
    Shadowdark(Engine<Shadowdark>),
    D20(Engine<D20>),
}

/// Runs `$body` on the engine, whichever rule set it plays. `$view` is that rule set's module of views.
macro_rules! on_engine {
    ($game:expr, $engine:ident $(, $view:ident)? => $body:expr) => {
        match $game {
            Game::Shadowdark($engine) => {
                $(use shadowdark::view as $view;)?
                $body
            }
            Game::D20($engine) => {
                $(use d20::view as $view;)?
                $body
            }
        }
    };
}

use on_engine;

impl Game {
    pub fn new(rules: RuleSet) -> Game {
        match rules {
            RuleSet::Shadowdark => Game::Shadowdark(Engine::new(Shadowdark::default())),
            RuleSet::D20 => Game::D20(Engine::new(D20::default())),
        }
    }

    pub fn rules(&self) -> RuleSet {
        match self {
            Game::Shadowdark(_) => RuleSet::Shadowdark,
            Game::D20(_) => RuleSet::D20,
        }
    }

    pub(super) fn play(&mut self, context: &mut Context, command: &Command, manner: Manner) -> Result<Played, Refusal> {
        match (self, command) {
            (game, Command::Reply(reply)) => on_engine!(game, engine => engine.pass(context).reply(reply, manner.edge)),
            (game, Command::Chart(act)) => {
                on_engine!(game, engine => engine.pass(context).at_once(|play| { play.manner.secrecy = manner.secrecy; library::handle(play, act) }))
            }
            (Game::Shadowdark(engine), Command::Shadowdark(command)) => {
                shadowdark::permit(&engine.world, context.seating, context.sender, command)?;
                engine.pass(context).start(Step::Do(command.clone()), manner)
            }
            (Game::D20(engine), Command::D20(command)) => {
                d20::permit(&engine.world, context.seating, context.sender, command)?;
                engine.pass(context).start(d20::Step::Do(command.clone()), manner)
            }
            _ => Err(another_rule_set()),
        }
    }

    pub(super) fn start_session(&mut self, context: &mut Context) -> Result<Played, Refusal> {
        match self {
            Game::Shadowdark(engine) => engine.pass(context).start(Step::StartSession, Manner::default()),
            Game::D20(_) => Ok(Played::default()),
        }
    }

    pub(super) fn tidy(&mut self, context: &mut Context) -> Played {
        on_engine!(self, engine => engine.pass(context).tidy())
    }

    pub(super) fn next_deadline(&self) -> Option<PlayTime> {
        match self {
            Game::Shadowdark(engine) => engine.world.next_deadline(),
            // Its lights burn in game time.
            Game::D20(_) => None,
        }
    }

    /// Whether a player may run this creature. `None` if there is no such creature.
    pub(super) fn is_playable(&self, who: CreatureId) -> Option<bool> {
        on_engine!(self, engine => engine.world.creatures.get(who).map(|creature| !creature.is_foe()))
    }

    pub(super) fn name_of(&self, who: CreatureId) -> Option<String> {
        on_engine!(self, engine => engine.world.name_of(who))
    }

    pub(super) fn questions_for(&self, seating: &Seating, viewer: Viewer) -> Vec<QuestionView> {
        on_engine!(self, engine => engine.questions_for(seating, viewer))
    }

    pub(super) fn reroll_offers(&self, seating: &Seating, viewer: Viewer) -> Vec<(EntryId, Offer)> {
        on_engine!(self, engine => engine.reroll_offers(seating, viewer))
    }

    pub(super) fn scene(&self, for_gm: bool) -> Json {
        on_engine!(self, engine, view => Json::of(&view::Scene::of(&engine.world, for_gm)))
    }

    /// Those whose sheets everyone may see.
    pub(super) fn party(&self) -> Vec<CreatureId> {
        on_engine!(self, engine, view => view::Sheet::party(&engine.world))
    }

    pub(super) fn foes(&self) -> Vec<CreatureId> {
        on_engine!(self, engine => engine.world.creatures.iter().filter(|(_, it)| it.is_foe()).map(|(id, _)| id).collect())
    }

    pub(super) fn sheet(&self, who: CreatureId) -> Option<Drawn> {
        on_engine!(self, engine, view => {
            let sheet = view::Sheet::of(&engine.world, who, engine.world.creatures.get(who)?);
            Some(Drawn { whole: Json::of(&sheet), abridged: Json::of(&sheet.abridged()) })
        })
    }

    pub(super) fn outdated_sheets(&self, before: &Game) -> Vec<CreatureId> {
        match (self, before) {
            (Game::Shadowdark(now), Game::Shadowdark(then)) => {
                shadowdark::view::Sheet::outdated(&now.world, &then.world)
            }
            (Game::D20(now), Game::D20(then)) => d20::view::Sheet::outdated(&now.world, &then.world),
            _ => on_engine!(before, engine => engine.world.creatures.ids()),
        }
    }

    /// A sheet of one of the party, whole.
    pub fn party_sheet(&self, who: CreatureId) -> Option<serde_json::Value> {
        self.party().contains(&who).then_some(())?;
        on_engine!(self, engine, view => serde_json::to_value(view::Sheet::of(&engine.world, who, engine.world.creatures.get(who)?)).ok())
    }

    pub(super) fn private(&self, seating: &Seating, viewer: Viewer) -> Json {
        on_engine!(self, engine, view => Json::of(&view::Private::all_for(&engine.world, seating, viewer)))
    }

    pub(super) fn behind_the_screen(&self) -> Json {
        on_engine!(self, engine, view => Json::of(&view::GmView::of(&engine.world)))
    }

    pub(super) fn prep(&self) -> Json {
        on_engine!(self, engine, view => Json::of(&view::PrepView::of(&engine.world)))
    }

    pub(super) fn creatures(&self) -> usize {
        on_engine!(self, engine => engine.world.creatures.count())
    }

    pub fn charts(&self) -> &Library {
        on_engine!(self, engine => &engine.world.charts)
    }

    pub fn page(&self, list: List, query: &Query) -> Page {
        on_engine!(self, engine, view => view::page(&engine.world, list, query))
    }

    pub fn entry(&self, list: List, id: u64) -> Option<serde_json::Value> {
        on_engine!(self, engine, view => view::entry(&engine.world, list, id))
    }

    /// What each row of a site's chart would bring to a fight.
    pub fn foresee(&self, chart: &Chart) -> Vec<Brought> {
        match self {
            Game::Shadowdark(engine) => shadowdark::encounter::foresee(&engine.world, chart),
            Game::D20(_) => Vec::new(),
        }
    }

    pub fn reference(&self) -> Vec<Chapter> {
        match self {
            Game::Shadowdark(engine) => shadowdark::reference::chapters(&engine.world),
            Game::D20(engine) => d20::reference::chapters(&engine.world),
        }
    }

    pub(super) fn hits(&self, seating: &Seating, viewer: Viewer) -> Vec<Hit> {
        on_engine!(self, engine, view => view::hits(&engine.world, seating, viewer))
    }

    pub(super) fn spell_hits(&self, viewer: Viewer, learner: Option<CreatureId>) -> Vec<Hit> {
        match self {
            Game::Shadowdark(engine) => shadowdark::view::spell_hits(&engine.world, viewer, learner),
            // Its casters prepare spells on their own sheets.
            Game::D20(_) => Vec::new(),
        }
    }

    pub(super) fn turn_order_part(&self) -> &'static str {
        match self {
            Game::Shadowdark(_) => "turns",
            Game::D20(_) => "fight",
        }
    }

    pub(super) fn prepared_parts(&self) -> &'static [&'static str] {
        on_engine!(self, _engine, view => view::PrepView::PARTS)
    }
}

impl RuleSet {
    pub(super) fn sample_name(self) -> Name {
        Name::of(if self == RuleSet::D20 { d20::sample::NAME } else { shadowdark::sample::NAME })
    }

    /// Sets the sample table up. `send` obeys a command as the GM's, and gives the game after it.
    pub(super) fn furnish(self, mut send: impl FnMut(Command) -> Result<Game, Refusal>) -> Result<(), Refusal> {
        match self {
            RuleSet::Shadowdark => shadowdark::sample::furnish(|command| match send(Command::Shadowdark(command))? {
                Game::Shadowdark(engine) => Ok(engine.world),
                _ => Err(another_rule_set()),
            }),
            RuleSet::D20 => d20::sample::furnish(|command| match send(Command::D20(command))? {
                Game::D20(engine) => Ok(engine.world),
                _ => Err(another_rule_set()),
            }),
        }
    }
}

fn another_rule_set() -> Refusal {
    Refusal::new("That belongs to another rule set.")
}

impl Parts for Game {
    fn changed(&self, before: Option<&Game>) -> Vec<PartKey> {
        match (self, before) {
            (Game::Shadowdark(engine), Some(Game::Shadowdark(before))) => engine.changed(Some(before)),
            (Game::D20(engine), Some(Game::D20(before))) => engine.changed(Some(before)),
            (game, _) => on_engine!(game, engine => engine.changed(None)),
        }
    }

    fn read(&self, key: &PartKey) -> Option<Stored> {
        on_engine!(self, engine => engine.read(key))
    }

    fn write(&mut self, key: &PartKey, value: Option<&Stored>) -> Result<(), Unreadable> {
        on_engine!(self, engine => engine.write(key, value))
    }
}
