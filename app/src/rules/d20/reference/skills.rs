//! The reference on skills. Its figures come from the skills' own forms.

use super::prelude::*;
use crate::rules::d20::character::ability::Points;
use crate::rules::d20::party::sleep::TENDING_DC;
use crate::rules::d20::skills::disguise::EACH_AGE_CATEGORY;
use crate::rules::d20::skills::escape_artist::ROPES;
use crate::rules::d20::skills::heal::STABILISE_DC;
use crate::rules::d20::skills::knowledge::{KNOWLEDGE_DC, MARGIN_A_FACT};
use crate::rules::d20::skills::task::{Circumstance, Task, Trial};

pub fn articles() -> Vec<Article> {
    vec![
        skill_checks(),
        appraise(),
        bluff(),
        disguise(),
        escape_artist(),
        heal(),
        intimidate(),
        knowledge(),
        listen(),
        sleight_of_hand(),
    ]
}

/// The DC that a task's form gives for its first answers, with the rest left at 0.
pub fn dc(task: Task, first: &[i32]) -> i32 {
    let answers = (0..task.circumstances().len()).map(|at| Points::of(first.get(at).copied().unwrap_or(0))).collect();
    Trial { task, answers, other: None, subject: None }.dc().ok().flatten().unwrap_or(0)
}

/// The choices of one question on a task's form, from the lowest figure up.
fn choices(task: Task, question: usize) -> Vec<(&'static str, i32)> {
    let Some(Circumstance::Pick(_, rows)) = task.circumstances().get(question) else { return Vec::new() };
    let mut rows = rows.to_vec();
    rows.sort_by_key(|(_, worth)| *worth);
    rows
}

/// The DCs that a task's first question picks from.
pub fn dcs(task: Task) -> Vec<Vec<String>> {
    choices(task, 0).into_iter().map(|(name, dc)| cells![name, dc.to_string().replace('-', "−")]).collect()
}

pub fn modifiers(task: Task, question: usize) -> Vec<Vec<String>> {
    choices(task, question).into_iter().map(|(name, worth)| cells![name, signed(worth)]).collect()
}

/// What each box on a task's form is worth.
pub fn ticks(task: Task) -> Vec<Vec<String>> {
    let row = |circumstance: &Circumstance| match *circumstance {
        Circumstance::Tick(name, worth) => Some(cells![name, signed(worth)]),
        _ => None,
    };
    task.circumstances().iter().filter_map(row).collect()
}

fn skill_checks() -> Article {
    // The areas of Knowledge are all alike, so one row stands for them.
    let shown = Skill::ALL.iter().filter(|skill| !skill.is_knowledge() || **skill == Skill::Arcana);
    let row = |skill: &Skill| {
        let name = if skill.is_knowledge() { "Knowledge" } else { skill.name() };
        let penalty = if skill.hindered() > 1 { "Twice" } else { yes_or_no(skill.hindered() > 0) };
        cells![name, skill.ability(), yes_or_no(skill.needs_training()), penalty]
    };
    Article::new(
        Topic::Skills,
        "Roll d20 + ranks + the ability, less any armour check penalty. A natural 1 or 20 decides nothing, and some \
         skills can't be tried without ranks.",
    )
    .table(&["Skill", "Ability", "Needs ranks", "Armour check penalty"], shown.map(row))
    .text("A skill with no article of its own is a plain check against the GM's DC.")
    .also("trained untrained ranks ACP armor check penalty spot search hide sense motive concentration")
}

fn appraise() -> Article {
    let right = "The true price";
    let rough = "A rough price";
    let none = "No idea";
    Article::new(
        Topic::Appraise,
        format!(
            "One minute and one try an object: DC {} if it is common, {} or more if rare or exotic. A rough price is \
             2d6 + 3 tenths of the true one.",
            dc(Task::Appraise, &[]),
            dc(Task::Appraise, &[0, 1]),
        ),
    )
    .table(
        &["Appraiser and object", "Success", "Failure"],
        [
            cells!["Trained, common", right, rough],
            cells!["Trained, rare", right, none],
            cells!["Untrained, common", right, none],
            cells!["Untrained, rare", rough, none],
        ],
    )
    .text("The GM rolls in secret, so the appraiser can't tell a rough price from a true one.")
    .roll("Rough price, in tenths", "2d6+3")
    .also("value worth price treasure")
}

fn bluff() -> Article {
    Article::new(
        Topic::Bluff,
        "Spend a full round or more, and beat the target's Sense Motive, which the story modifies. There is usually no \
         second try, except to feint.",
    )
    .table(&["The story", "Sense Motive"], modifiers(Task::Bluff, 0))
    .also("lie deceive sense motive")
}

