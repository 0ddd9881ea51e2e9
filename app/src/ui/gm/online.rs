//! Who can reach the invitation, and the way to an address that anyone can.

use crate::ui::pages::{Origin, Reach};
use crate::ui::prelude::*;

pub fn reach(origin: &Origin) -> AnyView {
    match origin.reach {
        Reach::Computer => text(
            "bad",
            "Only this computer can open these links: the server listens here alone, or the computer is on no \
             network. Join the players' network, and start Emberclock without --bind.",
        ),
        Reach::Network => text("strong", "Only devices on the same network as the server can open these links."),
        Reach::Anywhere => text("strong", format!("Anyone who can reach {} can open these links.", origin.url)),
    }
}

/// `end2end/tests/online.spec.ts` follows it.
pub fn recipe(origin: &Origin) -> AnyView {
    let step = |words: &'static str, code: Option<String>| {
        view! { <li>{words}{code.map(|code| view! { <pre>{code}</pre> })}</li> }
    };
    let steps = [
        step("Point a host name of yours at this computer, and forward ports 80 and 443 to it.", None),
        step(
            "Install Caddy. Save this as Caddyfile, with your host name, and run “caddy run” beside it.",
            Some(format!("table.example.org {{\n  reverse_proxy 127.0.0.1:{}\n}}", origin.port)),
        ),
        step(
            "Start Emberclock again with these options too. The key keeps strangers from creating tables.",
            Some("--public-url https://table.example.org --trusted-proxy 127.0.0.1 --create-key YOUR-KEY".into()),
        ),
        step("Open Invite again. Its links now work from anywhere.", None),
    ];
    let steps = view! { <ol class="recipe">{steps.into_iter().collect_view()}</ol> };
    (!origin.url.starts_with("https:")).then(|| fold("Players somewhere else?", false, views![steps])).into_any()
}
