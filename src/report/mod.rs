//! Answers for people and for programs: Italian sentences, JSON and pictures.

mod chess;
#[cfg(feature = "count")]
mod count;
mod drawing;
mod escapes;
mod explain;
mod figure;
mod grid;
pub mod json;
mod moves;
mod svg;
mod verdict;
mod vocabulary;
mod xiangqi;

#[cfg(feature = "count")]
pub use count::CountReport;
pub use explain::{Wording, explain, illustrate};
pub use figure::Figure;
pub use moves::MovesReport;
pub use verdict::{NO_MATE, placement, sentence, summary, write_verdict};
pub use vocabulary::Described;
#[cfg(feature = "grade")]
pub(crate) use vocabulary::Vocabulary;
