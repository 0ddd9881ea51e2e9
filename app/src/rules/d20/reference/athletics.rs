//! The reference on moving by skill, and on falling.

use super::prelude::*;
use super::skills::{dc, dcs, modifiers, ticks};
use crate::rules::d20::Settings;
use crate::rules::d20::character::skill;
use crate::rules::d20::health::falling::MOST_FALLING_DICE;
use crate::rules::d20::skills::attempt::BADLY;
use crate::rules::d20::skills::balance;
use crate::rules::d20::skills::jump::{self, EDGE_DC};
use crate::rules::d20::skills::task::Task;
use crate::rules::d20::skills::tumble::EACH_FURTHER_FOE;

pub fn articles(now: Settings, usual: Settings) -> Vec<Article> {
    vec![balance(), climb(now, usual), jump(), swim(), tumble(), getting_up(), falling()]
}

fn balance() -> Article {
    // Each of these questions starts with the choice of none.
    let degrees = |question: usize, what: &'static str| {
        modifiers(Task::Balance, question)
            .into_iter()
            .skip(1)
            .map(move |row| cells![format!("{} {what}", row[0]), row[1]])
    };
    let hurry = dc(Task::FastMove, &[]);
    Article::new(
        Topic::Balance,
        format!(
            "Succeed to move at half speed; fail and you stay put for the round, or fall if by {BADLY} or more. On \
             difficult terrain, DC {hurry} halves what each square costs."
        ),
    )
    .table(&["Surface", "DC"], dcs(Task::Balance))
    .table(
        &["On a narrow surface", "DC"],
        degrees(1, "obstruction").chain(degrees(2, "slipperiness")).chain(ticks(Task::Balance)),
    )
    .text(format!(
        "The fast move over difficult terrain is {} harder for each further grade (another slash on the map). Fail, \
         and you cross at the usual cost.",
        dc(Task::FastMove, &[1]) - hurry,
    ))
    .ruling(format!(
        "The rule says to round the halved cost down, but its examples round up. We follow the examples: 10 ft becomes \
         {}, and 15 ft becomes {}.",
        balance::hurried_cost(10),
        balance::hurried_cost(15),
    ))
    .also("fast move difficult terrain ledge beam tightrope")
}

fn climb(now: Settings, usual: Settings) -> Article {
    let time = if now.climbing_is_a_move { "A move" } else { "A full round" };
    Article::new(
        Topic::Climb,
        format!(
            "Succeed to climb a quarter of your speed in {}. Fail and you get nowhere that round, or fall if by \
             {BADLY} or more.",
            time.to_lowercase(),
        ),
    )
    .table(&["Surface", "DC"], dcs(Task::Climb))
    .table(&["Circumstance", "DC"], ticks(Task::Climb))
    .text("A very rough wall counts as ledges, and a chimney as two walls. Pulling oneself up follows a high jump.")
    .setting("Climbing", time, now.climbing_is_a_move != usual.climbing_is_a_move)
    .also("wall rope scale cliff")
}

fn jump() -> Article {
    let leap = |name: &str, task: Task, feet: i32| {
        cells![format!("{name}, {feet} ft"), dc(task, &[feet]), dc(task, &[feet, 1])]
    };
    let fixed = |name: &str, task: Task| cells![name, dc(task, &[]), dc(task, &[])];
    let long = [5, 10, 15, 20].map(|feet| leap("Long", Task::LongJump, feet));
    let high = [2, 4, 6].map(|feet| leap("High", Task::HighJump, feet));
    let others = [fixed("Hop onto something waist-high", Task::HopUp), fixed("A fence or low wall", Task::FenceJump)];
    Article::new(
        Topic::Jump,
        format!(
            "A long jump's DC is the distance in feet, and a high jump's is {} times the height. Double either without \
             a 20 ft run-up.",
            dc(Task::HighJump, &[1]),
        ),
    )
    .table(&["Jump", "DC", "With no run-up"], long.into_iter().chain(high).chain(others))
    .table(
        &["Speed", "Jump"],
        [10, 20, 30, 40, 50].map(|speed| cells![format!("{speed} ft"), signed(skill::jump_modifier(speed))]),
    )
    .list([
        format!("Miss a long jump by less than {BADLY}, and a DC {EDGE_DC} Reflex save catches the far edge."),
        "With no ranks, you land a long jump prone unless you make it by 5 or more.".to_string(),
        format!(
            "Clear a fence or a low or crumbled wall, and its squares cost 5 ft each. Fail and they cost 10 ft; fail \
             by {BADLY} or more and you fall prone just beyond it."
        ),
    ])
    .also("leap long jump high jump hop fence gap pit vault")
}

