//! Reads a creature's labelled rows. All of them stay in its notes, so nothing printed is lost.

use super::{Printed, attacks};
use crate::import::text;
use crate::rules::common::prelude::*;
use crate::rules::d20::character::ability::{Ability, Feet, Points, Scores, Size};
use crate::rules::d20::character::creature::Feat;
use crate::rules::d20::character::defences::{Defences, Energy};
use crate::rules::d20::character::skill::Skill;
use crate::rules::d20::character::total::Total;
use crate::rules::d20::combat::roster::StatBlock;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

impl Printed {
    pub(super) fn each<'a>(&'a self, label: &'a str) -> impl Iterator<Item = &'a str> {
        self.rows.iter().filter(move |(own, _)| own == label).map(|(_, cell)| cell.as_str())
    }

    fn row(&self, label: &str) -> String {
        // An em dash before a digit can only be a minus.
        pattern!(r"—([0-9])").replace_all(&self.each(label).collect::<Vec<_>>().join("; "), "-$1").into()
    }
}

fn found<T: FromStr>(pattern: &Regex, text: &str) -> Option<T> {
    pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str().replace([' ', ','], "").parse().ok()
}

pub fn read(printed: &Printed, all_warnings: &mut Vec<String>) -> Result<StatBlock, Refusal> {
    let mut warnings = Vec::new();
    let name = text::name(&printed.name, "Unnamed", &mut warnings);
    let refuse = |why: &str| Refusal::new(format!("{name}: {why}"));
    let dice = printed.row("Hit Dice");
    if pattern!(r"hp ?\) *[0-9½¼][^()]*\( ?[0-9,]+ ?hp").is_match(&dice) {
        return Err(refuse(
            "Hit Dice holds several creatures side by side, with no tabs between the columns. Copy the table with its tabs, or one creature at a time.",
        ));
    }
    let figures = pattern!(r"\( ?([0-9][0-9, ]*?) ?hp|^([0-9][0-9, ]*?)(?: each)? *(?:\(|;|$)").captures(&dice);
    let figures = figures.and_then(|it| it.get(1).or(it.get(2))).map_or("", |it| it.as_str());
    // A comma marks a thousand, or parts the figures of a group.
    let leading = pattern!(r"^([0-9],[0-9]{3}\b|[0-9]+)");
    if leading.replace(figures, "").contains(|c: char| c.is_ascii_digit()) {
        warnings.push(format!("{name}: its hit points are “{figures:.40}”, so the first figure is taken."));
    }
    if let Some(line) = printed.above.iter().find(|line| line.contains(char::is_alphanumeric)) {
        warnings.push(format!("{name}: the text above its name is kept in its notes, from “{line:.60}”."));
    }
    if printed.each("Hit Dice").count() > 1 {
        warnings.push(format!("{name}: hit points come twice, so another creature's heading may have been missed."));
    }
    let hp = found(leading, figures);
    let hp = hp.ok_or_else(|| refuse("there are no hit points, such as “4d8+2 (20 hp)” or “hp 20 (4 HD)”."))?;
    let totals = totals(printed);
    require(totals.contains_key(&Total::Ac), refuse("there is no Armor Class.").reason)?;
    let size = printed.kind.split([' ', '-']).find_map(|word| word.parse::<Size>().ok());
    let scores = scores(&printed.row("Abilities"));
    let speed = found(pattern!(r"([0-9]+) ?f(?:ee)?t"), &printed.row("Speed"));
    let wanted = [Total::Initiative, Total::BaseAttack, Total::Fortitude, Total::Reflex, Total::Will];
    let missing = (wanted.iter().filter(|total| !totals.contains_key(total)).map(Total::to_string))
        .chain(Ability::ALL.iter().filter(|it| scores[**it as usize].is_none()).map(Ability::to_string))
        .chain(size.is_none().then(|| "size".into()))
        .chain(speed.is_none().then(|| "speed".into()))
        .chain(printed.name.is_empty().then(|| "name".into()));
    let missing = listed(missing);
    warnings.extend((!missing.is_empty()).then(|| format!("{name}: no {missing} could be read. Check the entry.")));
    let scores = scores.map(|score| score.unwrap_or("10".parse().ok()));
    let rows = printed.rows.iter().map(|(label, cell)| format!("{label}: {cell}"));
    let block = StatBlock {
        hp,
        size: size.unwrap_or(Size::Medium),
        speed: speed.unwrap_or(Feet::of(30)),
        scores,
        totals,
        skills: skills(&printed.row("Skills")),
        feats: feats(printed, &scores),
        attacks: attacks::read(printed, &name, &mut warnings),
        defences: defences(&format!(
            "{}; {}; {}",
            printed.row("Special Qualities"),
            printed.row("Hit Dice"),
            printed.row("Saves")
        )),
        notes: text::notes(
            &[vec![printed.kind.clone()], rows.collect(), printed.more.clone(), printed.above.clone()].concat(),
            &name,
            &mut warnings,
        ),
        name,
    };
    all_warnings.extend(warnings);
    Ok(block)
}

