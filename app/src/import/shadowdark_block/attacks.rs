//! Attacks as a Shadowdark stat line prints them.

use crate::import::text;
use crate::rules::common::prelude::*;
use crate::rules::shadowdark::character::stat_block::{Attacks, ListedAttack, MOST_ATTACKS};

/// `2 spear (close/near) +2 (1d6 + 1 + poison)`. Of paired figures, it takes those for `size`.
fn attack(printed: &str, size: usize) -> Option<ListedAttack> {
    let shape = pattern!(
        r"^(?:([0-9]+(?:d[0-9]+)?) +)?((?:\+[0-9] )?[^()]*?) *(?:\(([^()]*)\) *)?(?:([+-] ?[0-9]+(?:/[+-][0-9]+)*) *)?(?:\((.*)\))?$"
    );
    let found = shape.captures(printed)?;
    let part = |index| found.get(index).map_or("", |part| part.as_str().trim());
    let paired = |text: &str| text.split('/').nth(size).or(text.split('/').next()).unwrap_or_default().replace(' ', "");
    let is_range = |text: &str| pattern!(r"(?i)^(?:close|near|far|double|triple|[ /,])+$").is_match(text);
    let (range, effects) = match (part(3), part(5)) {
        (only, "") if part(4).is_empty() && !is_range(only) => ("", only),
        ("", last) if is_range(last) => (last, ""),
        both => both,
    };
    let dice = pattern!(r"^(?:[0-9]*d[0-9]+|[0-9]+)\b(?: ?[+/-] ?(?:[0-9]*d[0-9]+|[0-9]+)\b)*")
        .find(effects)
        .map_or("", |dice| dice.as_str());
    // In `1d6 + 1 CON damage`, the last figure is not damage to hit points.
    let dice = match dice.rsplit_once('+') {
        Some((before, _)) if text::starts_with_an_ability(&effects[dice.len()..]) => before.trim_end(),
        _ => dice,
    };
    let rider = effects[dice.len()..]
        .split(['+', ',', ';'])
        .map(str::trim)
        .filter(|part| !part.is_empty() && *part != "damage");
    let rider = listed(rider).replace(['(', ')'], " ");
    Some(ListedAttack {
        count: Some(part(1).parse().unwrap_or(Expr::flat(1))),
        name: text::one_line(&part(2).replace([',', ';'], " ")).parse().ok()?,
        bonus: if part(4).is_empty() { None } else { Some(paired(part(4)).parse().ok()?) },
        damage: if dice.is_empty() { None } else { Some(paired(dice).parse().ok()?) },
        rider: text::one_line(&rider.replace(',', " and")).parse().ok(),
        ranged: range.to_lowercase().contains("far") && !range.to_lowercase().contains("close"),
    })
}

/// Those that can't be read stay in the notes, which hold the printed line.
pub fn read<'a>(printed: impl Iterator<Item = &'a str>, of: &Name, size: usize, warnings: &mut Vec<String>) -> Attacks {
    let mut attacks = Vec::new();
    for printed in printed.filter(|printed| !["none", "-", "0"].contains(printed)) {
        // They are stored as text, so each must read back as it is.
        let reads_back = |it: &ListedAttack| it.to_string().parse::<Attacks>().is_ok_and(|read| read.0 == [it.clone()]);
        match attack(printed, size).filter(|it| reads_back(it) && attacks.len() < MOST_ATTACKS) {
            Some(attack) => attacks.push(attack),
            None => warnings.push(text::unread_attack(of, printed)),
        }
    }
    Attacks(attacks)
}
