use super::{Gm, calls::party_picker};
use crate::rules::shadowdark::gear::{GearAct, Goods};
use crate::ui::shadowdark::prelude::*;
use crate::ui::shadowdark::sheet::goods;

fn read(fields: &Fields) -> Result<Command, Refusal> {
    let treasure = || {
        if fields.pressed.starts_with("coins") { fields.coins().map(Goods::Coins) } else { goods::read_goods(fields) }
    };
    let act = match fields.pressed.as_str() {
        "xp" => Act::GainXp(fields.get("xp")?),
        "luck" => Act::AwardLuck(Shift::of(1)),
        "coins" | "item" => Act::Gear(GearAct::Gain(treasure()?)),
        _ => return Ok(GmAct::Leave(treasure()?).into()),
    };
    Ok(Command::Each { who: fields.all("who")?, act })
}

pub fn dialog(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Award", move || {
        let hand_out = |what: &str| {
            row(views![submits("To each", "", what), submits("On the ground", "", format!("{what} on the ground"))])
        };
        let controls = views![
            party_picker(s, true, true),
            group(
                "row end typing",
                views![
                    number("XP", "xp", 1),
                    submits("Award XP", "primary", "xp"),
                    submits("Award a luck token", "", "luck")
                ]
            ),
            fold("Coins", true, views![goods::coin_fields(), hand_out("coins")]),
            fold("An item", false, views![goods::goods_fields(s), hand_out("item")]),
        ];
        form(s, "stack", controls, read)
    })
}
