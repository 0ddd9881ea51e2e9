use super::{SeatAct, SessionAct, StepId, Whisper};
use crate::dice::Formula;
use crate::rules::common::article::Anchor;
use crate::rules::common::library::ChartAct;
use crate::rules::common::prelude::*;
use crate::rules::common::question::Reply;
use crate::rules::{d20, shadowdark};

/// Everything that can be asked of a table. Its JSON is public: see `docs/http.md`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    // Each rule set writes its own orders, so that no screen carries the code for another's.
    #[serde(skip_serializing)]
    Shadowdark(shadowdark::Command),
    #[serde(skip_serializing)]
    D20(d20::Command),
    #[serde(skip_serializing)]
    Chart(ChartAct),
    Reply(Reply),
    Undo(StepId),
    Redo(StepId),
    TakeBack(StepId),
    Say {
        text: Message,
        to: Option<Whisper>,
    },
    Roll {
        dice: Formula,
        to: Option<Whisper>,
    },
    /// A roll if it reads as one, and else talk.
    Chat {
        text: Message,
        to: Option<Whisper>,
    },
    /// A roll that the reference lists, by its place under that rule.
    RollFor {
        rule: Anchor,
        index: usize,
    },
    Session(SessionAct),
    Seat(SeatAct),
    Rename(Name),
}

impl From<Command> for Order {
    fn from(command: Command) -> Order {
        Order::of(&command)
    }
}

impl From<SeatAct> for Order {
    fn from(act: SeatAct) -> Order {
        Command::Seat(act).into()
    }
}

impl TryFrom<&Order> for Command {
    type Error = Refusal;

    fn try_from(order: &Order) -> Result<Command, Refusal> {
        serde_json::from_str(&order.0).map_err(|error| {
            let said = error.to_string();
            let cause = said.rsplit_once(" at line ").map_or(said.as_str(), |(cause, _)| cause);
            // Our own types refuse in whole sentences.
            Refusal::new(if cause.ends_with('.') { cause.into() } else { format!("That is not a command: {cause}.") })
        })
    }
}
