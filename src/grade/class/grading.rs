//! Grades the students who need it, saving the register as it goes.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::register::{Digest, Entry, digest};
use super::{Class, ClassError};
use crate::check::Position;
use crate::grade::grader::cores;
use crate::grade::{Outcome, Reason};

/// At most this much work is lost if the process is killed.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);

impl Class {
    /// How many students [`grade`](Self::grade) will grade.
    pub fn waiting(&self) -> usize {
        self.due().len()
    }

    /// Grades them, one on each core. `on_graded` is called for each.
    pub fn grade(&mut self, on_graded: &(dyn Fn() + Sync)) -> Result<(), ClassError> {
        let (due, terms) = (self.due(), self.terms());
        let cores_each = cores() / due.len().max(1);
        let Self { store, register, grader, .. } = self;
        let shared = Mutex::new((register, Instant::now()));
        let grade = |(at, entry): &(usize, Entry)| -> Result<bool, ClassError> {
            let files =
                entry.files.as_ref().map(|files| store.fetch(files, |_| true)).transpose()?;
            let outcome = grader.grade_files(
                files.unwrap_or_default(),
                entry.is_executable,
                &entry.templates,
                cores_each,
                &|| {},
            )?;
            let is_troubled = outcome.is_troubled();
            let (register, saved) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            (register.students[*at].outcome, register.students[*at].terms) =
                (Some(outcome), terms.clone());
            if saved.elapsed() > BETWEEN_SAVES {
                store.save(register)?;
                *saved = Instant::now();
            }
            Ok(is_troubled)
        };
        let troubled =
            due.par_iter().with_max_len(1).map(|one| grade(one).inspect(|_| on_graded()));
        // The machine may have been short of something only while another solution was running.
        let graded = troubled.collect::<Result<Vec<_>, _>>().and_then(|troubled| {
            due.iter()
                .zip(troubled)
                .filter(|&(_, is_troubled)| is_troubled)
                .try_for_each(|(one, _)| grade(one).map(drop))
        });
        let saved = self.store.save(&self.register);
        graded.and(saved.map_err(Into::into))
    }

    fn due(&self) -> Vec<(usize, Entry)> {
        let terms = self.terms();
        let is_due = |entry: &Entry| match &entry.outcome {
            None
            | Some(Outcome::Review {
                reason: Reason::Machine(_) | Reason::MissingTool(_), ..
            }) => true,
            Some(_) => entry.terms != terms && entry.files.is_some(),
        };
        self.register
            .students
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, entry)| is_due(entry))
            .collect()
    }

    /// Stands for all that an outcome depends on besides the files. Weights are not part of it:
    /// they are applied to outcomes afresh in every run.
    fn terms(&self) -> Digest {
        let suite = self.grader.suite();
        let boards = suite.boards.iter().map(|board| board.diagram().to_string());
        let timeout = self.register.course.timeout(self.register.timeout);
        let settings = [env!("CARGO_PKG_VERSION").to_owned(), format!("{timeout:?}")];
        digest(
            settings
                .into_iter()
                .chain(boards)
                .chain(suite.malformed.iter().map(|file| file.text.clone())),
        )
    }
}
