//! What only Linux offers: confinement, and a view of what a run is using.

mod cage;
mod call;
mod filter;
mod spawn;
mod usage;

pub(in crate::grade) use self::cage::Cage;
pub use self::cage::can_confine;
pub(super) use self::spawn::{Tether, start};
pub(super) use self::usage::usage;
