//! What all the threads and inputs of one check share.

use std::sync::{Mutex, OnceLock, PoisonError};

use scacco::check::{MateTotals, Totals};
use scacco::report::Figure;

use super::task::Task;
use crate::cli::console::Console;
use crate::cli::diagnostic::Diagnostics;
use crate::cli::exit::Exit;
use crate::cli::hint::Adviser;
use crate::cli::progress::Progress;

pub struct Session<'a> {
    pub task: Task,
    pub adviser: Adviser,
    pub console: &'a Console,
    pub progress: Progress,
    pub findings: Mutex<Findings>,
    diagnostics: OnceLock<Diagnostics>,
    last_header: Mutex<Vec<u8>>,
}

#[derive(Default)]
pub struct Findings {
    pub totals: Totals,
    pub mates: MateTotals,
    /// Whether `--in-check` has taken a board.
    pub any_selected: bool,
    /// The first board, if it is to be saved as a picture.
    pub picture: Option<Figure>,
}

impl<'a> Session<'a> {
    pub fn new(task: Task, adviser: Adviser, console: &'a Console, progress: Progress) -> Self {
        let (findings, diagnostics, last_header) = Default::default();
        Self { task, adviser, console, progress, findings, diagnostics, last_header }
    }

    pub fn diagnostics(&self) -> Diagnostics {
        *self.diagnostics.get_or_init(|| Diagnostics::new(self.console))
    }

    /// Tables with the same header are printed as one.
    pub fn is_new_header(&self, header: &[u8]) -> bool {
        let mut last = self.last_header.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *last, header.trim_ascii().to_vec()) != *last
    }

    pub fn finish(self) -> Findings {
        self.findings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Findings {
    pub fn absorb(&mut self, other: Self) {
        self.totals += other.totals;
        self.mates += other.mates;
        self.any_selected |= other.any_selected;
        self.picture = self.picture.take().or(other.picture);
    }

    /// How the task ends if nothing more is found.
    pub fn exit(&self, task: &Task) -> Exit {
        if self.totals.errors > 0 {
            Exit::Failed
        } else if task.selection.is_some() && !self.any_selected {
            Exit::AnsweredNo
        } else {
            Exit::Answered
        }
    }
}
