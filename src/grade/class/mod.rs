//! A whole class over a term: from Moodle's download to the files that are uploaded back.
//!
//! A run is three steps: [`Class::open`] checks everything and takes in the submissions,
//! [`Class::grade`] grades those that need it, and [`Class::publish`] writes the results.

mod comparison;
mod corrections;
mod disk;
mod grading;
mod marks;
mod names;
mod notice;
mod opening;
mod page;
mod people;
mod publishing;
mod pupil;
mod register;
mod roster;
mod shelf;
mod worksheet;

use std::collections::HashMap;
use std::path::PathBuf;

pub use self::notice::{Change, Notice};
use self::register::{Register, Store};
use self::roster::Key;
use self::worksheet::Worksheet;
use super::{Correction, Course, FileError, Grader, Interrupted, Report, Rubric, Templates};

/// What is asked of one run. Where a field is `None`, the folder's last word on it holds.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Moodle's zip, or a folder or zip with an entry for each student.
    pub submissions: PathBuf,
    /// The results folder.
    pub folder: PathBuf,
    /// Moodle's grading worksheet.
    pub worksheet: Option<PathBuf>,
    /// The course file.
    pub course: Option<Course>,
    /// The seed of the random boards.
    pub seed: Option<u64>,
    /// The top of the scale, over the course file's.
    pub max_score: Option<f64>,
    /// The limit for one run in seconds, over the course file's.
    pub timeout: Option<f64>,
    /// For the students in `submissions`.
    pub templates: Templates,
    /// Whether building and running are confined.
    pub confined: bool,
    /// Whether to grade again everybody in `submissions`, and to take over a folder that has
    /// results but no register.
    pub force: bool,
    /// Files that may lie among the submissions, but are the lecturer's.
    pub not_students: Vec<PathBuf>,
    /// Ends the grading from another thread.
    pub stop: super::Stop,
}

/// A results folder in the middle of a run. No other run can use it meanwhile.
pub struct Class {
    folder: PathBuf,
    /// The real path of this run's submissions.
    submissions: PathBuf,
    store: Store,
    register: Register,
    grader: Grader,
    rubric: Rubric,
    worksheet: Option<Worksheet>,
    corrections: HashMap<Key, Correction>,
}

/// What a run came to.
#[derive(Clone, Debug)]
pub struct Results {
    /// Everybody in the register, by name.
    pub reports: Vec<Report>,
    /// What differs from the last run. `None` if this is the first.
    pub changes: Option<Vec<Change>>,
    /// What else the lecturer should know.
    pub notices: Vec<Notice>,
    /// How to take the grades to Moodle, if there is a worksheet.
    pub upload: Option<Upload>,
}

/// How to take the grades to Moodle.
#[derive(Clone, Copy, Debug)]
pub struct Upload {
    /// The worksheet to upload: [`Results::WORKSHEET`] or [`Results::GRADES_ONLY`].
    pub file: &'static str,
    /// Whether the form's box for overwriting newer records must be ticked.
    pub needs_overwrite: bool,
    /// Whether Moodle was in Italian, rather than in English.
    pub is_italian: bool,
}

impl Results {
    /// The page for the lecturer.
    pub const PAGE: &str = "relazione.html";
    /// The marks, for a spreadsheet.
    pub const MARKS: &str = "voti.csv";
    /// The lecturer's own marks.
    pub const CORRECTIONS: &str = corrections::FILE;
    /// A text file for each student.
    pub const FEEDBACK: &str = "commenti";
    /// The same files, as Moodle takes them.
    pub const FEEDBACK_ZIP: &str = "commenti.zip";
    /// A folder of sources for each student.
    pub const SOURCES: &str = "sorgenti";
    /// The worksheet, filled in.
    pub const WORKSHEET: &str = "foglio-moodle.csv";
    /// The same without its comments, written only if somebody has commented in Moodle.
    pub const GRADES_ONLY: &str = "foglio-moodle-solo-voti.csv";
}

/// Why a run stopped. The folder is left so that the next run completes it.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// It was asked to.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}
