//! Answers for people and for programs: Italian sentences, JSON and pictures.

mod chess;
mod count;
mod explain;
mod figure;
mod grid;
pub mod json;
mod svg;
mod verdict;
mod vocabulary;
mod xiangqi;

pub use count::CountReport;
pub use explain::{explain, illustrate};
pub use figure::Figure;
pub use verdict::{grouped, sentence, summary, write_verdict};
pub use vocabulary::Described;
pub use xiangqi::MovesReport;
#[cfg(feature = "grade")]
pub(crate) use {explain::listed, vocabulary::Vocabulary};
