//! Boxes and text. Each is one function, so that its code is in the wasm once.

use super::shown::Shown;
use crate::ui::prelude::*;

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn row(children: Vec<AnyView>) -> AnyView {
    group("row", children)
}

pub fn stack(children: Vec<AnyView>) -> AnyView {
    group("stack", children)
}

pub fn heading(title: impl Into<String>) -> AnyView {
    fn draw(title: String) -> AnyView {
        view! { <h2>{title}</h2> }.into_any()
    }
    draw(title.into())
}

pub fn panel(title: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <section class="panel stack" aria-label=title>{heading(title)}{children}</section> }.into_any()
}

pub fn text(class: &'static str, words: impl Into<String>) -> AnyView {
    fn draw(class: &'static str, words: String) -> AnyView {
        (!words.is_empty()).then(|| view! { <span class=class>{words}</span> }).into_any()
    }
    draw(class, words.into())
}

pub fn muted(words: impl Into<String>) -> AnyView {
    text("muted", words)
}

/// A name and a detail on the left, and controls on the right.
pub fn line(name: impl Into<String>, detail: impl Into<String>, controls: Vec<AnyView>) -> AnyView {
    group("line", views![group("what", views![text("strong", name), muted(detail)]), row(controls)])
}

/// Rare options, folded away.
pub fn fold(summary: &'static str, open: bool, children: Vec<AnyView>) -> AnyView {
    view! { <details {..Shown::StartsOpen(open)}><summary>{summary}</summary>{stack(children)}</details> }.into_any()
}

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Ember => "ember",
        Tone::Dread => "dread",
    }
}

pub fn toned(tag: &Tag) -> AnyView {
    text(tone_class(tag.tone), &tag.text)
}

pub fn tags(all: &[Tag]) -> AnyView {
    group("tags", all.iter().map(toned).collect())
}

pub fn bar(class: &'static str, part: i64, whole: i64) -> AnyView {
    let width = format!("{}%", (100 * part / whole.max(1)).clamp(0, 100));
    view! { <svg class="bar" aria-hidden="true"><rect class=class width=width height="100%" rx="3.5" /></svg> }
        .into_any()
}

pub fn icon(icon: icondata_core::Icon) -> AnyView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data /> }.into_any()
}

/// A part of the page that redraws itself in place when what it read changes.
pub fn live(draw: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(draw: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        (move || draw()).into_any()
    }
    boxed(Box::new(draw))
}

/// A view for each key, made once. One that comes or goes doesn't disturb the others.
pub fn keyed(
    keys: impl Fn() -> Vec<u64> + Send + Sync + 'static,
    draw: impl Fn(u64) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(
        keys: Box<dyn Fn() -> Vec<u64> + Send + Sync>,
        draw: std::sync::Arc<dyn Fn(u64) -> AnyView + Send + Sync>,
    ) -> AnyView {
        view! { <For each=keys key=|key| *key children=move |key| draw(key) /> }.into_any()
    }
    boxed(Box::new(keys), std::sync::Arc::new(draw))
}
