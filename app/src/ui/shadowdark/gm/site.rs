//! The editor of a site, which shows what each row of its chart will bring.

use super::{Gm, bestiary};
use crate::api;
use crate::rules::common::brought::Brought;
use crate::rules::common::chart::Chart;
use crate::rules::shadowdark::crawl::site::{Band, Danger, PrepAct, Site, SiteId};
use crate::rules::shadowdark::view::SiteView;
use crate::ui::shadowdark::prelude::*;
use crate::ui::widgets::dialog::Scope;
use gloo_timers::future::TimeoutFuture;

const CHART_HINT: &str = "1-2: 1d4 silt crabs\n3-5: A cold draught\n6: The Tollmother";
const CHART_HELP: &str = "A row that names bestiary entries becomes a fight in one click.";
const TYPING_PAUSE_MS: u32 = 250;

/// Only the server has the whole bestiary.
#[derive(Clone, Copy)]
struct Foresight {
    s: Screen,
    scope: StoredValue<Scope>,
    chart: StoredValue<Chart>,
    rows: RwSignal<Vec<Brought>>,
}

impl Foresight {
    fn follow(self, chart: Chart) {
        if *self.chart.read_value() == chart {
            return;
        }
        self.chart.set_value(chart.clone());
        self.scope.read_value().spawn(async move {
            let is_current = || *self.chart.read_value() == chart;
            TimeoutFuture::new(TYPING_PAUSE_MS).await;
            if is_current() {
                let rows = api::foresee(self.s.table, chart.clone()).await.unwrap_or_default();
                if is_current() {
                    self.rows.set(rows);
                }
            }
        });
    }

    /// It has a height of its own, so that no button moves when the answer comes.
    fn view(self) -> AnyView {
        let row = |Brought { range, text: row, foes }: &Brought| {
            let foes = if foes.is_empty() { muted("no fight") } else { text("strong", foes) };
            view! { <li>{text("", format!("{range}: {row}"))}{foes}</li> }.into_any()
        };
        let rows = match self.rows.read().as_slice() {
            [] => views![view! { <li>{muted(CHART_HELP)}</li> }],
            rows => rows.iter().map(row).collect(),
        };
        view! { <ul class="read foreseen" aria-label="What each row brings" tabindex="0">{rows}</ul> }.into_any()
    }
}

fn form(g: Gm, known: Option<&(SiteId, SiteView)>, foresight: Foresight) -> AnyView {
    let id = known.map(|(id, _)| *id);
    let form = Form::editor(g.s, id, "site");
    let seen = known.map(|(_, view)| form.original(&view.site));
    let was = seen.as_ref();
    let name = form.text("Name").start_with(was.map(|it| &it.name)).read();
    let dangers = Choices::of(Danger::ALL).start(was.map_or(Danger::Risky, |it| it.danger));
    let danger = form.select("Danger, by the book", dangers);
    let notes = form.lines("Private notes").start_with(was.map(|it| &it.notes)).read();
    let chart = form.lines("Encounter chart").hint(CHART_HINT).start_with(was.map(|it| &it.chart)).read();
    foresight.follow(chart.get().unwrap_or_default());
    let named = |band: &Band| Some((known?.1.foes.iter().find(|row| row.id == band.beast.0)?.clone(), band.count));
    let foes = bestiary::bands(g, &form, &Vec::from_iter(was.iter().flat_map(|it| &it.foes).filter_map(named)));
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
        foresight.view(),
        fold("Foes who wait here", false, views![foes.view()]),
        group("row even", views![save, id.map(|id| sends("Delete", PrepAct::DeleteSite(id)))]),
    ];
    form.view("stack", controls)
}

pub fn editor(g: Gm, known: Option<(SiteId, SiteView)>) -> Dialog {
    Dialog::scoped("Site", move |scope| {
        let scope = StoredValue::new(scope.clone());
        let foresight = Foresight { s: g.s, scope, chart: StoredValue::default(), rows: RwSignal::default() };
        let known = known.clone();
        live(move || form(g, known.as_ref(), foresight))
    })
}
