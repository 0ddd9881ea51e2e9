//! Being hurt and healed.

pub(crate) mod constitution;
pub(crate) mod falling;
pub(crate) mod healing;
pub mod hit_points;
pub mod save;
