//! Printed attack routines, put into the form that the GM would type.

use super::Printed;
use crate::import::text;
use crate::rules::common::prelude::*;
use crate::rules::d20::character::item::Item;
use crate::rules::d20::gear::equipment::{Attacks, MOST_ATTACKS};

/// Any other attack is made with something held, which gets further attacks from a high base attack.
fn is_natural(name: &str) -> bool {
    pattern!(r"(?i)\b(?:bite|claw|slam|gore|tail|wing|talon|tentacle|sting|hoo[fv]|touch|butt|horn|tusk|ram|stamp|rake|pincer|arm|tendril|vine|spit|web|ray|spike|quill|snake|tongue|strand|slap|beak|antennae|fist)(?:e?s)?\b").is_match(name)
}

/// `2 claws +7 melee (1d6+5/19-20 plus 1d6 cold)`.
fn typed(printed: &str, ranged: bool) -> Option<String> {
    let shape = pattern!(
        r"^(?:([0-9]+) +)?((?:\+[0-9] )?(?:[^()+]|\([^)]*\))+?(?: \+[0-9])??) *([+-][0-9]+)(?:/[+-][0-9]+)* *((?:melee|ranged|touch|each| )*)(?:\((.*)\))?[ a-z]*$"
    );
    let found = shape.captures(printed)?;
    let part = |index| found.get(index).map_or("", |part| part.as_str().trim());
    let count = part(1).parse::<u8>().unwrap_or(1);
    let name = text::one_line(&pattern!(r"\([^)]*\)|[/,;]|^Primary ").replace_all(part(2), " "));
    let name = match name.strip_suffix("hooves") {
        Some(start) => format!("{start}hoof"),
        None if count > 1 => name
            .strip_suffix("es")
            .filter(|stem| stem.ends_with("ch"))
            .or(name.strip_suffix('s'))
            .unwrap_or(&name)
            .into(),
        None => name,
    };
    let effects = pattern!(
        r"^([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+\b)?|[0-9]+\b)?(?:[/ ]*([0-9]+-20))?(?:(?:/ ?x?| ?x)([2-6])\b)?[ ,;]*(.*)$"
    )
    .captures(part(5))?;
    let effect = |index| effects.get(index).map_or("", |part| part.as_str());
    let rest = text::one_line(&effect(4).replace([',', ';', '/', '(', ')'], " "));
    let rider = match rest.strip_prefix("plus ") {
        _ if effect(1).is_empty() => format!("as {:.58}", if rest.is_empty() { "no damage" } else { &rest }),
        _ if text::starts_with_an_ability(&rest) => format!("as {rest:.58}"),
        _ if rest.is_empty() => rest,
        more => format!("plus {:.58}", more.unwrap_or(&rest)),
    };
    let words = [
        format!("{count} {name} {}", part(3)),
        if effect(1).is_empty() { "0".into() } else { effect(1).replace(' ', "") },
        if effect(2).is_empty() { "20-20".into() } else { effect(2).into() },
        format!("x{}", if effect(3).is_empty() { "2" } else { effect(3) }),
        if ranged || part(4).contains("ranged") { "ranged".into() } else { String::new() },
        if is_natural(&name) { String::new() } else { "held".into() },
        rider,
    ];
    Some(words.join(" "))
}

/// The full attack comes first, since it has the numbers of each natural weapon.
pub fn read(printed: &Printed, of: &Name, warnings: &mut Vec<String>) -> Attacks {
    let (mut all, mut unread): (Vec<Item>, Vec<String>) = Default::default();
    for row in printed.each("Full Attack").chain(printed.each("Attack")) {
        let (row, ranged) = row.strip_prefix("Ranged").map_or((row, false), |row| (row, true));
        let row = format!(" {} ", text::one_line(&row.replace('*', "").replace('—', "-")));
        let pieces = text::split_outside(&row, &[" or ", " and ", ";", ","]).into_iter().take(4 * MOST_ATTACKS);
        for piece in pieces.filter(|piece| piece.contains(char::is_alphabetic) && !piece.eq_ignore_ascii_case("none")) {
            let item = typed(piece, ranged).and_then(|typed| typed.parse::<Attacks>().ok()?.0.pop());
            let figures = |item: &Item| item.weapon().map(|it| (it.listed, it.damage.clone(), it.delivery));
            let repeats = |new: &Item| {
                all.iter()
                    .any(|old| old.name.is(new.name.as_str()) && (new.is_natural() || figures(old) == figures(new)))
            };
            match item {
                Some(item) if repeats(&item) => {}
                Some(item) if all.len() < MOST_ATTACKS => all.push(item),
                _ if unread.iter().any(|seen| seen == piece) || unread.len() >= MOST_ATTACKS => {}
                _ => unread.push(piece.into()),
            }
        }
    }
    warnings.extend(unread.iter().map(|piece| text::unread_attack(of, piece)));
    Attacks(all)
}
