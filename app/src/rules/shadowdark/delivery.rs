//! What comes to the table from a file or from another table, and what leaves it in one.

use super::condition::{Lasts, MOST_CONDITIONS};
use super::prelude::*;
use super::site::{self, Band, Site};
use super::spell_list::{self, ListedSpell};
use super::stat::HitPoints;
use super::stat_block::StatBlock;
use super::{creation, luck};
use crate::rules::common::bounded::within;
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Newcomer {
    pub sheet: Creature,
    pub luck: u16,
    /// It holds the state of play too: wounds, conditions and private notes. A character builder's file doesn't.
    pub in_play: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prep {
    pub bestiary: Vec<StatBlock>,
    pub spells: Vec<ListedSpell>,
    /// Each with its foes by name, since ids belong to one table.
    pub sites: Vec<(Site, Vec<(Name, Count)>)>,
}

impl Creature {
    /// Checks the figures that play keeps in range, and that a file might not.
    pub fn check(&self) -> Result<(), Refusal> {
        let timer = if let Life::Dying { rounds, .. } = self.life { rounds } else { 0 };
        let small = [self.exhaustion, self.talents_owed, self.spellburns, timer].into_iter().chain(self.stat_damage);
        let small =
            small.chain(self.dailies.iter().map(|it| it.used)).chain(self.spells.iter().filter_map(|it| it.short_by));
        let durations = self.conditions.iter().map(|it| match it.lasts {
            Lasts::Turns { left, .. } | Lasts::Rounds(left) => left,
            Lasts::Encounter | Lasts::UntilCleared => 0,
        });
        small.chain(durations).try_for_each(|figure| {
            within(figure.into(), 0, 9999, &format!("A figure on {}’s sheet", self.name)).map(drop)
        })?;
        within(self.max_hp.into(), 1, HitPoints::MAX, "Maximum HP")?;
        within(self.hp.into(), 0, self.max_hp, "HP")?;
        within(self.burned.into(), 0, self.max_hp - self.hp, "Burned HP")?;
        let lists = [self.talents.len(), self.spells.len(), self.dailies.len()];
        at_most(self.conditions.len(), MOST_CONDITIONS, "conditions")?;
        at_most(
            lists.into_iter().max().unwrap_or(0),
            super::edit::MOST_ROWS,
            "talents, spells or daily uses on a sheet",
        )?;
        self.gear.check()
    }
}

impl Shadowdark {
    pub fn departing(&self, who: CreatureId) -> Option<Newcomer> {
        let sheet = self.creatures.get(who).filter(|it| it.npc.is_none())?.clone();
        Some(Newcomer { sheet, luck: self.luck_of(who).try_into().unwrap_or(0), in_play: true })
    }

    pub fn prep(&self) -> Prep {
        let by_name = |band: &Band| Some((self.bestiary.get(band.beast)?.name.clone(), band.count));
        Prep {
            bestiary: self.bestiary.iter().map(|(_, block)| block.clone()).collect(),
            spells: self.spell_list.iter().map(|(_, spell)| spell.clone()).collect(),
            sites: self
                .sites
                .iter()
                .map(|(_, it)| (it.clone(), it.foes.iter().filter_map(by_name).collect()))
                .collect(),
        }
    }

    /// Living characters of that name.
    pub fn namesakes(&self, name: &Name) -> Vec<CreatureId> {
        let same = |it: &Creature| it.npc.is_none() && !it.is_dead() && it.name.is(name.as_str());
        self.creatures.iter().filter(|(_, it)| same(it)).map(|(who, _)| who).collect()
    }
}

/// What happened at the table stays as it is.
fn updated(old: &Creature, new: Creature) -> Creature {
    let Creature {
        ancestry, kin, class, level, xp, scores, max_hp, gear, talents, mut spells, mut dailies, about, ..
    } = new;
    for spell in &mut spells {
        if let Some(known) = old.spells.iter().find(|known| known.name.is(spell.name.as_str())) {
            (spell.id, spell.lost, spell.needs_penance) = (known.id, known.lost, known.needs_penance);
            if spell.text.as_str().is_empty() {
                (spell.tier, spell.focus, spell.text) = (known.tier, known.focus, known.text.clone());
            }
        }
    }
    dailies.retain(|daily| old.dailies.iter().all(|known| known.name != daily.name));
    let hp = if old.hp == 0 { 0 } else { (max_hp - (old.max_hp - old.hp)).max(1) };
    Creature {
        focus: old.focus.filter(|held| spells.iter().any(|spell| spell.id == *held)),
        dailies: [old.dailies.clone(), dailies].concat(),
        burned: old.burned.min(max_hp - hp),
        talents_owed: 0,
        ancestry,
        kin,
        class,
        level,
        xp,
        scores,
        max_hp,
        hp,
        gear,
        talents,
        spells,
        about,
        ..old.clone()
    }
}

pub fn welcome(play: &mut Play, newcomer: &Newcomer, replacing: Option<CreatureId>) -> Outcome {
    let mut sheet = newcomer.sheet.clone();
    require(sheet.npc.is_none(), "That is a stat block, not a character.")?;
    sheet.gear.items.iter_mut().for_each(|item| item.id = play.id());
    let focus = sheet.focus.take();
    for spell in &mut sheet.spells {
        let id = play.id();
        sheet.focus = sheet.focus.or((focus == Some(spell.id)).then_some(id));
        spell.id = id;
    }
    let who = match replacing {
        Some(who) => {
            // Conditions, exhaustion and a fixed AC are the GM's to change.
            let whole = newcomer.in_play && play.sender() == Viewer::Gm;
            let old = play.world.creature_mut(who)?;
            *old = if whole { sheet } else { updated(old, sheet) };
            old.check()?;
            let record = old.record("· Sheet updated from a file");
            play.log(record);
            who
        }
        None => {
            sheet.check()?;
            let record = sheet.record("joins the party").line("From a file.");
            creation::join(play, sheet, record)?
        }
    };
    spell_list::fill_in(play.world);
    if replacing.is_some() && play.sender() != Viewer::Gm {
        return Ok(());
    }
    let most = if play.world.plays(HouseRule::Luck) { 999 } else { 1 };
    match i32::from(newcomer.luck).min(most) - play.world.luck_of(who) {
        more @ 1.. if !play.world.creature(who)?.is_dead() => luck::award(play, who, more),
        _ => Ok(()),
    }
}

/// Whatever has the name of something at the table takes its place.
pub fn stock(play: &mut Play, prep: &Prep) -> Outcome {
    let mut beasts: BTreeMap<_, _> = play.world.bestiary.iter().map(|(id, it)| (it.name.key(), id)).collect();
    for block in &prep.bestiary {
        let id = site::save_beast(play, beasts.get(&block.name.key()).copied(), block)?;
        beasts.insert(block.name.key(), id);
    }
    for (site, foes) in &prep.sites {
        let band = |(name, count): &(Name, Count)| Some(Band { beast: *beasts.get(&name.key())?, count: *count });
        let known = play.world.sites.iter().find(|(_, known)| known.name.is(site.name.as_str())).map(|(id, _)| id);
        site::save_site(play, known, &Site { foes: foes.iter().filter_map(band).collect(), ..site.clone() })?;
    }
    spell_list::add(play, &prep.spells)
}
