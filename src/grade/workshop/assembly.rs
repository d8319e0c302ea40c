//! Carries out a recipe's build.

use std::ffi::OsString;
use std::io;

use super::{HOME, MODEL, SOURCES, Workshop};
use crate::grade::build::{self, Recipe, Words};
use crate::grade::process::{Denial, Launch, Limits};
use crate::grade::{Outcome, Run, SourceLine, tree};

/// A program that has been built.
pub(in crate::grade) struct Assembly<'a> {
    pub(super) workshop: &'a Workshop,
    pub(super) recipe: &'a Recipe,
    /// The command that did the last step.
    command: &'a [OsString],
    pub(super) is_sanitized: bool,
}

impl<'a> Assembly<'a> {
    /// The program, or what its failure to build comes to.
    pub fn build(workshop: &'a Workshop, recipe: &'a Recipe) -> io::Result<Result<Self, Outcome>> {
        let mut assembly = Self { workshop, recipe, command: &[], is_sanitized: false };
        for attempts in &recipe.steps {
            if let Some(failed) = assembly.take_step(attempts)? {
                return Ok(Err(build::failure(&failed, recipe.doubt.as_ref())));
            }
        }
        if let Some(checks) = &recipe.checks {
            assembly.is_sanitized = assembly.run(&checks.sanitized)?.succeeded();
            if !assembly.is_sanitized {
                assembly.drop_sanitizers()?;
            }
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

    /// Builds the program again without them.
    pub(super) fn drop_sanitizers(&mut self) -> io::Result<()> {
        self.is_sanitized = false;
        let run = self.run(self.recipe.checks.as_ref().map_or(&[], |checks| &checks.plain))?;
        if run.succeeded() { Ok(()) } else { Err(io::Error::other(run.excerpt())) }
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