fn totals(printed: &Printed) -> BTreeMap<Total, Points> {
    let [dice, armor, saves] = ["Hit Dice", "Armor Class", "Saves"].map(|label| printed.row(label));
    let first = pattern!(r"^ *([+-]? ?[0-9]+)");
    // A fraction of a die is one.
    let counts = pattern!(r"(?:([0-9]{1,3})/[0-9] ?|½ ?|¼ ?|\b([0-9]{1,3}))d[0-9]").captures_iter(&dice);
    let count = counts.take(10).map(|it| it.get(2).map_or(1, |count| count.as_str().parse().unwrap_or(1))).sum();
    let all = [
        (Total::HitDice, found(pattern!(r"\b([0-9]+) ?HD"), &dice).or(Some(Points::of(count)).filter(|_| count > 0))),
        (Total::Initiative, found(first, &printed.row("Initiative"))),
        (Total::BaseAttack, found(first, &printed.row("Base Attack/Grapple"))),
        (Total::Ac, found(first, &armor)),
        (Total::Touch, found(pattern!(r"(?i)touch (-?[0-9]+)"), &armor)),
        (Total::FlatFooted, found(pattern!(r"(?i)flat[- ]*footed (-?[0-9]+)"), &armor)),
        (Total::Fortitude, found(pattern!(r"Fort[a-z]* *([+-]? ?[0-9]+)"), &saves)),
        (Total::Reflex, found(pattern!(r"Ref[a-z]* *([+-]? ?[0-9]+)"), &saves)),
        (Total::Will, found(pattern!(r"Will *([+-]? ?[0-9]+)"), &saves)),
    ];
    all.into_iter().filter_map(|(total, points)| Some((total, points?))).collect()
}

/// For each: not printed, printed as a dash, or its score.
fn scores(row: &str) -> [Option<Option<crate::rules::d20::character::ability::Score>>; 6] {
    let mut scores = [None; 6];
    for found in pattern!(r"\b([A-Za-z]{3}):? *([0-9]+|[—Ø-])").captures_iter(row) {
        if let Ok(ability) = found[1].parse::<Ability>() {
            scores[ability as usize].get_or_insert(found[2].parse().ok());
        }
    }
    scores
}

fn skills(row: &str) -> BTreeMap<Skill, Points> {
    let skill = |printed: &str| {
        let found = pattern!(r"^([A-Za-z ]+?) *(?:\(([^)]*)\))? *([+-]?[0-9]+)").captures(printed)?;
        let area = found
            .get(2)
            .and_then(|area| format!("{} ({})", &found[1], area.as_str().split(" and ").next()?).parse().ok());
        Some((area.or(found[1].parse().ok())?, found[3].parse().ok()?))
    };
    text::split_outside(row, &[",", ";"]).into_iter().filter_map(skill).collect()
}

fn feats(printed: &Printed, scores: &Scores) -> BTreeSet<Feat> {
    let all = format!("{}, {}", printed.row("Feats"), printed.row("Special Qualities"));
    // A bonus feat has a B after it.
    let named = all.split([',', ';']).filter_map(|feat| feat.trim_end_matches(['B', '*', ' ']).parse().ok());
    let kind = printed.kind.to_lowercase();
    let types = [Feat::Undead, Feat::Construct, Feat::Elemental, Feat::Ooze, Feat::Plant];
    let is_its_type =
        |feat: &Feat| kind.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(feat.name()));
    named
        .chain(types.into_iter().filter(is_its_type))
        .chain(scores[Ability::Int as usize].is_none().then_some(Feat::Mindless))
        .collect()
}

fn defences(qualities: &str) -> Defences {
    let qualities = qualities.to_lowercase();
    let reduction = pattern!(r"\b(?:damage reduction|dr) ([0-9]+) ?/ ?([a-z ]*)").captures(&qualities);
    let resisted = qualities.split_once("resist").map_or("", |(_, rest)| rest);
    let resistance = |found: regex::Captures| Some((found[1].parse::<Energy>().ok()?, found[2].parse().ok()?));
    Defences {
        reduction: reduction.as_ref().and_then(|found| found[1].parse().ok()),
        overcome_by: reduction.and_then(|found| found[2].parse().ok()),
        resistances: pattern!(r"\b(acid|cold|electricity|fire|sonic) ([0-9]+)\b")
            .captures_iter(resisted)
            .filter_map(resistance)
            .collect(),
        spell_resistance: found(pattern!(r"\b(?:spell resistance|sr) ([0-9]+)"), &qualities),
        fast_healing: found(pattern!(r"\bfast healing ([0-9]+)"), &qualities),
    }
}
