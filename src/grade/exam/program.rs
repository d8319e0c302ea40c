//! What the examiner needs of a solution: to run it on files.

use std::io;

use super::Transcript;
use crate::grade::listing::Listing;
use crate::grade::{Remark, Run, SourceLine};

/// Every case has this one name, so the name tells nothing. It is short, for small buffers, and
/// odd, so that no program opens it by chance.
pub(in crate::grade) const BOARD: &str = "k7q.txt";

/// Runs a solution on a file with this text, or on one that does not exist.
pub type Solution<'a> = dyn FnMut(Option<&str>) -> io::Result<Run> + 'a;

/// The circumstances of one run. The program's argument is always [`BOARD`].
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::grade) struct Trial {
    /// The names and texts of the files that it finds.
    pub files: Vec<(String, String)>,
    /// Its standard input.
    pub typed: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grade) enum Way {
    /// In a host, if there is one.
    Quick,
    /// In a process of its own.
    Fresh,
    /// The build in which unset variables hold junk.
    Twin,
}

pub(in crate::grade) trait Program {
    /// The runs in order, up to and including the first that hits a limit.
    fn run(&mut self, trials: &[Trial], way: Way) -> io::Result<Vec<Transcript>>;

    /// Whether a quick run is other than a fresh one.
    fn is_hosted(&self) -> bool {
        false
    }

    fn dismiss_hosts(&mut self) {}

    fn has_twin(&self) -> bool {
        false
    }

    /// The checks that its language needs, and that cannot be made here.
    fn blind_spots(&self) -> Vec<Remark> {
        Vec::new()
    }

    /// `None` for a command, which runs among the user's own files.
    fn listing(&self) -> Option<&Listing> {
        None
    }

    /// Where its compiler thinks that an unset variable is read.
    fn unset_variable(&self) -> io::Result<Option<SourceLine>> {
        Ok(None)
    }
}

impl Program for &mut Solution<'_> {
    fn run(&mut self, trials: &[Trial], _: Way) -> io::Result<Vec<Transcript>> {
        let mut runs = Vec::new();
        for trial in trials {
            let file = trial.files.iter().find(|(name, _)| name == BOARD);
            runs.push(Transcript::of(&self(file.map(|(_, text)| &**text))?));
            if runs.last().is_some_and(|last: &Transcript| last.run.was_stopped()) {
                break;
            }
        }
        Ok(runs)
    }
}