fn disguise() -> Article {
    let mut changes = ticks(Task::Disguise);
    changes.push(cells!["Each age category apart", signed(EACH_AGE_CATEGORY)]);
    Article::new(Topic::Disguise, "A disguise takes 1d3 × 10 minutes to put on, and must beat each observer's Spot.")
        .table(&["The change", "Disguise"], changes)
        .table(&["They know the face", "Spot"], modifiers(Task::Disguise, 4))
        .roll("Tens of minutes to disguise", "1d3")
        .also("impersonate spot recognise")
}

fn escape_artist() -> Article {
    let mut restraints = dcs(Task::Escape);
    restraints.push(cells!["Ropes: a minute", format!("The binder's check {}", signed(ROPES))]);
    Article::new(
        Topic::EscapeArtist,
        format!(
            "The restraint sets the DC and the time: a net is DC {} and a full round. In a grapple, roll it against \
             the CAC as a standard action.",
            dc(Task::Escape, &[]),
        ),
    )
    .table(&["Restraint and time", "DC"], restraints)
    .ruling(format!("The binder of ropes rolls the better of Escape Artist and Dex, and adds {ROPES} to either."))
    .also("bonds tied manacles net snare ropes squeeze")
}

fn heal() -> Article {
    Article::new(
        Topic::Heal,
        format!("DC {STABILISE_DC} stabilises someone who is dying. It is a standard action, and provokes."),
    )
    .text(format!("DC {TENDING_DC} during a night's rest doubles the HP that the others get back."))
    .also("first aid stabilize bandage tend")
}

fn intimidate() -> Article {
    Article::new(
        Topic::Intimidate,
        "Beat the target's d20 + HD + Wis + any bonus against fear, with one try only. In a fight it is a standard \
         action, and leaves them shaken for a round.",
    )
    .text("Outside a fight, they act friendly while you are there and for 1d6 × 10 minutes after.")
    .roll("Tens of minutes cowed", "1d6")
    .also("demoralize threaten scare shaken")
}

fn knowledge() -> Article {
    let row = |(area, _): (&str, i32)| {
        let (name, covers) = area.split_once(": ").unwrap_or((area, ""));
        cells![name, covers]
    };
    Article::new(
        Topic::Knowledge,
        format!(
            "DC {KNOWLEDGE_DC} + a creature's HD names it, and each {MARGIN_A_FACT} over that gives a useful fact. It \
             needs ranks, and allows one try."
        ),
    )
    .table(&["Area", "Covers"], choices(Task::Knowledge, 0).into_iter().map(row))
    .list([
        "Arcana also takes in magical traditions, sigils and cryptic sayings.",
        "Architecture includes engineering, and dungeoneering includes caving.",
        "Local also takes in who lives there and their traditions; nature, the seasons and other cycles.",
        "Nobility also takes in royalty, family trees and who is who; religion, church tradition.",
        "The planes are the Inner, the Outer, the Astral and the Ethereal.",
        "Monsters is new in Shadow d20. It is a class skill for fighters, and for warforged of any class.",
    ])
    .also("lore identify monster recall")
}

fn listen() -> Article {
    let each_ten_feet = dc(Task::Listen, &[0, 0, 0, 0, 10]) - dc(Task::Listen, &[]);
    let mut harder = ticks(Task::Listen);
    harder.push(cells!["Each 10 ft away", signed(each_ten_feet)]);
    Article::new(
        Topic::Listen,
        format!("The sound sets the DC. Add {each_ten_feet} for each 10 ft, and more for barriers and distraction."),
    )
    .table(&["Sound", "DC"], dcs(Task::Listen))
    .table(&["Listener", "DC"], harder)
    .ruling(
        "The rules print distance and distraction with a minus. We read that as a penalty to the listener, so both \
         raise the DC. A battle's minus is its DC.",
    )
    .also("hear noise eavesdrop perception")
}

fn sleight_of_hand() -> Article {
    Article::new(
        Topic::SleightOfHand,
        format!(
            "DC {} palms something the size of a coin or makes it vanish, and DC {} takes a small thing from a person. \
             Whether you get it or not, they notice if their Spot beats your roll.",
            dc(Task::Palm, &[]),
            dc(Task::Lift, &[]),
        ),
    )
    .table(&["The mark", "Spot"], ticks(Task::Lift))
    .text("It needs ranks.")
    .ruling("The figure for a watchful target goes on their Spot, and leaves the DC alone.")
    .also("pickpocket pick pocket steal palm lift")
}
