//! Rolling a d20 against a DC, and what luck, fumbles and fear do to it.

pub mod check;
pub(crate) mod fumble;
pub mod horror;
pub(crate) mod luck;
pub(crate) mod morale;
