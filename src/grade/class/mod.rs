//! A whole class: from Moodle's download to the files that are uploaded back.

mod marks;
mod page;
mod results;
mod roster;
mod worksheet;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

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
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let graded = turns.map_while(|turn| {
            let outcome = grader.grade(&students.get(turn)?.submission, &|| {});
            on_graded();
            Some(outcome.map(|outcome| (turn, outcome)))
        });
        graded.collect::<Result<Vec<_>, _>>()
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let shares = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let joined = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.collect::<Result<Vec<_>, _>>()
    })?;
    let mut outcomes = shares.concat();
    outcomes.sort_by_key(|&(turn, _)| turn);
    Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
}
