use super::class::Ancestry;
use super::creature::Npc;
use super::prelude::*;
use super::stat::{ArmorClass, ByStat, HitPoints, Score};
use crate::rules::common::bounded::number;
use crate::rules::common::id::ids;
use std::{fmt, str::FromStr};

ids!(BeastId);
number!(Capacity, 0..=100, "Gear slots");

const MOST_ATTACKS: usize = 12;

/// A monster, hireling, summons or mule, by its printed totals.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StatBlock {
    pub name: Name,
    pub ac: ArmorClass,
    pub hp: HitPoints,
    pub attacks: Attacks,
    pub modifiers: ByStat<Shift>,
    pub slots: Capacity,
    pub notes: Notes,
}

impl StatBlock {
    pub fn spawn(&self, name: Name, arrival: Arrival, band: usize) -> Creature {
        let (side, hidden) = (arrival.side(), arrival == Arrival::Hidden);
        let npc = Npc { block: self.clone(), side, hidden, band, morale_tested: false };
        Creature { npc: Some(npc), ..Creature::new(name, Ancestry::Other, [Score::of(10); 6], self.hp.get().max(1)) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct ListedAttack {
    pub name: Name,
    pub bonus: Shift,
    pub damage: Expr,
    pub ranged: bool,
}

/// Attacks as the GM types them.
///
/// ```
/// use app::rules::shadowdark::stat_block::Attacks;
/// let attacks: Attacks = "Claw +4 1d6+1; Spit +2 (d4) ranged".parse().unwrap();
/// assert_eq!(attacks.to_string(), "Claw +4 1d6+1; Spit +2 1d4 ranged");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Attacks(pub Vec<ListedAttack>);

fn attack(text: &str) -> Result<ListedAttack, Refusal> {
    let unreadable = || Refusal::new(format!("“{text}” needs a name, a bonus and damage, like Claw +2 1d6."));
    let plain = text.replace(['(', ')'], " ");
    let mut words: Vec<&str> = plain.split_whitespace().collect();
    let ranged = words.pop_if(|last| last.eq_ignore_ascii_case("ranged")).is_some();
    let bonus = words.iter().position(|word| word.starts_with(['+', '-', '−'])).ok_or_else(unreadable)?;
    Ok(ListedAttack {
        name: words[..bonus].join(" ").parse().map_err(|_| unreadable())?,
        bonus: words[bonus].parse().map_err(|_| unreadable())?,
        damage: words[bonus + 1..].join(" ").parse().map_err(|_| unreadable())?,
        ranged,
    })
}

impl FromStr for Attacks {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Attacks, Refusal> {
        let each = text.split([';', ',', '\n']).map(str::trim).filter(|each| !each.is_empty());
        let attacks = each.map(attack).collect::<Result<Vec<_>, _>>()?;
        at_most(attacks.len(), MOST_ATTACKS, "attacks").map(|()| Attacks(attacks))
    }
}

impl fmt::Display for Attacks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, ListedAttack { name, bonus, damage, ranged }) in self.0.iter().enumerate() {
            let (before, after) = (if index == 0 { "" } else { "; " }, if *ranged { " ranged" } else { "" });
            write!(f, "{before}{name} {:+} {damage}{after}", bonus.get())?;
        }
        Ok(())
    }
}

crate::rules::common::words::stored_as_text!(Attacks);
