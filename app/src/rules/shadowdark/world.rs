use super::crawl::Crawl;
use super::fight::Fight;
use super::light::Lights;
use super::luck::Luck;
use super::magic::SpellId;
use super::pile::Pile;
use super::prelude::*;
use super::site::{Site, SiteId};
use super::spell_list::ListedSpell;
use super::stat_block::{BeastId, StatBlock};
use super::{light, luck, magic, morale, overload, step};
use crate::rules::common::article::Anchor;
use crate::rules::common::chart::Chart;
use crate::rules::common::library::Library;
use crate::rules::common::part::{Part, parts};
use crate::rules::common::play::World;
use crate::rules::common::shelf::Shelf;
use crate::rules::common::turns::Turns;

/// Everything on a Shadowdark table that undo can put back.
#[derive(Debug, Clone, PartialEq)]
pub struct Shadowdark {
    pub settings: Part<Settings>,
    pub crawl: Part<Crawl>,
    pub lights: Part<Lights>,
    pub turns: Part<Turns>,
    pub fight: Part<Fight>,
    pub creatures: Shelf<CreatureId, Creature>,
    /// Apart from the creatures, so that a token given after a roll can still reroll it.
    pub luck: Shelf<CreatureId, Luck>,
    pub ground: Part<Pile>,
    pub stash: Part<Pile>,
    pub questions: Shelf<QuestionId, Question<Step>>,
    pub bestiary: Shelf<BeastId, StatBlock>,
    pub sites: Shelf<SiteId, Site>,
    pub mishaps: Part<Chart>,
    pub notes: Part<Notes>,
    pub charts: Library,
    pub spell_list: Shelf<SpellId, ListedSpell>,
}

parts!([] Shadowdark {
    settings, crawl, lights, turns, fight, creatures, luck, ground, stash, questions, bestiary, sites, mishaps, notes, charts, spell_list,
});

impl Default for Shadowdark {
    fn default() -> Shadowdark {
        Shadowdark {
            settings: Part::default(),
            crawl: Part::default(),
            lights: Part::default(),
            turns: Part::default(),
            fight: Part::default(),
            creatures: Shelf::default(),
            luck: Shelf::default(),
            ground: Part::default(),
            stash: Part::default(),
            questions: Shelf::default(),
            bestiary: Shelf::default(),
            sites: Shelf::default(),
            mishaps: magic::first_mishaps().into(),
            notes: Part::default(),
            charts: Shelf::default(),
            spell_list: Shelf::default(),
        }
    }
}

impl Shadowdark {
    pub fn creature(&self, who: CreatureId) -> Result<&Creature, Refusal> {
        self.creatures.get(who).ok_or_else(|| Refusal::gone("creature"))
    }

    pub fn creature_mut(&mut self, who: CreatureId) -> Result<&mut Creature, Refusal> {
        self.creatures.get_mut(who).ok_or_else(|| Refusal::gone("creature"))
    }

    pub fn plays(&self, rule: HouseRule) -> bool {
        self.settings.plays(rule)
    }

    /// Everyone with a seat in the order: characters and their company, absent or dead too.
    pub fn seated(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.turns.seats.iter().filter_map(|who| Some((*who, self.creatures.get(*who)?)))
    }

    /// Characters and company who are here and alive, in seat order.
    pub fn party(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.seated().filter(|(_, creature)| creature.is_in_play())
    }

    /// The party without its company.
    pub fn characters(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.party().filter(|(_, creature)| creature.npc.is_none())
    }

    pub fn foes(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.creatures.iter().filter(|(_, creature)| creature.is_foe())
    }

    /// Foes who are alive and in sight.
    pub fn facing(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.foes().filter(|(_, foe)| foe.is_in_play())
    }

    /// Changes every creature that `needs` it, and leaves the others' parts unwritten.
    pub fn change_each(&mut self, needs: impl Fn(&Creature) -> bool, change: impl Fn(&mut Creature)) {
        let ids: Vec<_> = self.creatures.iter().filter(|(_, creature)| needs(creature)).map(|(id, _)| id).collect();
        for id in ids {
            self.creatures.get_mut(id).into_iter().for_each(&change);
        }
    }
}

impl World for Shadowdark {
    type Step = Step;

    fn run(play: &mut Play, step: &Step) -> Outcome {
        step::run(play, step)
    }

    fn tidy(play: &mut Play, before: &Shadowdark) {
        light::settle(play);
        overload::keep_asking(play, before);
        morale::keep_asking(play.world, before);
    }

    fn still_allows(&self, step: &Step) -> bool {
        step::still_allowed(self, step)
    }

    fn questions(&self) -> &Shelf<QuestionId, Question<Step>> {
        &self.questions
    }

    fn questions_mut(&mut self) -> &mut Shelf<QuestionId, Question<Step>> {
        &mut self.questions
    }

    fn name_of(&self, who: CreatureId) -> Option<String> {
        self.creatures.get(who).filter(|creature| !creature.is_dead()).map(|creature| creature.name.to_string())
    }

    fn hides(&self, who: CreatureId) -> bool {
        self.creatures.get(who).is_some_and(Creature::is_hidden)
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

    fn price_of_reroll(&self, who: CreatureId, natural: Option<i32>) -> Result<Step, Refusal> {
        luck::can_reroll(self, who, natural).map(|()| Step::SpendLuck(who, luck::Use::Reroll))
    }
}
