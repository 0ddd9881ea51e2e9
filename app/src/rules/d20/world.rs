use super::effect::{self, Buff, BuffId};
use super::fight::Fight;
use super::item::Item;
use super::light::{self, Light};
use super::prelude::*;
use super::roster::{BeastId, StatBlock};
use super::time::Time;
use super::{constitution, fumble, step};
use crate::rules::common::article::Anchor;
use crate::rules::common::chart::Chart;
use crate::rules::common::library::Library;
use crate::rules::common::part::{Part, parts};
use crate::rules::common::play::World;
use crate::rules::common::shelf::Shelf;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub opportunities: Prompt,
    pub everyone_fumbles: bool,
    pub climbing_is_a_move: bool,
}

/// Everything on a Shadow d20 table that undo can put back.
#[derive(Debug, Clone, PartialEq)]
pub struct D20 {
    pub settings: Part<Settings>,
    pub time: Part<Time>,
    pub fight: Part<Fight>,
    pub lights: Part<Vec<Light>>,
    pub creatures: Shelf<CreatureId, Creature>,
    pub ground: Part<Vec<Item>>,
    pub questions: Shelf<QuestionId, Question<Step>>,
    pub buffs: Shelf<BuffId, Buff>,
    pub bestiary: Shelf<BeastId, StatBlock>,
    pub fumbles: Part<Chart>,
    pub notes: Part<Notes>,
    pub charts: Library,
}

parts!([] D20 { settings, time, fight, lights, creatures, ground, questions, buffs, bestiary, fumbles, notes, charts,
});

impl Default for D20 {
    fn default() -> D20 {
        D20 {
            settings: Settings { opportunities: Prompt::Ask, everyone_fumbles: false, climbing_is_a_move: false }
                .into(),
            time: Part::default(),
            fight: Part::default(),
            lights: Part::default(),
            creatures: Shelf::default(),
            ground: Part::default(),
            questions: Shelf::default(),
            buffs: Shelf::default(),
            bestiary: Shelf::default(),
            fumbles: fumble::first_chart().into(),
            notes: Part::default(),
            charts: Shelf::default(),
        }
    }
}

impl D20 {
    pub fn creature(&self, who: CreatureId) -> Result<&Creature, Refusal> {
        self.creatures.get(who).ok_or_else(|| Refusal::gone("creature"))
    }

    pub fn creature_mut(&mut self, who: CreatureId) -> Result<&mut Creature, Refusal> {
        self.creatures.get_mut(who).ok_or_else(|| Refusal::gone("creature"))
    }

    pub fn living(&self, who: CreatureId) -> Result<&Creature, Refusal> {
        let it = self.creature(who)?;
        require(!it.is_dead(), format!("{} is dead.", it.name)).map(|()| it)
    }
}

impl World for D20 {
    type Step = Step;

    fn run(play: &mut Play, step: &Step) -> Outcome {
        step::run(play, step)
    }

    fn tidy(play: &mut Play, before: &D20) {
        effect::expire(play);
        constitution::settle(play, before);
        light::burn_down(play);
    }

    fn still_allows(&self, step: &Step) -> bool {
        step::still_allowed(self, step)
    }

    /// An act that an attack of opportunity held up goes on without it.
    fn in_place_of(step: &Step) -> Option<Step> {
        match step {
            Step::Provoke(held) | Step::Opportunity(_, held) => Some(Step::Provoke(held.clone())),
            Step::Hit(hit) => hit.strike.after.as_deref().cloned(),
            _ => None,
        }
    }

    fn due(&self) -> Option<Step> {
        constitution::strain_due(self)
    }

    fn questions(&self) -> &Shelf<QuestionId, Question<Step>> {
        &self.questions
    }

    fn questions_mut(&mut self) -> &mut Shelf<QuestionId, Question<Step>> {
        &mut self.questions
    }

    /// The dead keep their names, so that a question to one falls to its default and whatever it held up goes on.
    fn name_of(&self, who: CreatureId) -> Option<String> {
        self.creatures.get(who).map(|it| it.name.to_string())
    }

    fn hides(&self, who: CreatureId) -> bool {
        self.creatures.get(who).is_some_and(|it| it.hidden)
    }

    fn charts(&self) -> &Library {
        &self.charts
    }

    fn charts_mut(&mut self) -> &mut Library {
        &mut self.charts
    }

    fn rule_of(step: &Step) -> Option<Anchor> {
        Topic::of(step).map(Anchor::from)
    }

    fn price_of_reroll(&self, _: CreatureId, _: Option<i32>) -> Result<Step, Refusal> {
        Err(Refusal::new("Shadow d20 has no luck tokens."))
    }
}
