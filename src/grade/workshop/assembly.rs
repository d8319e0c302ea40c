//! Carries out a recipe's build.

use std::ffi::OsString;
use std::io;

use super::{HOME, MODEL, SOURCES, Workshop};
use crate::grade::build::{self, Recipe, Watch, Words};
use crate::grade::process::{Denial, Launch, Limits};
use crate::grade::{Outcome, Reason, Remark, Run, SourceLine, tree};

/// A program that has been built.
pub(in crate::grade) struct Assembly<'a> {
    pub(super) workshop: &'a Workshop,
    pub(super) recipe: &'a Recipe,
    /// The command that did the last step.
    command: &'a [OsString],
    /// `None` for a language that needs no watching.
    pub(super) watch: Option<Watch>,
}

impl<'a> Assembly<'a> {
    /// The program, or what its failure to build comes to.
    pub fn build(workshop: &'a Workshop, recipe: &'a Recipe) -> io::Result<Result<Self, Outcome>> {
        let mut assembly = Self { workshop, recipe, command: &[], watch: None };
        for attempts in &recipe.steps {
            if let Some(failed) = assembly.take_step(attempts)? {
                let outcome = build::failure(&failed, recipe.doubt.as_ref());
                return Ok(Err(assembly.broken_compiler()?.unwrap_or(outcome)));
            }
        }
        if recipe.checks.is_some() {
            assembly.build_with_less_watch()?;
        }
        Ok(Ok(assembly))
    }

    /// If no attempt succeeds, gives the first: it was the likeliest, so its message is the truest.
    fn take_step(&mut self, attempts: &'a [Words]) -> io::Result<Option<Run>> {
        let mut first = None;
        for command in attempts {
            self.command = command;
            let run = self.run(self.recipe.checks.as_ref().map_or(&[], |checks| &checks.twin))?;
            if run.succeeded() {
                return Ok(None);
            }
            if first.get_or_insert(run).was_stopped() {
                break;
            }
        }
        Ok(first)
    }

    fn broken_compiler(&mut self) -> io::Result<Option<Outcome>> {
        let Some(control) = &self.recipe.control else { return Ok(None) };
        self.command = control;
        let run = self.run(&[])?;
        let reason =
            Reason::Machine("il compilatore non compila nemmeno un programma vuoto".into());
        Ok((!run.succeeded()).then(|| Outcome::Review { reason, output: run.excerpt() }))
    }

    /// Makes the judged build with the best watch that works, of those not yet tried.
    pub(super) fn build_with_less_watch(&mut self) -> io::Result<()> {
        let mut complaint = String::new();
        let builds = self.recipe.checks.iter().flat_map(|checks| &checks.judged);
        for (watch, options) in builds.filter(|(watch, _)| Some(*watch) > self.watch) {
            let run = self.run(options)?;
            if run.succeeded() {
                self.watch = Some(*watch);
                return Ok(());
            }
            complaint = run.excerpt();
        }
        Err(io::Error::other(complaint))
    }

    /// The checks that this compiler cannot make.
    pub(super) fn blind_spots(&self) -> Vec<Remark> {
        let accesses = self.watch.and_then(|watch| match watch {
            Watch::Memory => None,
            Watch::Indices => Some(Remark::OnlyIndices),
            Watch::Nothing => Some(Remark::NoSanitizer),
        });
        let unset = self.recipe.checks.iter().filter(|checks| !checks.sees_unset);
        accesses.into_iter().chain(unset.map(|_| Remark::NoUnsetCheck)).collect()
    }

    /// Where the compiler thinks that an unset variable is read.
    pub(super) fn unset_variable(&self) -> io::Result<Option<SourceLine>> {
        for options in self.recipe.checks.iter().flat_map(|checks| &checks.warnings) {
            let output = self.run(options)?.output;
            let is_about_it =
                |line: &&str| line.contains("warning") && line.contains("uninitialized");
            let mut warnings = output.lines().filter(is_about_it);
            if let Some(line) = warnings.find_map(|warning| self.recipe.listing.named_in(warning)) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn run(&self, options: &[OsString]) -> io::Result<Run> {
        let workshop = self.workshop;
        let (model, home) = (workshop.path(MODEL), workshop.path(HOME));
        let launch = Launch {
            words: &[self.command, options].concat(),
            folder: Some(model.join(SOURCES)),
            environment: &workshop.environment(&home),
            restraint: &workshop.restraint(&[&model, &home], Denial::Pretend)?,
            limits: Limits::BUILD,
            stop: &workshop.stop,
            scratch: Some((workshop.folder.path(), tree::Size::default())),
        };
        let run = launch.run("")?;
        workshop.rule_out_shortage(&run)?;
        Ok(run)
    }
}
