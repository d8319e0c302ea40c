//! A whole class: from Moodle's download to the files that are uploaded back.

mod marks;
mod page;
mod results;
mod roster;
mod worksheet;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use self::results::Results;
pub use self::roster::{Student, roster};
pub use self::worksheet::{Filled, Worksheet};
use super::{Grader, Interrupted, Outcome};
use crate::text::{describe_io, escape_path};

/// Why a class cannot be graded, or its results saved. It prints in Italian.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {reason}", escape_path(.path))]
pub struct ClassError {
    path: PathBuf,
    reason: String,
}

impl ClassError {
    fn new(path: &Path, reason: impl Into<String>) -> Self {
        Self { path: path.to_owned(), reason: reason.into() }
    }

    fn io(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |error| Self::new(path, describe_io(&error))
    }
}

/// Grades every student, one on each core, and gives the outcomes in the same order.
pub fn grade_all(
    grader: &Grader,
    students: &[Student],
    on_graded: &(dyn Fn() + Sync),
) -> Result<Vec<Outcome>, Interrupted> {
    let grade =
        |student: &Student| grader.grade(&student.submission, &|| {}).inspect(|_| on_graded());
    students.par_iter().with_max_len(1).map(grade).collect()
}
