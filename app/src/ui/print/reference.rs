//! The rules reference. On paper it is a GM's screen: each rule's gist and tables, without the prose.

use super::{bar, block, print};
use crate::rules::common::article::{Article, Chapter};
use crate::ui::pages::Reference;
use crate::ui::prelude::*;

fn article(Article { anchor, title, gist, blocks, also, .. }: Article) -> AnyView {
    view! {
        <article id=anchor.0 data-also=also>
            <h3>{title}</h3>
            <p class="gist">{gist}</p>
            {blocks.into_iter().map(block).collect_view()}
        </article>
    }
    .into_any()
}

pub fn page(Reference { rules, table, chapters }: Reference) -> AnyView {
    let link = |it: &Article| view! { <a href=format!("#{}", it.anchor.0)>{it.title.clone()}</a> };
    let entry =
        |it: &Chapter| view! { <div><h2>{it.title}</h2>{it.articles.iter().map(link).collect_view()}</div> }.into_any();
    let contents: Vec<AnyView> = chapters.iter().map(entry).collect();
    let chapter = |Chapter { title, articles }| view! { <section><h2>{title}</h2>{articles.into_iter().map(article).collect_view()}</section> };
    let settings = table
        .as_ref()
        .map_or("With a new table's settings.".into(), |(name, _)| format!("With the settings of {name}."));
    let (label, back) = table.map_or(("Home".into(), "/".into()), |(_, back)| ("The table".into(), back));
    let filter = view! { <label class="field filter"><span class="unseen">"Find a rule"</span><input type="search" placeholder="Find a rule" aria-keyshortcuts="/" /></label> };
    view! {
        <main class="paper reference">
            {bar(back, label, views![filter, print("GM screen")])}
            <h1>{format!("{rules} rules")}</h1>
            <p class="muted">{settings}" It is unofficial, in Emberclock's own words."</p>
            <div class="spread">
                <nav class="contents" aria-label="Contents">{contents}</nav>
                <div class="articles">
                    {chapters.into_iter().map(chapter).collect_view()}
                    <p class="nothing" role="status"></p>
                </div>
            </div>
        </main>
    }
    .into_any()
}
