//! In how many ways can some pieces stand on a board in peace?
//!
//! ```
//! use scacco::board::Shape;
//! use scacco::count::{Material, Question, Rule};
//! use scacco::parse::Letters;
//!
//! let material = Material::parse("KNkn", Letters::English)?;
//! let question = Question::new(material, Rule::Enemies, Shape::CHESS)?;
//! assert_eq!(question.plan().run(&|_| {}).count, 8_282_676);
//! # Ok::<(), scacco::count::QuestionError>(())
//! ```
//!
//! There are three methods, and a plain search that they are tested against:
//!
//! | rule | method |
//! |---|---|
//! | `enemies`, `check` | list one army, or the kings (`tree`); count the rest by formula (`completion`) |
//! | `all` | list all but two pieces (`tree`); count those by their squares (`pair`) |
//! | `all`, with one kind or no sliders | go square by square (`sweep`) |

mod completion;
mod error;
mod estimate;
mod geometry;
mod material;
mod pair;
mod plan;
mod question;
mod search;
mod sums;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;
mod ways;
mod words;

pub use error::QuestionError;
pub use estimate::Cost;
/// A count. No answer can outgrow it: 64 squares, each empty or with one of 12 pieces, give under 2²³⁷.
pub use ethnum::U256;
pub use material::Material;
pub use plan::{Counts, Strategy};
pub use question::{Question, Rule, parse_shape};
pub use search::Search;
