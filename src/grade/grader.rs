//! Takes one submission from its files to its outcome.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use super::build::{self, Recipe, Tools};
use super::process::{Limits, Stop};
use super::submission::Files;
use super::workshop::{Assembly, Bench, Workshop};
use super::{Outcome, Reason, Submission, Suite, choice, exam};
use crate::board::Board;
use crate::italian::describe_io;

/// More cores than this gain one solution nothing.
const MOST_CORES: usize = 8;

/// How solutions are graded.
#[derive(Clone, Debug)]
pub struct Options {
    /// Picks the random boards, which cost no marks.
    pub seed: u64,
    /// The limit for one run.
    pub timeout: Duration,
    /// Whether building and running are confined. It needs [`can_confine`](super::can_confine).
    pub confined: bool,
    /// For languages that are not recognised.
    pub templates: Templates,
}

/// Shell command lines, run among a copy of the student's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Templates {
    /// Run once, first.
    pub build: Option<String>,
    /// Run for each case. `{board}` stands for the file's path, which otherwise goes last.
    pub run: Option<String>,
}

/// Grades any number of solutions, from any number of threads, on the same cases.
///
/// On Linux it makes this process a child subreaper, so that it can see every run's processes end.
pub struct Grader {
    options: Options,
    suite: Suite,
    tools: Tools,
    stop: Stop,
}

/// Grading was cut short by a [`Stop`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("valutazione interrotta")]
pub struct Interrupted;

impl Grader {
    /// Makes the cases.
    pub fn new(options: Options) -> Self {
        Self {
            suite: Suite::new(options.seed),
            options,
            tools: Tools::default(),
            stop: Stop::default(),
        }
    }

    /// With a lecturer's own boards, which count like the fixed ones.
    pub fn with_boards(self, boards: &[Board]) -> Self {
        Self { suite: self.suite.with_boards(boards), ..self }
    }

    /// With a way to end its work from another thread.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    pub(super) fn suite(&self) -> &Suite {
        &self.suite
    }

    /// Builds a submission in a scratch folder, and tries it. `on_run` is called for each run.
    pub fn grade(
        &self,
        submission: &Submission,
        on_run: &(dyn Fn() + Sync),
    ) -> Result<Outcome, Interrupted> {
        match submission.read() {
            Ok(files) => {
                let templates = &self.options.templates;
                self.grade_files(files, submission.is_executable(), templates, cores(), on_run)
            }
            Err(reason) => Ok(Outcome::review(reason)),
        }
    }

    /// Tries a command that the user trusts: it has the limits, but is not confined.
    pub fn grade_command(
        &self,
        command: &[OsString],
        on_run: &(dyn Fn() + Sync),
    ) -> Result<Outcome, Interrupted> {
        settle(
            &self.stop,
            Workshop::open(&self.stop).and_then(|workshop| {
                let mut bench = Bench::trusting(&workshop, command, self.limits(), on_run)?;
                exam::conduct(&self.suite, &mut bench)
            }),
        )
    }

    pub(super) fn grade_files(
        &self,
        mut files: Files,
        is_executable: bool,
        templates: &Templates,
        cores: usize,
        on_run: &(dyn Fn() + Sync),
    ) -> Result<Outcome, Interrupted> {
        let recipes = match build::recipes(&mut files, is_executable, templates, &self.tools) {
            Ok(recipes) => recipes,
            Err(reason) => return Ok(Outcome::review(reason)),
        };
        let mut programs = Vec::new();
        for (name, recipe) in recipes {
            let outcome = match recipe {
                Ok(recipe) => settle(&self.stop, self.try_recipe(&files, &recipe, cores, on_run))?,
                Err(reason) => Outcome::review(reason),
            };
            programs.push((name, outcome));
        }
        Ok(choice::among(programs))
    }

    fn try_recipe(
        &self,
        files: &Files,
        recipe: &Recipe,
        cores: usize,
        on_run: &(dyn Fn() + Sync),
    ) -> io::Result<Outcome> {
        let workshop = Workshop::furnish(files, recipe, self.options.confined, &self.stop)?;
        let assembly = match Assembly::build(&workshop, recipe)? {
            Ok(assembly) => assembly,
            Err(failure) => return Ok(failure),
        };
        let mut bench = Bench::new(assembly, self.limits(), cores.clamp(1, MOST_CORES), on_run)?;
        exam::conduct(&self.suite, &mut bench)
    }

    fn limits(&self) -> Limits {
        Limits::of_run(self.options.timeout)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Trouble with this machine is never the student's fault.
fn settle(stop: &Stop, outcome: io::Result<Outcome>) -> Result<Outcome, Interrupted> {
    stop.check().map_err(|_| Interrupted)?;
    Ok(outcome.unwrap_or_else(|error| {
        Outcome::review(
            error.downcast().unwrap_or_else(|error| Reason::Machine(describe_io(&error))),
        )
    }))
}
