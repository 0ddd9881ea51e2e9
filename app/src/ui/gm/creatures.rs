//! The party's cards, the foes' panel and bringing foes in, under any rule set.

use crate::ui::prelude::*;

/// With nobody there, it offers `create`.
pub fn party(
    ids: impl Fn() -> Vec<u64> + Copy + Send + Sync + 'static,
    card: impl Fn(CreatureId) -> AnyView + Copy + Send + Sync + 'static,
    create: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let hint = "Nobody is here yet. Invite your players to make characters on their phones, or add some yourself.";
    let empty = move || ids().is_empty().then(|| panel("The party", views![muted(hint), create()])).into_any();
    stack(views![live(empty), group("cards", views![keyed(ids, move |who| live(move || card(CreatureId(who))))])])
}

pub fn foes(controls: Vec<AnyView>, foes: Vec<AnyView>) -> AnyView {
    let hint = if foes.is_empty() { "none on the table" } else { "only you see these numbers" };
    let head = group("line", views![row(views![heading("Foes"), muted(hint)]), row(controls)]);
    view! { <section class="panel stack" aria-label="Foes">{head}{foes}</section> }.into_any()
}

/// A box for how many, beside a bestiary entry.
pub fn band(id: u64, name: &Name, summary: String, count: Option<Count>) -> AnyView {
    let count = count.map_or(String::new(), |count| count.to_string());
    line(name.as_str(), summary, views![number(format!("How many: {name}"), id.to_string(), count)])
}

pub fn read_bands<Id: Copy + ToString>(
    fields: &Fields,
    bestiary: impl Iterator<Item = Id>,
) -> Result<Vec<(Id, Count)>, Refusal> {
    let wanted = bestiary.filter(|id| !matches!(fields.text(&id.to_string()), "" | "0"));
    wanted.map(|id| Ok((id, fields.get(&id.to_string())?))).collect()
}

fn arrivals() -> impl Iterator<Item = AnyView> {
    Arrival::ALL.iter().map(|arrival| submits(arrival.name(), "", arrival))
}

/// The button that was pressed is an [`Arrival`], or else asks for a fight at once.
pub fn from_the_bestiary(bands: Vec<AnyView>) -> Vec<AnyView> {
    let buttons = [submits("Fight", "primary", "")].into_iter().chain(arrivals()).collect();
    views![heading("From the bestiary"), group("stack bands", bands), group("row even sticky", buttons)]
}

/// The button that was pressed is an [`Arrival`].
pub fn typed_in(block: AnyView) -> Vec<AnyView> {
    let how_many = views![number("How many", "count", 1), tick("Keep in the bestiary", "keep", "yes", true)];
    views![heading("Or type one in"), block, group("row end", how_many), group("row even", arrivals().collect())]
}
