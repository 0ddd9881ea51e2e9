//! The dialog for house rules and variants.

use super::Gm;
use crate::rules::shadowdark::settings::Setting;
use crate::rules::shadowdark::view::SettingView;
use crate::ui::shadowdark::prelude::*;

fn list(settings: &[SettingView]) -> AnyView {
    stack(
        settings
            .iter()
            .map(|setting| line(&setting.name, &setting.about, views![switcher(&setting.name, &setting.values)]))
            .collect(),
    )
}

pub fn dialog(g: Gm) -> Dialog {
    Dialog::new("House rules and settings", move || {
        let prep = g.prep.read();
        let presets = row(views![
            sends("All house rules", Setting::AllRules(true)),
            sends("By the book", Setting::AllRules(false))
        ]);
        let start = |typed: &str| Ok(Setting::ClockStart(typed.parse()?).into());
        let start = Form::new(g.s, "settings").number("Clock's start").start(prep.clock_start).saves(&start);
        group(
            "columns settings",
            views![
                stack(views![group("line", views![heading("House rules"), presets]), list(&prep.house_rules)]),
                stack(views![
                    heading("Settings"),
                    line("The clock starts at", "Applies from the next site.", views![start]),
                    list(&prep.settings)
                ]),
            ],
        )
    })
    .staying()
    .wide()
}
