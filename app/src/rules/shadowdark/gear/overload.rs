//! Whoever carries more than their slots hold is asked what goes, until it fits.

use super::carrying::Load;
use crate::rules::engine::part::Field;
use crate::rules::shadowdark::character::item::label;
use crate::rules::shadowdark::prelude::*;

pub fn keep_asking(play: &mut Play, before: &Shadowdark) {
    let world = &*play.world;
    let is_overload = |question: &Question<Step>| matches!(question.steps().first(), Some(Step::Shed(..)));
    // Whoever fitted before, and hasn't changed, still fits.
    let asked = world.questions.iter().filter(|(_, it)| is_overload(it)).filter_map(|(_, it)| it.who);
    let changed = world.creatures.changed(Some(&before.creatures)).into_iter().map(CreatureId);
    let doubtful = Vec::from_iter(asked.chain(changed));
    let resettled = world.settings != before.settings;
    let party = world.party().filter(|(who, _)| resettled || doubtful.contains(who));
    let mut wanted: Vec<Question<Step>> = party.filter_map(|(who, creature)| question(world, who, creature)).collect();
    // A secret roll may have led here, but the question is no secret.
    let manner = std::mem::take(&mut play.manner);
    play.world.questions.retain(|_, question| !is_overload(question) || wanted.contains(question));
    wanted.retain(|question| play.world.questions.iter().all(|(_, asked)| asked != question));
    for question in wanted {
        play.ask(question);
    }
    play.manner = manner;
}

fn question(world: &Shadowdark, who: CreatureId, creature: &Creature) -> Option<Question<Step>> {
    let used = creature.slots_used(&world.settings);
    let capacity = creature.capacity(&world.settings);
    if used <= capacity {
        return None;
    }
    let mut groups = creature.groups(&world.settings);
    // The default is the last choice: never the weapon in hand or the coins, while there is anything else.
    groups.sort_by_key(|group| group.items.first().is_some_and(|item| !item.ready));
    let mut choices: Vec<Choice<Step>> = Vec::new();
    for group in groups {
        let enough = group.enough_to_free(used - capacity);
        let coins = creature.gear.coins.cheapest(enough);
        let mut loads = Vec::from_iter(group.items.is_empty().then(|| (coins.to_string(), Load::Coins(coins))));
        for item in &group.items {
            let count = item.count.get().min(enough);
            loads.push((label(&item.name, count), Load::Item(item.id, Count::of(count))));
        }
        for (what, load) in loads {
            let detail = if group.span > 1 { format!("{} slots each", group.span) } else { String::new() };
            let choice = Choice::new(format!("Drop {what}"), detail, Step::Shed(who, load));
            choices.retain(|earlier| earlier.label != choice.label);
            choices.push(choice);
        }
    }
    let question = Question::new(Some(who), "Too much to carry", choices);
    Some(question.line(format!("{} fills {used} slots and has {capacity}. What goes to the ground?", creature.name)))
}
