//! Shadowdark spells as a PDF gives them up: a name, the tier and classes, the duration and range, and the text.

use super::{Reading, gather, text};
use crate::rules::common::prelude::*;
use crate::rules::shadowdark::magic::spell_list::ListedSpell;
use crate::rules::shadowdark::party::import;
use crate::table::Prep;

/// None if there is no spell in it.
pub fn read(page: &str) -> Option<Result<Reading, Refusal>> {
    // One search of the page is far quicker than one for each line.
    pattern!(r"(?i)tier ?[0-9]").find(page)?;
    let lines: Vec<&str> = page.lines().map(text::bare).collect();
    let is_head = |at: &usize| {
        let timed = |line: &&str| pattern!(r"(?i)\b(?:duration|range) ?:").is_match(line);
        pattern!(r"(?i)^tier ?[0-9]+\b").is_match(lines[*at]) && lines[*at..].iter().take(7).any(timed)
    };
    // Each spell's name, and its tier line.
    let in_capitals = |at: usize| lines.get(at).is_some_and(|line| is_part_of_a_name(line));
    let named = |at: usize| {
        let name = (at.saturating_sub(4)..at).rev().find(|above| !lines[*above].is_empty()).unwrap_or(at);
        let wraps = name > 0 && in_capitals(name) && in_capitals(name - 1) && lines.get(name) != lines.get(name - 1);
        (name - usize::from(wraps), at)
    };
    let heads: Vec<(usize, usize)> = (0..lines.len()).filter(is_head).map(named).collect();
    let mut warnings = Vec::new();
    if let Some(line) = lines[..heads.first()?.0].iter().find(|line| !line.is_empty()) {
        warnings.push(format!("The text before the first spell is left out, from “{line:.60}”."));
    }
    let ends = heads.iter().skip(1).map(|(name, _)| *name).chain([lines.len()]);
    let each = heads.iter().zip(ends).map(|(&(name, tier), end)| {
        require(name < tier, format!("The spell at line {} has no name above its tier.", tier + 1))?;
        spell(&lines[name..tier].join(" "), &lines[tier..end.max(tier + 1)], &mut warnings)
    });
    let each: Vec<_> = each.collect();
    let prep = |spells| Prep { shadowdark: import::Prep { spells, ..Default::default() }, ..Prep::default() };
    Some(
        gather(each.into_iter(), &mut warnings)
            .map(|spells| Reading::of_prep("Shadowdark spells", prep(spells), warnings)),
    )
}

/// A line in capitals, unless it heads a list of spells.
fn is_part_of_a_name(line: &str) -> bool {
    pattern!(r"^[A-Z][A-Z ,'’/&-]{0,40}$").is_match(line) && !line.ends_with("SPELLS")
}

fn spell(name: &str, lines: &[&str], warnings: &mut Vec<String>) -> Result<ListedSpell, Refusal> {
    let name = text::name(&text::titled(name), "Spell", warnings);
    let is_label = |line: &str| pattern!(r"(?i)^(?:duration|range) ?:").is_match(line);
    // A long list of classes wraps.
    let wrapped = usize::from(lines[0].ends_with(',') && lines.get(1).is_some_and(|line| !is_label(line)));
    let head = lines[..=wrapped].join(" ");
    let found = pattern!(r"(?i)^tier ?([0-9]+)[ ,.]*(.*?)((?:duration|range) ?:.*)?$")
        .captures(&head)
        .ok_or(Refusal::new("A spell has no tier."))?;
    let tier = found[1].parse().map_err(|why| Refusal::new(format!("{name}: {why}")))?;
    let classes = text::split_outside(&found[2], &[",", " and ", "/"])
        .into_iter()
        .filter_map(|class| class.to_lowercase().parse().ok());
    let body = found.get(3).map(|rest| rest.as_str()).into_iter().chain(lines[wrapped + 1..].iter().copied());
    // The duration and the range each keep a line of their own.
    let body: Vec<&str> = body.flat_map(|line| if is_label(line) { vec!["", line, ""] } else { vec![line] }).collect();
    let focus = body.iter().any(|line| pattern!(r"(?i)\bduration ?: *focus").is_match(line));
    let paragraphs = text::paragraphs(body, |_| false);
    if paragraphs.iter().any(|it| pattern!(r"\bAC [0-9]+.*\bATK\b|\bHit Dice:|\bhp [0-9]+ \([0-9]+ HD").is_match(it)) {
        warnings.push(format!("{name}: a stat block in it is kept as the spell's text. Paste monsters by themselves."));
    }
    Ok(ListedSpell {
        tier,
        classes: classes.take(10).collect(),
        focus,
        text: text::notes(&paragraphs, &name, warnings),
        name,
    })
}
