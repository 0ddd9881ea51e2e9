use crate::rules::common::chart::Chart;
use crate::rules::shadowdark::prelude::*;
use crate::rules::shadowdark::settings::Setting;
use crate::rules::shadowdark::site::{Site, SiteId};
use crate::rules::shadowdark::stat_block::{BeastId, StatBlock};

/// What the GM has prepared. It seldom changes, so it travels apart from play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PrepView {
    pub bestiary: Vec<(BeastId, StatBlock)>,
    pub sites: Vec<(SiteId, Site)>,
    pub mishaps: Chart,
    /// The names in the spell list.
    pub spells: Vec<Name>,
    pub notes: Notes,
    pub clock_start: i32,
    pub house_rules: Vec<SettingView>,
    pub settings: Vec<SettingView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SettingView {
    pub name: String,
    pub about: String,
    /// Each with whether it is the one in force.
    pub values: Vec<(Offer, bool)>,
}

fn setting<T: PartialEq + Copy>(
    name: &str,
    about: &str,
    now: T,
    values: &[(String, T)],
    set: impl Fn(T) -> Setting,
) -> SettingView {
    let values = values.iter().map(|(label, value)| (Offer::new(label, set(*value)), *value == now)).collect();
    SettingView { name: name.into(), about: about.into(), values }
}

impl PrepView {
    /// Those that it is drawn from.
    pub const PARTS: &[&str] = &["bestiary", "sites", "spell_list", "mishaps", "notes", "settings"];

    pub fn of(world: &Shadowdark) -> PrepView {
        let now = &*world.settings;
        let on_or_off = [("On".into(), true), ("Off".into(), false)];
        let rule = |&rule: &HouseRule| {
            setting(rule.name(), rule.about(), now.plays(rule), &on_or_off, |on| Setting::Rule(rule, on))
        };
        let variant = |&variant: &Variant| {
            let [usual, other, about] = variant.about();
            setting(variant.name(), about, now.uses(variant), &[(usual.into(), false), (other.into(), true)], |on| {
                Setting::Variant(variant, on)
            })
        };
        let prompts: Vec<_> = Prompt::ALL.iter().map(|prompt| (prompt.to_string(), *prompt)).collect();
        let dice = Die::LADDER.map(|die| (die.to_string(), die));
        let others = [
            setting(
                "The Crawling Die starts as",
                "Applies from the next site.",
                now.crawling_die,
                &dice,
                Setting::CrawlingDie,
            ),
            setting("Focus checks", "On a caster's turn, and when they are hurt.", now.focus, &prompts, Setting::Focus),
            setting("Morale checks", "When foes are at half strength.", now.morale, &prompts, Setting::Morale),
        ];
        PrepView {
            bestiary: world.bestiary.iter().map(|(id, block)| (id, block.clone())).collect(),
            sites: world.sites.iter().map(|(id, site)| (id, site.clone())).collect(),
            spells: world.spell_list.iter().map(|(_, spell)| spell.name.clone()).collect(),
            mishaps: (*world.mishaps).clone(),
            notes: (*world.notes).clone(),
            clock_start: now.clock_start.get(),
            house_rules: HouseRule::ALL.iter().map(rule).collect(),
            settings: others.into_iter().chain(Variant::ALL.iter().map(variant)).collect(),
        }
    }
}
