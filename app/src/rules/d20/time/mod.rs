//! Minutes and hours, and the lights that burn through them.

pub mod game_time;
pub mod light;
