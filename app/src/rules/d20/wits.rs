//! Appraise, Bluff, Disguise, Escape Artist, Heal, Intimidate, Knowledge, Listen and Sleight of Hand.

use super::action::{self, Action};
use super::attempt::{self, Tried};
use super::health::{self, State};
use super::prelude::*;
use super::task::{KNOWLEDGE_DC, STABILISE_DC, Task, Trial};
use super::time::ROUNDS_A_MINUTE;
use super::{budget, combat_check, effect, opportunity};

pub(super) const ROPES: i32 = 20;
pub(super) const EACH_AGE_CATEGORY: i32 = -2;
pub(super) const MARGIN_A_FACT: i32 = 5;
const MOST_REMEMBERED: usize = 200;
/// A dead tie is rolled again this many times, and then goes to the defender.
const MOST_TIES: usize = 20;

fn only_once(play: &mut Play, who: CreatureId, what: String) -> Outcome {
    let tried = &mut play.world.creature_mut(who)?.tried;
    let again = tried.contains(&what);
    tried.push(what);
    tried.drain(..tried.len().saturating_sub(MOST_REMEMBERED));
    play.forbid(again.then_some("That allows no second try."))
}

/// The other party's roll against a check. Gives whether the check wins, or none on a dead tie.
fn oppose(
    play: &mut Play,
    tried: &mut Tried,
    other: CreatureId,
    title: &str,
    terms: &[Modifier],
) -> Outcome<Option<bool>> {
    let it = play.world.creature(other)?;
    let (roll, secret) = (
        d20(title, terms.iter().filter(|term| term.0 != 0).cloned().collect()).noted(format!("{}’s {title}", it.name)),
        it.is_foe(),
    );
    let (modifier, rolled) = (roll.bonus(), play.roll(Some(other), roll)?);
    tried.record = tried.record.clone().guarded_line(secret, rolled.line);
    Ok(combat_check::beats((tried.total, tried.modifier), (rolled.total, modifier)))
}

fn contest(
    play: &mut Play,
    who: CreatureId,
    trial: &Trial,
    more: Vec<Modifier>,
    (other, title, terms): (CreatureId, &str, Vec<Modifier>),
) -> Outcome<(Tried, bool)> {
    let mut ties = 0;
    loop {
        let mut tried = attempt::roll(play, who, trial.skill(), trial.task.name(), None, more.clone())?;
        match oppose(play, &mut tried, other, title, &terms)? {
            None if ties < MOST_TIES => ties += 1,
            won => return Ok((tried, won == Some(true))),
        }
    }
}

fn appraise(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let ([price, rare, ..], trained) = (trial.values()?, play.world.creature(who)?.is_trained(Skill::Appraise));
    let subject = trial.subject.as_ref().ok_or(Refusal::new("Name what is appraised."))?;
    only_once(play, who, format!("appraise {}", subject.as_str().to_lowercase()))?;
    play.manner.secrecy = Secrecy::Blind;
    let mut tried = attempt::roll(play, who, Skill::Appraise, &format!("Appraise {subject}"), trial.dc()?, Vec::new())?;
    let estimate = match (tried.passed(), trained, rare > 0) {
        (true, true, _) | (true, false, false) => Some(price),
        (false, true, false) | (true, false, true) => {
            let tenths = play.throw(&Roll::of("Estimate", &Expr::of(2, Die::D6).plus(3)).noted("tenths of the price"));
            tried.record = tried.record.line(tenths.line);
            Some(price * tenths.total / 10)
        }
        _ => None,
    };
    let words = estimate.map_or("Can't put a price on it.".into(), |gp| format!("Worth about {gp} gp."));
    tried.conclude(play, tried.passed(), format!("The true price is {price} gp."));
    // The same words whether right or wrong, since the appraiser can't tell.
    play.log(play.world.creature(who)?.sheet_record(format!("spends a minute on {subject}")).line(words));
    Ok(())
}

fn recall(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let mut dc = trial.dc()?;
    if let Some(other) = trial.other {
        only_once(play, who, format!("{} {other}", trial.skill()))?;
        dc = Some(KNOWLEDGE_DC + play.world.creature(other)?.total(Total::HitDice));
    }
    // The DC would give the creature's HD away.
    let mut tried = attempt::roll(play, who, trial.skill(), trial.skill().name(), None, Vec::new())?;
    tried.margin -= dc.unwrap_or(0);
    let words = if tried.passed() {
        format!("Names it, and knows {}.", counted(tried.margin / MARGIN_A_FACT, "useful fact", "useful facts"))
    } else {
        "Doesn't know it.".into()
    };
    tried.conclude(play, tried.passed(), words);
    Ok(())
}

pub fn stabilise(play: &mut Play, who: CreatureId, patient: CreatureId) -> Outcome {
    let tried = attempt::roll(play, who, Skill::Heal, Task::Stabilise.name(), Some(STABILISE_DC), Vec::new())?;
    if !tried.passed() {
        tried.conclude(play, false, "The bleeding goes on.");
        return Ok(());
    }
    let record = play.as_secret_as_asked(who, tried.record.verdict(Tone::Good, "Success"));
    health::change(play, patient, record, |patient| patient.stable = true)
}

