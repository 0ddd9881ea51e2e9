//! The table's charts: rolling, making and editing them.

use super::Office;
use crate::api;
use crate::rules::common::chart::Chart;
use crate::rules::common::library::{ChartAct, ChartId, ChartView, NamedChart};
use crate::ui::prelude::*;
use crate::ui::tools::import;
use crate::ui::widgets::question::typed_number;

const ROWS_HINT: &str = "1-2: 2d6 rats\n3-5: A purse: [[Small finds]]\n6: Nothing";
const ROWS_HELP: &str = "One row a line. Dice in a row are rolled, and [[Name]] rolls the chart of that name too.";

/// The rule set's own chart, which a table's chart can stand in for: the button's label, and the order.
pub type StandIn = (&'static str, fn(Chart) -> Order);

fn read(fields: &Fields) -> Result<NamedChart, Refusal> {
    let (name, dice, rows, notes) =
        (fields.get("name")?, fields.maybe("dice")?, fields.get("rows")?, fields.get("notes")?);
    Ok(NamedChart { name, dice, rows, notes, shared: fields.has("shared") })
}

/// Gaps and overlaps, as they are typed.
fn flaws(s: Shell, saved: Option<&NamedChart>) -> AnyView {
    let typed =
        s.typed.read().as_ref().filter(|fields| fields.has("rows")).map(|fields| {
            Ok::<_, Refusal>(NamedChart::new(Name::of("Chart"), fields.maybe("dice")?, fields.get("rows")?))
        });
    match typed.or(saved.cloned().map(Ok)) {
        None => muted(ROWS_HELP),
        Some(Ok(chart)) => {
            stack(views![muted(format!("{}. {ROWS_HELP}", chart.summary())), text("ember", chart.flaws().join(" "))])
        }
        Some(Err(refusal)) => text("bad", refusal.reason),
    }
}

fn editor(s: Shell, known: Option<(ChartId, NamedChart)>, (stand_in, calling): StandIn) -> Dialog {
    Dialog::new("Chart", move || {
        let (id, chart) = (known.as_ref().map(|(id, _)| *id), known.as_ref().map(|(_, chart)| chart));
        let or_empty = |read: fn(&NamedChart) -> String| chart.map_or(String::new(), read);
        let saved = chart.cloned();
        let controls = views![
            row(views![
                field("Name", "name", or_empty(|it| it.name.to_string()), ""),
                field(
                    "Dice",
                    "dice",
                    or_empty(|it| it.dice.clone().map(String::from).unwrap_or_default()),
                    "To suit the rows"
                ),
            ]),
            group("rows", views![long_field("Rows", "rows", or_empty(|it| it.rows.to_string()), ROWS_HINT)]),
            live(move || flaws(s, saved.as_ref())),
            tick("Players may find and roll it", "shared", "yes", chart.is_some_and(|it| it.shared)),
            fold(
                "Notes",
                chart.is_some_and(|it| !it.notes.as_str().is_empty()),
                views![long_field("Notes", "notes", or_empty(|it| it.notes.to_string()), "")]
            ),
            group(
                "row even",
                views![
                    submits("Save", "primary", ""),
                    chart.map(|it| sends(stand_in, calling(Chart::of(&[(1, 1, &format!("[[{}]]", it.name))])))),
                    id.map(|id| sends("Delete", ChartAct::Delete(id))),
                ]
            ),
        ];
        form(s, "stack", controls, move |fields| Ok(ChartAct::Save(id, read(fields)?.into())))
    })
    .classed("finding")
}

fn look_up(s: Shell, view: &ChartView) -> Dialog {
    let chart = view.id;
    Dialog::new(&view.name, move || {
        let controls = views![
            signed_number("What your dice show", "total", ""),
            tick("In secret", "secret", "yes", false),
            submits("Read", "primary", "")
        ];
        form(s, "row end typing", controls, move |fields| {
            Ok(ChartAct::Roll {
                chart,
                secret: fields.has("secret"),
                total: Some(typed_number(fields.text("total"), "The total")?),
            })
        })
    })
}

fn entry(s: Shell, view: &ChartView, stand_in: StandIn) -> AnyView {
    let (id, named) = (view.id, |button: Button, label: &str| button.named(format!("{label}: {}", view.name)).view());
    let edit = move || {
        wasm_bindgen_futures::spawn_local(async move {
            match api::chart(s.table, id).await {
                Ok(Some(chart)) => s.open(editor(s, Some((id, chart)), stand_in)),
                _ => s.say_no_answer(),
            }
        });
    };
    let mut controls: Vec<_> = view.rolls.iter().map(|offer| named(Button::offering(offer), &offer.label)).collect();
    controls.extend(
        s.own.read().real_dice.then(|| named(Button::opening(s, views!["Real dice"], look_up(s, view)), "Real dice")),
    );
    controls.push(named(Button::new(views!["Edit"], Does::Run(std::sync::Arc::new(edit))), "Edit"));
    stack(views![line(&view.name, &view.detail, controls), text("ember flaw", view.flaws.join(" "))])
}

pub fn dialog(g: Office, stand_in: StandIn) -> Dialog {
    let s = g.s;
    Dialog::new("Charts", move || {
        let charts = g.charts.read();
        stack(views![
            charts.is_empty().then(|| muted(
                "Loot, names, weather, rumours: type a chart, paste one, or import one from a spreadsheet or Foundry."
            )),
            group("boxes", charts.iter().map(|view| entry(s, view, stand_in)).collect()),
            group(
                "row even",
                views![
                    opens(s, "New chart", editor(s, None, stand_in)),
                    action("Import", "", move || s.open(import::dialog(s)))
                ]
            ),
        ])
    })
    .classed("finding")
}
