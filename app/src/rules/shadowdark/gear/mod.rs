//! Carrying, wearing and burning things.

pub(crate) mod armor;
pub mod carrying;
pub mod description;
pub mod equipment;
pub(crate) mod hands;
pub(crate) mod lantern;
pub mod light;
pub(crate) mod overload;
pub mod slots;
