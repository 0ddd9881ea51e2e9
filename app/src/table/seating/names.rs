//! Players' names as the eye reads them, so that nobody passes for the GM or for another seat.

use crate::rules::common::prelude::*;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// What the log calls those who have no seat, and other words for them.
const TITLES: [&str; 6] = ["The GM", "The display", "DM", "The DM", "Game master", "Dungeon master"];

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// The last is the blank of Braille.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\p{Default_Ignorable_Code_Point}\u{2800}]"));
/// These reverse the letters after them, and go on to reverse the rest of the line.
static REVERSING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Bidi_Control}"));
/// Spaces, punctuation and accents.
static SLIGHT: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\s\p{P}\p{Sm}\p{Sk}\p{Inherited}]"));

/// In one Unicode form, with single spaces and nothing invisible.
pub(crate) fn visible(text: &str) -> String {
    let normal: String = INVISIBLE.replace_all(text, "").nfkc().collect();
    normal.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether they are one name, typed in two ways.
pub(crate) fn are_the_same(one: &str, other: &str) -> bool {
    visible(one).to_lowercase() == visible(other).to_lowercase()
}

/// Letters that look alike become one. That depends on their case, so there is a shape for each way of ignoring it.
fn shapes(text: &str) -> [String; 2] {
    let text = visible(text);
    [text.to_lowercase(), skeleton(&text).collect::<String>().to_lowercase()]
        .map(|lower| SLIGHT.replace_all(&skeleton(&lower).collect::<String>(), "").to_lowercase())
}

fn look_alike(one: &str, other: &str) -> bool {
    shapes(one).iter().zip(shapes(other)).any(|(one, other)| !one.is_empty() && *one == other)
}

fn words(name: &str) -> Vec<String> {
    visible(name).split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).map(String::from).collect()
}

/// For any name that a player gives, to a seat or to a character.
pub(crate) fn refuse_the_gms(name: &str) -> Result<(), Refusal> {
    let has_the_word = words(name).iter().any(|word| look_alike(word, "GM"));
    let is_a_title = ["GM"].iter().chain(&TITLES).any(|title| look_alike(name, title));
    require(!has_the_word && !is_a_title && !REVERSING.is_match(name), "That name could pass for the GM. Pick another.")
}

/// The name for a new seat beside those that are `taken`.
pub(crate) fn for_a_seat<'a>(typed: &Name, taken: impl IntoIterator<Item = &'a Name>) -> Result<Name, Refusal> {
    let name = REVERSING.replace_all(typed.as_str(), "");
    require(!visible(&name).is_empty(), "A name needs something that can be seen.")?;
    refuse_the_gms(&name)?;
    let words = words(&name);
    // The log heads a roll with its roller's name and this word.
    let roller = words.iter().position(|word| look_alike(word, "rolls")).map(|at| words[..at].join(" "));
    for other in taken {
        let passes = look_alike(&name, other.as_str()) || roller.iter().any(|it| look_alike(it, other.as_str()));
        require(!passes, format!("That looks too much like {other}, who has a seat. Add a letter or a surname."))?;
    }
    name.parse()
}
