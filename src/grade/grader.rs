//! Takes one solution from its files to its outcome.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use super::build::{self, Tools, Words};
use super::process::{self, Limits};
use super::workshop::{BOARD, SOURCES, Workshop};
use super::{Ending, Outcome, Run, Submission, Suite, examine};
use crate::text::describe_io;

/// How solutions are graded.
#[derive(Clone, Debug)]
pub struct Options {
    /// Picks the boards.
    pub seed: u64,
    /// The limit for one run.
    pub timeout: Duration,
    /// Whether building and running are confined. It needs [`can_confine`](super::can_confine).
    pub confined: bool,
    /// For languages that are not recognised.
    pub templates: Templates,
}

/// Shell command lines, run among a copy of the student's files.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    /// Run once, first.
    pub build: Option<String>,
    /// Run for each case. `{board}` stands for the file's path, which otherwise goes last.
    pub run: Option<String>,
}

/// Grades any number of solutions, from any number of threads, on the same cases.
pub struct Grader {
    options: Options,
    suite: Suite,
    tools: Tools,
}

/// Grading was cut short by [`interrupt`](super::interrupt).
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("valutazione interrotta")]
pub struct Interrupted;

impl Grader {
    /// Makes the cases.
    pub fn new(options: Options) -> Self {
        Self { suite: Suite::new(options.seed), options, tools: Tools::default() }
    }

    /// Builds a submission in a scratch folder, and tries it. `on_run` is called for each run.
    pub fn grade(
        &self,
        submission: &Submission,
        on_run: &dyn Fn(),
    ) -> Result<Outcome, Interrupted> {
        settle(self.build_and_examine(submission, on_run))
    }

    /// Tries a command that the user trusts: it has the limits, but is not confined.
    pub fn grade_command(
        &self,
        command: &[OsString],
        on_run: &dyn Fn(),
    ) -> Result<Outcome, Interrupted> {
        settle(Workshop::open().and_then(|workshop| {
            let words = [command, &[workshop.path(BOARD).into()]].concat();
            self.examine(&workshop, &words, None, on_run)
        }))
    }

    fn build_and_examine(&self, submission: &Submission, on_run: &dyn Fn()) -> io::Result<Outcome> {
        let Options { templates, confined, .. } = &self.options;
        let planned = submission.read().and_then(|mut files| {
            Ok((
                build::plan(&mut files, submission.is_executable(), templates, &self.tools)?,
                files,
            ))
        });
        let (recipe, files) = match planned {
            Ok(planned) => planned,
            Err(reason) => return Ok(Outcome::review(reason)),
        };
        let workshop = Workshop::furnish(&files, &recipe, *confined)?;
        drop(files);
        for step in &recipe.build {
            let attempt = |more: &[OsString]| {
                workshop.run(&[step, more].concat(), Some(SOURCES), Limits::BUILD)
            };
            let succeeds = |run: &Run| run.ending == Ending::Exited(0);
            let first = attempt(&[])?;
            if !succeeds(&first)
                && (recipe.leniency.is_empty()
                    || first.was_stopped()
                    || !succeeds(&attempt(&recipe.leniency)?))
            {
                return Ok(build::failure(&first));
            }
        }
        match &templates.run {
            Some(line) => {
                let line = if line.contains("{board}") {
                    line.clone()
                } else {
                    format!("{line} {{board}}")
                };
                let line = line.replace("{board}", &workshop.path(BOARD).to_string_lossy());
                self.examine(&workshop, &process::shell(line), Some(SOURCES), on_run)
            }
            None => self.examine(
                &workshop,
                &[recipe.start, vec![BOARD.into()]].concat(),
                Some(""),
                on_run,
            ),
        }
    }

    fn examine(
        &self,
        workshop: &Workshop,
        words: &Words,
        folder: Option<&str>,
        on_run: &dyn Fn(),
    ) -> io::Result<Outcome> {
        examine(&self.suite, &mut |text| {
            on_run();
            workshop.lay(text)?;
            workshop.run(words, folder, Limits::of_run(self.options.timeout))
        })
    }
}

/// Trouble with this machine is never the student's fault.
fn settle(outcome: io::Result<Outcome>) -> Result<Outcome, Interrupted> {
    process::check_interrupt().map_err(|_| Interrupted)?;
    Ok(outcome.unwrap_or_else(|error| {
        Outcome::review(format!("impossibile eseguire il programma: {}", describe_io(&error)))
    }))
}
