//! The layout of later books: `NAME CR 1`, then lines that start with a keyword and have no colon.

use super::{Printed, is_size_line};
use crate::import::text;

/// The SRD's label for each keyword. The others keep their own.
fn label(keyword: &str) -> &str {
    match keyword {
        "Init" => "Initiative",
        "AC" => "Armor Class",
        "hp" | "HP" => "Hit Dice",
        "Fort" => "Saves",
        "Spd" => "Speed",
        "Melee" | "Ranged" => "Full Attack",
        "Base Atk" | "BAB" => "Base Attack/Grapple",
        "Str" => "Abilities",
        "SQ" | "Resist" | "Immune" | "DR" | "SR" => "Special Qualities",
        other => other,
    }
}

fn keyword(line: &str) -> Option<&str> {
    let keywords = pattern!(
        r"^(Init|Senses|Aura|Languages|AC|hp|HP|Immune|Resist|DR|SR|Fort|Weakness(?:es)?|Speed|Spd|Melee|Ranged|Space|Base Atk|BAB|Atk Options|Special Actions|Special Attacks|Combat Gear|Abilities|Str|SQ|Feats|Skills|Possessions)\b"
    );
    keywords.find(line).map(|found| found.as_str())
}

pub fn cut(lines: &[&str]) -> Vec<Printed> {
    let lines: Vec<&str> = lines.iter().map(|line| text::bare(line)).collect();
    let head = pattern!(r"^(.{0,70}?)[\s(]*\bCR:? ?([0-9½¼⅓⅛][0-9/]*(?: ?\([^()]{0,20}\))?)\)?$");
    let is_start = |at: &usize| {
        let keywords = || lines[*at..].iter().take(16).filter_map(|line| keyword(line));
        lines[*at].contains("CR")
            && head.is_match(lines[*at])
            && keywords().any(|word| ["Init", "Fort"].contains(&word))
    };
    // The rating may have a line of its own, under the name.
    let is_named_above =
        |at: usize| at > 0 && lines[at].starts_with("CR") && head.is_match(&lines[at - 1..=at].join(" "));
    let with_name = |at: usize| (at - usize::from(is_named_above(at)), at);
    let starts: Vec<(usize, usize)> = (0..lines.len()).filter(is_start).map(with_name).collect();
    let ends = starts.iter().skip(1).map(|(name, _)| *name).chain([lines.len()]);
    let one = |(&(name, rating), end): (&(usize, usize), usize)| {
        let heading = lines[name..=rating].join(" ");
        let found = head.captures(&heading)?;
        let mut printed = Printed { name: text::titled(&found[1]), ..Printed::default() };
        printed.rows.push(("Challenge Rating".into(), found[2].into()));
        for line in lines[rating + 1..end.max(rating + 1)].iter() {
            add(&mut printed, line);
        }
        Some(printed)
    };
    let mut all: Vec<Printed> = starts.iter().zip(ends).filter_map(one).collect();
    if let (Some(first), Some((name, _))) = (all.first_mut(), starts.first()) {
        first.above = lines.iter().take(*name).map(|line| text::one_line(line)).collect();
    }
    all
}

/// Its kind, such as “(Ex)”, comes near its start. Looking no further keeps a long paragraph cheap.
fn is_unfinished_ability(paragraph: &str) -> bool {
    let start = || paragraph.chars().take(200);
    !paragraph.ends_with(['.', ':']) && start().any(char::is_lowercase) && start().any(|c| c == '(')
}

fn add(printed: &mut Printed, line: &str) {
    let begun = printed.rows.len() > 1;
    let is_ability = pattern!(r"^[A-Z][^.]{0,40}\((?:Ex|Su|Sp)\)|^[A-Z ]+$|Spells|^Spell-Like").is_match(line);
    match (keyword(line), printed.rows.last_mut()) {
        (Some(word), _) => {
            let keeps_keyword = ["Fort", "Str", "Ranged", "DR", "SR", "Resist", "Immune"].contains(&word);
            let cell = if keeps_keyword { line } else { line[word.len()..].trim_start_matches([':', ' ']) };
            printed.rows.push((label(word).into(), cell.into()));
        }
        _ if !begun && printed.kind.is_empty() && is_size_line(line) => printed.kind = line.into(),
        (None, Some((row, cell)))
            if row.as_str() == "Full Attack" && !is_ability && (cell.ends_with(" or") || cell.ends_with(" and")) =>
        {
            *cell += &format!(" {line}");
        }
        (None, Some((_, cell)))
            if begun && !is_ability && (!line.starts_with(char::is_uppercase) || cell.ends_with(',')) =>
        {
            match printed.more.last_mut() {
                Some(more) if is_unfinished_ability(more) => *more += &format!(" {line}"),
                _ => *cell += &format!(" {line}"),
            }
        }
        _ => printed.more.push(line.into()),
    }
}
