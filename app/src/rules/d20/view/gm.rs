//! What only the GM's screen gets.

use crate::rules::common::chart::Chart;
use crate::rules::common::library;
use crate::rules::common::listing::{List, Listed, Page, Query};
use crate::rules::d20::Settings;
use crate::rules::d20::character::effect::{Buff, BuffId};
use crate::rules::d20::prelude::*;

/// The GM's side of play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GmView {
    pub end_round: Offer,
    /// For each saved effect with living targets: whether it is on, and the order that switches it.
    pub switches: Vec<(Offer, bool)>,
}

/// What the GM has prepared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PrepView {
    pub bestiary: Page,
    pub buffs: Vec<(BuffId, Buff)>,
    pub fumbles: Chart,
    pub notes: Notes,
    pub settings: Settings,
}

impl GmView {
    pub fn of(world: &D20) -> GmView {
        let switch = |(id, buff): (BuffId, &Buff)| {
            let has_it = |who: &CreatureId| {
                world.living(*who).is_ok_and(|it| it.effects.iter().any(|effect| effect.name == buff.name))
            };
            let on = buff.targets.iter().any(has_it);
            let who: Vec<_> = buff
                .targets
                .iter()
                .copied()
                .filter(|who| if on { has_it(who) } else { world.living(*who).is_ok() })
                .collect();
            (!who.is_empty())
                .then(|| (Offer::new(buff.name.as_str(), Command::Each { who, act: Act::Switch(id, !on) }), on))
        };
        let die =
            world.time.crawl.filter(|_| !world.fight.on).map_or(String::new(), |(_, die)| format!(" · roll {die}"));
        GmView {
            end_round: Offer::new(format!("End round{die}"), GmAct::EndRound(world.time.rounds)),
            switches: world.buffs.iter().filter_map(switch).collect(),
        }
    }
}

pub fn page(world: &D20, list: List, query: &Query) -> Page {
    match list {
        List::Bestiary => {
            query.page(world.bestiary.iter(), |it| &it.name, |id, it| Listed::new(id, &it.name, it.summary()))
        }
        List::Charts => library::page(&world.charts, query),
        List::Sites | List::Spells => Page::default(),
    }
}

/// One thing of a list, whole, for its editor.
pub fn entry(world: &D20, list: List, id: u64) -> Option<serde_json::Value> {
    match list {
        List::Bestiary => serde_json::to_value(world.bestiary.get(id.into())?).ok(),
        List::Charts => serde_json::to_value(world.charts.get(id.into())?).ok(),
        List::Sites | List::Spells => None,
    }
}

impl PrepView {
    /// Those that it is drawn from.
    pub const PARTS: &[&str] = &["bestiary", "buffs", "fumbles", "notes", "settings"];

    pub fn of(world: &D20) -> PrepView {
        PrepView {
            bestiary: page(world, List::Bestiary, &Query::default()),
            buffs: world.buffs.iter().map(|(id, buff)| (id, buff.clone())).collect(),
            fumbles: (*world.fumbles).clone(),
            notes: (*world.notes).clone(),
            settings: *world.settings,
        }
    }
}