fn swim() -> Article {
    Article::new(
        Topic::Swim,
        format!(
            "Succeed to swim a quarter of your speed as a move action, or half in a full round. Fail and you get \
             nowhere that round, or go under if by {BADLY} or more."
        ),
    )
    .table(&["Water", "DC"], dcs(Task::Swim))
    .text("The armour check penalty counts twice.")
    .also("water sink underwater")
}

fn tumble() -> Article {
    Article::new(
        Topic::Tumble,
        format!(
            "At half speed, DC {} takes you past a foe without provoking, and DC {} through their square. Roll for \
             each foe, {EACH_FURTHER_FOE} harder every time.",
            dc(Task::TumblePast, &[1]),
            dc(Task::TumblePast, &[1, 1]),
        ),
    )
    .text("Fail going past, and you get by but provoke. Fail going through, and you stop and provoke.")
    .text("It needs ranks. Tumble can also shorten a fall, or get you up from prone.")
    .also("acrobatics roll past avoid AoO")
}

fn getting_up() -> Article {
    let safe = "Swift; doesn't provoke";
    let quick = "Swift; provokes";
    let slow = "A move; provokes";
    let jump_up = dc(Task::JumpUp, &[]);
    let kip_up = dc(Task::KipUp, &[]);
    let guarded = dc(Task::KipUpDefensive, &[]);
    let near = format!("Failed by under {BADLY}");
    Article::new(
        Topic::GettingUp,
        "Standing is a move action, and provokes. A Jump or Tumble check can make it a swift action, and perhaps a \
         safe one.",
    )
    .table(
        &["Way", "Check", "Success", near.as_str(), "Failed by more"],
        [
            cells!["Jump up", format!("Jump DC {jump_up}"), safe, slow, slow],
            cells!["Kip up", format!("Tumble DC {kip_up}"), quick, slow, slow],
            cells!["Kip up, defensive", format!("Tumble DC {guarded}"), safe, quick, slow],
        ],
    )
    .also("stand up kip up jump up prone house rule")
}

fn falling() -> Article {
    let jump_down = dc(Task::JumpDown, &[]);
    let tumbled = |feet: i32| cells![format!("{feet} ft"), dc(Task::TumbleFall, &[feet, feet])];
    let jumped = |margin: i32| cells![jump_down + margin, format!("{} ft", jump::cushioned(margin))];
    Article::new(
        Topic::Falling,
        format!(
            "A fall deals 1d6 for each 10 ft, up to {MOST_FALLING_DICE}d6. Jumping down on purpose (DC {jump_down}) or \
             tumbling (DC {}) takes off 10 ft, and more at higher figures.",
            dc(Task::TumbleFall, &[10, 10]),
        ),
    )
    .text("Jumping down needs no run-up. Roll first: each 10 over the DC takes off another 10 ft.")
    .table(&["Jump total", "Takes off"], [0, 10, 20].map(jumped))
    .text("To tumble, name the distance before you roll. It has no limit, but if you fail, you take the whole fall.")
    .table(&["To take off", "Tumble DC"], [10, 20, 30, 40].map(tumbled))
    .ruling("One fall gets one of the two, never both.")
    .roll("Each 10 ft fallen", "1d6")
    .also("fall damage drop pit jump down jumping down tumble fall house rule")
}