fn intimidate(play: &mut Play, who: CreatureId, trial: &Trial, other: CreatureId) -> Outcome<(Tried, bool, String)> {
    only_once(play, who, format!("intimidate {other}"))?;
    budget::spend(play, who, Cost::Standard)?;
    let it = play.world.creature(other)?;
    let nerve = vec![
        Modifier::new(it.total(Total::HitDice), "HD"),
        it.named_modifier(Ability::Wis),
        Modifier::new(trial.values()?[0], "against fear"),
    ];
    let (tried, won) = contest(play, who, trial, Vec::new(), (other, "nerve", nerve))?;
    let (condition, rounds, words) = match play.world.fight.on {
        _ if !won => return Ok((tried, false, "They are unmoved.".into())),
        true => (Condition::Shaken, 1, "They are shaken for a round.".into()),
        false => {
            let minutes = 10 * play.throw(&Roll::of("Minutes", &Expr::of(1, Die::D6))).total;
            (
                Condition::Friendly,
                i64::from(minutes) * ROUNDS_A_MINUTE,
                format!("They act friendly, until {minutes} minutes after you part."),
            )
        }
    };
    effect::give(play, other, Effect::of(condition).until(play.world.now().after(rounds)))?;
    Ok((tried, true, words))
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let ([a, b, c, d, e], task) = (trial.values()?, trial.task);
    let other = || {
        trial
            .other
            .filter(|other| *other != who)
            .ok_or(Refusal::new(format!("{task} needs someone else to be picked.")))
    };
    let rival = |play: &Play, skill: Skill, more: Modifier| {
        Ok::<_, Refusal>((
            other()?,
            skill.name(),
            [play.world.creature(other()?)?.skill_terms(skill), vec![more]].concat(),
        ))
    };
    let either = |won, yes: &str, no: &str| if won { yes } else { no }.to_string();
    let (tried, won, words) = match task {
        Task::Appraise => return appraise(play, who, trial),
        Task::Knowledge => return recall(play, who, trial),
        Task::Intimidate => intimidate(play, who, trial, other()?)?,
        Task::Stabilise => {
            let patient = play.world.creature(other()?)?;
            require(patient.state() == State::Dying, format!("{} isn't dying.", patient.name))?;
            action::pay(play, who, Action::Stabilise)?;
            return opportunity::provoke_if(play, true, who, Action::Stabilise.name(), Step::Stabilise(who, other()?));
        }
        Task::Bluff => {
            only_once(play, who, format!("bluff {} {:?}", other()?, trial.subject))?;
            budget::spend(play, who, Cost::FullRound)?;
            let (tried, won) =
                contest(play, who, trial, Vec::new(), rival(play, Skill::SenseMotive, Modifier::new(a, "the story"))?)?;
            (tried, won, either(won, "They believe it.", "They see through it."))
        }
        Task::Disguise => {
            let craft = vec![Modifier::new(a + b + c + EACH_AGE_CATEGORY * d, "the disguise")];
            let (tried, won) =
                contest(play, who, trial, craft, rival(play, Skill::Spot, Modifier::new(e, "familiarity"))?)?;
            let minutes = 10 * play.throw(&Roll::of("Minutes", &Expr::of(1, Die::D3))).total;
            (tried, won, format!("It takes {minutes} minutes, and {}.", either(won, "fools them", "doesn't fool them")))
        }
        Task::EscapeRopes => {
            let binder = play.world.creature(other()?)?;
            let best = Modifier::sum(&binder.skill_terms(Skill::EscapeArtist)).max(binder.modifier(Ability::Dex));
            let knots = vec![Modifier::new(best, "Escape Artist or Dex"), Modifier::new(ROPES, "ropes")];
            let (secret, rolled) =
                (binder.is_foe(), play.roll(Some(other()?), d20("The knots", knots).noted("the knots"))?);
            let mut tried = attempt::roll(play, who, Skill::EscapeArtist, task.name(), None, Vec::new())?;
            tried.record = tried.record.guarded_line(secret, rolled.line);
            let won = tried.total >= rolled.total;
            (tried, won, either(won, "Free, after a minute.", "Still bound after a minute."))
        }
        _ => {
            let noticing =
                (task == Task::Lift).then(|| rival(play, Skill::Spot, Modifier::new(a, "watching"))).transpose()?;
            if task == Task::Escape {
                budget::spend(play, who, Cost::FullRound)?;
            }
            let mut tried = attempt::roll(play, who, trial.skill(), task.name(), trial.dc()?, Vec::new())?;
            let won = tried.passed();
            let words = match noticing {
                Some((other, title, terms)) => {
                    let unseen = oppose(play, &mut tried, other, title, &terms)? == Some(true);
                    format!(
                        "{}, and {}.",
                        either(won, "Gets it", "Doesn't get it"),
                        either(unseen, "isn't noticed", "is noticed")
                    )
                }
                None if task == Task::Listen => either(won, "Hears it.", "Hears nothing."),
                None if task == Task::Palm => either(won, "It is gone from sight.", "It is still in sight."),
                None => {
                    if won {
                        play.world.creature_mut(who)?.shed(Condition::Entangled);
                    }
                    let time = if a < 30 {
                        "a full round"
                    } else if trial.answers[0].get() == 4 {
                        "a minute or more"
                    } else {
                        "a minute"
                    };
                    format!("{} after {time}.", either(won, "Free", "Still held"))
                }
            };
            (tried, won, words)
        }
    };
    tried.conclude(play, won, words);
    Ok(())
}
