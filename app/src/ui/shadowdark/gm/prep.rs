//! What the GM prepares.

use super::{Gm, bestiary};
use crate::rules::shadowdark::crawl::CrawlAct;
use crate::rules::shadowdark::site::{Danger, PrepAct, Site, SiteId};
use crate::ui::gm::text_editor;
use crate::ui::shadowdark::prelude::*;

const CHART_HINT: &str = "1-2: 1d4 silt crabs\n3-5: A cold draught\n6: The Tollmother";

fn site_editor(g: Gm, known: Option<(SiteId, Site)>) -> Dialog {
    Dialog::new("Site", move || {
        let (id, site) = (known.as_ref().map(|(id, _)| *id), known.as_ref().map(|(_, site)| site));
        let or_empty = |read: fn(&Site) -> String| site.map_or(String::new(), read);
        let danger = site.map_or(Danger::Risky, |site| site.danger).name();
        let controls = views![
            row(views![
                field("Name", "name", or_empty(|it| it.name.to_string()), ""),
                select("Danger, by the book", "danger", options("", Danger::ALL), danger)
            ]),
            long_field("Private notes", "notes", or_empty(|it| it.notes.to_string()), ""),
            long_field("Encounter chart", "chart", or_empty(|it| it.chart.to_string()), CHART_HINT),
            muted("A row that names bestiary entries becomes a fight in one click."),
            fold(
                "Foes who wait here",
                false,
                views![group("stack bands", bestiary::band_fields(g, site.map_or(&[], |site| &site.foes)))]
            ),
            group(
                "row even",
                views![submits("Save", "primary", ""), id.map(|id| sends("Delete", PrepAct::DeleteSite(id)))]
            ),
        ];
        form(g.s, "stack", controls, move |fields| {
            let (name, danger, notes, chart) =
                (fields.get("name")?, fields.get("danger")?, fields.get("notes")?, fields.get("chart")?);
            Ok(PrepAct::SaveSite(id, Site { name, danger, notes, chart, foes: bestiary::read_bands(g, fields)? }))
        })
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
                    text_editor(*s, "Your notes", prep.notes.to_string(), |fields| fields
                        .get("text")
                        .map(PrepAct::Notes)),
                    text_editor(*s, "Mishap chart", prep.mishaps.to_string(), |fields| fields
                        .get("text")
                        .map(PrepAct::Mishaps)),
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
