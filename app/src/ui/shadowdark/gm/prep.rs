//! What the GM prepares.

use super::{Gm, bestiary};
use crate::rules::shadowdark::crawl::CrawlAct;
use crate::rules::shadowdark::site::{Danger, PrepAct, Site, SiteId};
use crate::ui::gm::text_editor;
use crate::ui::shadowdark::prelude::*;
use crate::ui::tools::Tool;

const CHART_HINT: &str = "1-2: 1d4 silt crabs\n3-5: A cold draught\n6: The Tollmother";

fn site_editor(g: Gm, known: Option<(SiteId, Site)>) -> Dialog {
    Dialog::new("Site", move || {
        let id = known.as_ref().map(|(id, _)| *id);
        let form = Form::editor(g.s, id, "site");
        let seen = known.as_ref().map(|(_, site)| form.original(site));
        let was = seen.as_ref();
        let name = form.text("Name").start_with(was.map(|it| &it.name)).read();
        let dangers = Choices::of(Danger::ALL).start(was.map_or(Danger::Risky, |it| it.danger));
        let danger = form.select("Danger, by the book", dangers);
        let notes = form.lines("Private notes").start_with(was.map(|it| &it.notes)).read();
        let chart = form.lines("Encounter chart").hint(CHART_HINT).start_with(was.map(|it| &it.chart)).read();
        let foes = bestiary::bands(g, &form, was.map_or(&[], |it| &it.foes));
        let save = form.enter("Save", "primary", || {
            let new = Site {
                name: name.get()?,
                danger: danger.get()?,
                notes: notes.get()?,
                chart: chart.get()?,
                foes: foes.get()?,
            };
            Ok(PrepAct::SaveSite(id, Revision { seen, new }))
        });
        let controls = views![
            row(views![name.view(), danger.view()]),
            notes.view(),
            chart.view(),
            muted("A row that names bestiary entries becomes a fight in one click."),
            fold("Foes who wait here", false, views![foes.view()]),
            group("row even", views![save, id.map(|id| sends("Delete", PrepAct::DeleteSite(id)))]),
        ];
        form.view("stack", controls)
    })
}

pub fn dialog(g: Gm) -> Dialog {
    let s = g.s;
    Dialog::new("Prepare", move || {
        let prep = g.prep.read();
        let edit =
            |name: &Name, dialog| Button::opening(s, views!["Edit"], dialog).named(format!("Edit {name}")).view();
        let sites = prep.sites.iter().map(|known @ (id, site)| {
            line(
                site.name.as_str(),
                "",
                views![
                    sends("Enter", CrawlAct::Start(Some(*id))),
                    edit(&site.name, site_editor(g, Some(known.clone())))
                ],
            )
        });
        let beasts = prep.bestiary.iter().map(|known @ (_, block)| {
            line(
                block.name.as_str(),
                block.summary(),
                views![edit(&block.name, bestiary::editor(s, Some(known.clone())))],
            )
        });
        group(
            "columns",
            views![
                stack(views![heading("Sites"), stack(sites.collect()), opens(s, "New site", site_editor(g, None))]),
                stack(views![
                    heading("Bestiary"),
                    stack(beasts.collect()),
                    group(
                        "row even",
                        views![opens(s, "New entry", bestiary::editor(s, None)), Tool::Import.opens(s, "Import")]
                    )
                ]),
                stack(views![
                    heading("Notes and charts"),
                    text("said", prep.notes.as_str()),
                    text_editor(*s, "Your notes", prep.notes.to_string(), PrepAct::Notes),
                    text_editor(*s, "Mishap chart", prep.mishaps.to_string(), PrepAct::Mishaps),
                    heading("Spell list"),
                    muted(match prep.spells.is_empty() {
                        true => "Paste spells from your book into Import, and casters can pick from them.".into(),
                        false => listed(&prep.spells),
                    }),
                ]),
            ],
        )
    })
    .wide()
}
