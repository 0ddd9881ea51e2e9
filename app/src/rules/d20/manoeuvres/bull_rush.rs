//! Bull rush: pushing a foe back, perhaps into a wall.

use super::manoeuvre::{Bout, Stage};
use crate::rules::d20::combat::opportunity::{self, Provocation};
use crate::rules::d20::health::falling::{self, Fall};
use crate::rules::d20::prelude::*;

/// In feet, for an attacker who wins by `margin` and follows.
pub fn furthest_push(margin: i32) -> i32 {
    5 + 5 * (margin / 5)
}

/// The fall that a push of so many feet into a wall counts as.
pub fn bash_height(feet: i32) -> i32 {
    (feet + 9) / 10 * 10
}

pub fn outcome(play: &mut Play, bout: &Bout, margin: Option<i32>) -> Outcome {
    let Some(margin) = margin else { return fall_back(play, bout) };
    let furthest = furthest_push(margin);
    let stay = bout.choice("Push 5 ft and stay", Stage::Push { feet: 5, follows: false });
    let follow = bout.choice(format!("Follow, pushing {furthest} ft"), Stage::Push { feet: furthest, follows: true });
    if furthest == 5 {
        push(play, bout, 5, false)
    } else {
        bout.ask(play, Some(bout.by), "How far?", vec![stay, follow])
    }
}

/// There is no map, so the GM says what is behind the defender.
pub fn push(play: &mut Play, bout: &Bout, feet: i32, follows: bool) -> Outcome {
    let choices = vec![
        bout.choice("A wall", Stage::WallBash { feet }),
        bout.choice("Open ground", Stage::Pushed { feet, follows }),
    ];
    bout.ask(play, None, &format!("What is within {feet} ft behind the defender?"), choices)
}

/// Whoever moves provokes from everyone but the other.
pub fn arrive(play: &mut Play, bout: &Bout, feet: i32, follows: bool) -> Outcome {
    bout.say(play, bout.target, format!("is pushed back {feet} ft"))?;
    for (mover, other) in [(bout.target, bout.by), (bout.by, bout.target)].into_iter().take(1 + usize::from(follows)) {
        let mut held = Provocation {
            quick: bout.quick,
            ..Provocation::new(play.world, mover, "Moving in a bull rush", Step::Nothing)
        };
        held.by.retain(|threat| *threat != other);
        play.then(Step::Provoke(held));
    }
    Ok(())
}

pub fn wall_bash(play: &mut Play, bout: &Bout, feet: i32) -> Outcome {
    let strength = Modifier::new(play.world.creature(bout.by)?.modifier(Ability::Str).max(0) * 3 / 2, "1½ Str");
    falling::land(play, &Fall { who: bout.target, feet: bash_height(feet), bash: Some((bout.by, strength)) })
}

pub fn fall_back(play: &mut Play, bout: &Bout) -> Outcome {
    opportunity::engage(play.world, bout.by, bout.target)?;
    let choices = vec![
        bout.choice("It is taken", Stage::Stumble { prone: true }),
        bout.choice("It is free", Stage::Stumble { prone: false }),
    ];
    bout.ask(play, None, "Is the square behind the attacker free?", choices)
}
