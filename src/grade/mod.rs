//! Grades solutions of the course exercise, and says which rules they break.
//!
//! ```
//! use scacco::grade::{Ending, Run, Suite, examine};
//!
//! let output = "Il re bianco non è sotto scacco\nIl re nero è sotto scacco\n";
//! let mut always_the_same = |_: Option<&str>| Ok(Run { output: output.into(), ending: Ending::Exited(0) });
//! let outcome = examine(&Suite::new(1), &mut always_the_same)?;
//! assert_eq!(outcome.marks().unwrap().score(30.0), 0.0);
//! # Ok::<(), std::io::Error>(())
//! ```

mod build;
mod cases;
mod choice;
pub mod class;
mod course;
mod error;
mod exam;
mod grader;
mod listing;
mod outcome;
mod process;
mod reason;
mod report;
mod rubric;
mod rule;
mod saved;
mod submission;
mod tree;
mod workshop;

pub use build::is_exposed;
pub use cases::{Malformed, Suite};
pub use course::Course;
pub use error::{FileError, Problem};
pub use exam::{Solution, examine, read_verdicts};
pub use grader::{Grader, Interrupted, Options, Templates};
pub use listing::SourceLine;
pub use outcome::{Diagnosis, Fault, Input, Marks, Outcome, Remark};
pub use process::{Ending, Run, Stop, can_confine};
pub use reason::Reason;
pub use report::{Correction, Report, junit};
pub use rubric::{Rounding, Rubric};
pub use rule::Rule;
pub use submission::Submission;
