//! Balance, Climb, Jump, Swim and Tumble.

use super::action::Action;
use super::attempt::{self, Tried};
use super::opportunity::{self, Provocation};
use super::prelude::*;
use super::save::{Peril, Stake};
use super::task::{Task, Trial};
use super::{budget, effect, falling};

pub(super) const EDGE_DC: i32 = 15;
pub(super) const EACH_FURTHER_FOE: i32 = 2;
const MOST_FOES_PASSED: i32 = 20;

/// Half the cost, up to the next 5 ft, as the source's examples have it.
pub fn hurried_cost(feet: i32) -> i32 {
    (feet + 9) / 10 * 5
}

/// The feet of a fall that a jump down ignores, given how far the check beat its DC.
pub fn cushioned(margin: i32) -> i32 {
    10 + margin / 10 * 10
}

fn go_prone(play: &mut Play, who: CreatureId) -> Outcome {
    effect::give(play, who, Effect::of(Condition::Prone))
}

pub fn fall(play: &mut Play, who: CreatureId, feet: i32) -> Outcome {
    go_prone(play, who)?;
    falling::fall(play, who, feet);
    Ok(())
}

/// Success, no progress, or by 5 or more a fall.
fn press_on(play: &mut Play, tried: &Tried, progress: String, drop: i32) -> Outcome {
    let words = if tried.passed() {
        progress
    } else if tried.badly() {
        "Falls.".into()
    } else {
        "No progress this round.".into()
    };
    tried.conclude(play, tried.passed(), words);
    if tried.badly() { fall(play, tried.who, drop) } else { Ok(()) }
}

fn land(play: &mut Play, tried: &Tried, height: i32, ignored: i32) -> Outcome {
    let feet = (height - ignored).max(0);
    tried.conclude(play, tried.passed(), format!("The fall counts as {feet} ft."));
    falling::fall(play, tried.who, feet);
    Ok(())
}

fn long_jump(play: &mut Play, tried: &Tried, drop: i32) -> Outcome {
    let clumsy = !play.world.creature(tried.who)?.is_trained(Skill::Jump) && tried.margin < 5;
    let words = match tried.passed() {
        true if clumsy => "Clears it, and lands prone.",
        true => "Clears it.",
        false if tried.badly() => "Falls short.",
        false => "Just short: a Reflex save may catch the far edge.",
    };
    tried.conclude(play, tried.passed(), words);
    match tried.passed() {
        true if clumsy => go_prone(play, tried.who)?,
        true => {}
        false if tried.badly() => fall(play, tried.who, drop)?,
        false => play.call(Step::Save(
            tried.who,
            Peril {
                name: "Grab the edge".into(),
                save: Total::Reflex,
                dc: EDGE_DC,
                secret_dc: false,
                stake: Stake::Edge(drop),
            },
        )),
    }
    Ok(())
}

fn get_up(play: &mut Play, tried: &Tried, task: Task) -> Outcome {
    let (cost, provokes) = match task {
        Task::KipUp if tried.passed() => (Cost::Swift, true),
        _ if tried.passed() => (Cost::Swift, false),
        Task::KipUpDefensive if !tried.badly() => (Cost::Swift, true),
        _ => (Cost::Move, true),
    };
    if let Some(why) = play.world.lacks(tried.who, play.world.creature(tried.who)?, cost).filter(|_| cost == Cost::Move)
    {
        tried.conclude(play, false, format!("Stays down. {why}"));
        return Ok(());
    }
    budget::spend(play, tried.who, cost)?;
    let words = format!(
        "Stands as a {} action, and {}.",
        cost.name().to_lowercase(),
        if provokes { "provokes" } else { "doesn't provoke" }
    );
    tried.conclude(play, tried.passed(), words);
    opportunity::provoke_if(play, provokes, tried.who, Action::Stand.name(), Step::Acted(tried.who, Action::Stand))
}

/// One check for each foe, each 2 harder than the last. The foes are those who threaten, in order.
fn tumble_past(play: &mut Play, who: CreatureId, dc: i32, foes: i32, through: bool) -> Outcome {
    require((1..=MOST_FOES_PASSED).contains(&foes), format!("Tumble past 1 to {MOST_FOES_PASSED} foes."))?;
    super::action::pay(play, who, Action::Move)?;
    let mut held = Provocation::new(play.world, who, "Tumbling", Step::Nothing);
    let threats = std::mem::take(&mut held.by);
    for index in 0..foes {
        let tried = attempt::roll(
            play,
            who,
            Skill::Tumble,
            if through { "Tumble through" } else { "Tumble past" },
            Some(dc + EACH_FURTHER_FOE * index),
            Vec::new(),
        )?;
        let words = if tried.passed() {
            "At half speed, and safely."
        } else if through {
            "Is stopped, and provokes."
        } else {
            "Gets by, and provokes."
        };
        tried.conclude(play, tried.passed(), words);
        held.by.extend(threats.get(index as usize).filter(|_| !tried.passed()));
        if through && !tried.passed() {
            break;
        }
    }
    opportunity::offer(play, held)
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let ([a, b, c, _, e], dc, task) = (trial.values()?, trial.dc()?, trial.task);
    let it = play.world.creature(who)?;
    let speed = it.pace();
    if task == Task::TumblePast {
        return tumble_past(play, who, dc.unwrap_or(0), a, b > 0);
    }
    if matches!(task, Task::JumpUp | Task::KipUp | Task::KipUpDefensive) {
        require(it.is(Condition::Prone), format!("{} isn't prone.", it.name))?;
        play.forbid(play.world.lacks(who, it, Cost::Swift))?;
    }
    let tried = attempt::roll(play, who, trial.skill(), task.name(), dc, Vec::new())?;
    let passed = tried.passed();
    let words = match task {
        Task::Balance => return press_on(play, &tried, format!("Moves at half speed: {} ft.", speed / 2), e),
        Task::Climb => {
            let time = if play.world.settings.climbing_is_a_move { "a move action" } else { "a full round" };
            return press_on(play, &tried, format!("Climbs {} ft in {time}.", speed / 4), e);
        }
        Task::LongJump => return long_jump(play, &tried, c),
        Task::JumpDown => return land(play, &tried, a, if passed { cushioned(tried.margin) } else { 0 }),
        Task::TumbleFall => return land(play, &tried, a, if passed { (b / 10).max(1) * 10 } else { 0 }),
        Task::JumpUp | Task::KipUp | Task::KipUpDefensive => return get_up(play, &tried, task),
        Task::FastMove => format!("Each square costs {} ft.", if passed { hurried_cost(b) } else { b }),
        Task::FenceJump if tried.badly() => go_prone(play, who).map(|()| "Falls prone just past it.".into())?,
        Task::FenceJump => format!("Each square costs {} ft.", if passed { 5 } else { 10 }),
        Task::Swim if passed => {
            play.world.creature_mut(who)?.shed(Condition::Underwater);
            format!("Swims {} ft as a move action, or {} ft in a full round.", speed / 4, speed / 2)
        }
        Task::Swim if tried.badly() => {
            effect::give(play, who, Effect::of(Condition::Underwater)).map(|()| "Goes under.".into())?
        }
        Task::Swim => "No progress this round.".into(),
        _ => if passed { "Makes it." } else { "Doesn't make it." }.into(),
    };
    tried.conclude(play, passed, words);
    Ok(())
}
