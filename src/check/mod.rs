//! A board's verdict: which king is in check, from where, and whether it can get out.

mod bulk;
mod chess;
mod mate;
mod position;
mod totals;
mod xiangqi;

pub use mate::{EnPassant, Escapes, Move};
pub use position::{BlockedThreat, Position};
pub use totals::{MateTotals, Totals};
