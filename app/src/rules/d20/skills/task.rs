//! What can be tried with a skill, and the short form that sets its DC. Each skill's own file has its figures.

use super::{
    appraise, balance, bluff, climb, disguise, escape_artist, heal, intimidate, jump, knowledge, listen,
    sleight_of_hand, standing_up, swim, tumble,
};
use crate::rules::d20::character::ability::Points;
use crate::rules::d20::prelude::*;

named!(Task, "a task" {
    Appraise = "Appraise", Balance = "Balance", FastMove = "Balance: fast move", Bluff = "Bluff", Climb = "Climb",
    Disguise = "Disguise", Escape = "Escape Artist", EscapeRopes = "Escape Artist: ropes", Stabilise = "Heal: stabilise",
    Intimidate = "Intimidate", LongJump = "Long jump", HighJump = "High jump", HopUp = "Hop up", JumpUp = "Jump up from prone",
    FenceJump = "Fence jump", JumpDown = "Jump down", Knowledge = "Knowledge", Listen = "Listen", Palm = "Sleight of Hand: palm",
    Lift = "Sleight of Hand: lift", Swim = "Swim", TumbleFall = "Tumble a fall", TumblePast = "Tumble past foes",
    KipUp = "Kip up", KipUpDefensive = "Kip up, defensive",
});

/// One question on a task's form. Its answer is a number: the row picked, the figure typed, or 1 for yes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Circumstance {
    /// Rows, each with its DC or modifier.
    Pick(&'static str, &'static [(&'static str, i32)]),
    /// With the figure to start from.
    Figure(&'static str, i32),
    Tick(&'static str, i32),
}

use Circumstance::{Figure, Pick, Tick};

pub(super) const DROP: Circumstance = Figure("Drop, in feet", 0);

impl Task {
    pub fn circumstances(self) -> &'static [Circumstance] {
        match self {
            Task::Appraise => appraise::FORM,
            Task::Balance => balance::FORM,
            Task::FastMove => balance::FAST_MOVE_FORM,
            Task::Bluff => bluff::FORM,
            Task::Climb => climb::FORM,
            Task::Disguise => disguise::FORM,
            Task::Escape => escape_artist::FORM,
            Task::Intimidate => intimidate::FORM,
            Task::LongJump => jump::LONG_FORM,
            Task::HighJump => jump::HIGH_FORM,
            Task::JumpDown => jump::DOWN_FORM,
            Task::Knowledge => knowledge::FORM,
            Task::Listen => listen::FORM,
            Task::Lift => sleight_of_hand::LIFT_FORM,
            Task::Swim => swim::FORM,
            Task::TumbleFall => tumble::FALL_FORM,
            Task::TumblePast => tumble::PAST_FORM,
            _ => &[],
        }
    }

    /// Who the other party is, for a task that has one.
    pub fn other_party(self) -> Option<&'static str> {
        match self {
            Task::Bluff | Task::Intimidate | Task::Lift => Some("Target"),
            Task::Disguise => Some("Observer"),
            Task::EscapeRopes => Some("Binder"),
            Task::Stabilise => Some("Patient"),
            Task::Knowledge => Some("Creature"),
            _ => None,
        }
    }
}

/// A task with its form filled in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub task: Task,
    /// One for each circumstance.
    pub answers: Vec<Points>,
    pub other: Option<CreatureId>,
    /// What is appraised, so that it isn't appraised twice.
    pub subject: Option<Name>,
}

impl Trial {
    /// Refused unless each circumstance has an answer that fits it.
    pub fn check(&self) -> Result<(), Refusal> {
        let asked = self.task.circumstances();
        require(asked.len() == self.answers.len(), format!("{} takes {} answers.", self.task, asked.len()))?;
        for (circumstance, answer) in asked.iter().zip(&self.answers) {
            let (Pick(label, _) | Figure(label, _) | Tick(label, _)) = circumstance;
            require(answer.get() >= 0, format!("{label}: that can't be below 0."))?;
            if let Pick(_, rows) = circumstance {
                require((answer.get() as usize) < rows.len(), format!("{label}: pick one from the list."))?;
            }
        }
        Ok(())
    }

    fn answer(&self, to: Circumstance) -> i32 {
        let mut answers = self.task.circumstances().iter().zip(&self.answers);
        answers.find(|(asked, _)| **asked == to).map_or(0, |(_, answer)| answer.get())
    }

    pub(super) fn has(&self, tick: Circumstance) -> bool {
        self.answer(tick) > 0
    }

    pub(super) fn picked(&self, pick: Circumstance) -> Option<(&'static str, i32)> {
        let Pick(_, rows) = pick else { return None };
        rows.get(usize::try_from(self.answer(pick)).ok()?).copied()
    }

    /// The picked row's figure, the typed one, or a tick's if it is ticked.
    pub(super) fn worth(&self, circumstance: Circumstance) -> i32 {
        match circumstance {
            Pick(..) => self.picked(circumstance).map_or(0, |(_, worth)| worth),
            Figure(..) => self.answer(circumstance),
            Tick(_, worth) => worth * i32::from(self.has(circumstance)),
        }
    }

    pub(super) fn other_than(&self, who: CreatureId) -> Result<CreatureId, Refusal> {
        let other = self.other.filter(|other| *other != who);
        other.ok_or(Refusal::new(format!("{} needs someone else to be picked.", self.task)))
    }

    pub fn skill(&self) -> Skill {
        use Task::*;
        match self.task {
            Appraise => Skill::Appraise,
            Balance | FastMove => Skill::Balance,
            Bluff => Skill::Bluff,
            Climb => Skill::Climb,
            Disguise => Skill::Disguise,
            Escape | EscapeRopes => Skill::EscapeArtist,
            Stabilise => Skill::Heal,
            Intimidate => Skill::Intimidate,
            LongJump | HighJump | HopUp | JumpUp | FenceJump | JumpDown => Skill::Jump,
            Knowledge => knowledge::skill(self),
            Listen => Skill::Listen,
            Palm | Lift => Skill::SleightOfHand,
            Swim => Skill::Swim,
            TumbleFall | TumblePast | KipUp | KipUpDefensive => Skill::Tumble,
        }
    }

    /// None where it depends on the other party.
    pub fn dc(&self) -> Result<Option<i32>, Refusal> {
        use Task::*;
        self.check()?;
        Ok(Some(match self.task {
            Bluff | Disguise | EscapeRopes | Intimidate => return Ok(None),
            Knowledge => return Ok(knowledge::dc(self)),
            Appraise => appraise::dc(self),
            Balance => balance::dc(self),
            FastMove => balance::fast_move_dc(self),
            Climb => climb::dc(self),
            Escape => escape_artist::dc(self),
            Stabilise => heal::STABILISE_DC,
            LongJump => jump::long_dc(self),
            HighJump => jump::high_dc(self),
            HopUp => jump::HOP_DC,
            FenceJump => jump::FENCE_DC,
            JumpDown => jump::DOWN_DC,
            KipUp => standing_up::KIP_UP_DC,
            JumpUp | KipUpDefensive => standing_up::SAFE_DC,
            Listen => listen::dc(self),
            Palm => sleight_of_hand::PALM_DC,
            Lift => sleight_of_hand::LIFT_DC,
            Swim => swim::dc(self),
            TumbleFall => tumble::fall_dc(self),
            TumblePast => tumble::past_dc(self),
        }))
    }
}
