//! What each piece threatens: by walking its steps, and from tables of the walker's answers.

mod tables;
mod walker;

pub(crate) use tables::CHESS;
#[cfg(feature = "count")]
pub(crate) use tables::Tables;
pub(crate) use walker::{DIAGONAL, JUMPS, STRAIGHT};
pub use walker::{Pattern, threats};
