//! The dashboard's left column: the round, the order, lights, saved effects and the ground.

use super::Gm;
use crate::rules::common::bounded::Minutes;
use crate::rules::d20::command::Sleep;
use crate::rules::d20::light::Source;
use crate::ui::d20::prelude::*;
use crate::ui::d20::scene;

fn pass_time(s: Screen) -> Dialog {
    Dialog::new("Time and sleep", move || {
        let night = views![
            s.picker("Who sleeps", true),
            toggles(
                "The night",
                views![tick("Disturbed", "disturbed", "yes", false), tick("Complete bed rest", "bed", "yes", false)]
            ),
            select("Tended by (Heal, DC 15)", "healer", s.anyone("Nobody"), ""),
            submits("Sleep", "primary", ""),
        ];
        stack(views![
            form(s, "row end", views![number("Minutes", "minutes", 60), submits("Advance", "", "")], |it| it
                .get("minutes")
                .map(GmAct::Advance)),
            heading("Natural healing"),
            form(s, "stack", night, |it| Ok(GmAct::Sleep(
                it.all("who")?,
                Sleep { disturbed: it.has("disturbed"), bed_rest: it.has("bed"), tended_by: it.maybe("healer")? }
            ))),
        ])
    })
}

fn kindle(s: Screen) -> Dialog {
    Dialog::new("Light", move || {
        let sources = Source::ALL.iter().map(|source| submits(source.name(), "", source)).collect();
        form(s, "stack", views![select("Carried by", "bearer", s.anyone("Nobody"), ""), row(sources)], |it| {
            Ok(GmAct::Kindle(it.pressed.parse()?, it.maybe("bearer")?))
        })
    })
}

pub fn panels(g: Gm) -> AnyView {
    let (s, view, scene) = (g.s, g.view.read(), g.s.scene.read());
    let crawling = scene.clock.is_some();
    let round = views![
        s.clock(),
        s.odds(),
        Button::offering(&view.end_round).class("primary big").shortcut("R").view(),
        (!scene.fighting).then(|| {
            let crawl = sends(if crawling { "Stop crawl" } else { "Start crawl" }, GmAct::Crawl(!crawling));
            group(
                "row even",
                views![sends("Skip 10 min", GmAct::Advance(Minutes::of(10))), opens(s, "Rest", pass_time(s)), crawl],
            )
        }),
    ];
    let ground = views![
        muted(listed(scene.ground.iter().map(|(_, name)| name))),
        sends("Leave it all behind", GmAct::ClearGround)
    ];
    stack(views![
        group("panel stack hearth", round),
        scene::order(s),
        panel("Light", scene::lights(s).into_iter().chain([opens(s, "Light one", kindle(s))]).collect()),
        (!view.switches.is_empty()).then(|| panel("Saved effects", views![switcher("Saved effects", &view.switches)])),
        (!scene.ground.is_empty()).then(|| panel("On the ground", ground)),
    ])
}
