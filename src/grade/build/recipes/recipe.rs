//! What it takes to build and start one program.

use std::ffi::OsString;

use crate::grade::Reason;
use crate::grade::build::tools::Tool;
use crate::grade::listing::Listing;
use crate::grade::submission::Files;

pub(in crate::grade) type Words = Vec<OsString>;

/// Paths in it are relative to the folder that holds the folder of sources.
#[derive(Default)]
pub(in crate::grade) struct Recipe {
    pub tools: Vec<Tool>,
    /// Files to add, or to put in the place of the student's.
    pub files: Files,
    /// Each step is a list of commands, tried in turn until one succeeds.
    pub steps: Vec<Vec<Words>>,
    pub checks: Option<Checks>,
    /// Builds an empty program. If this fails too, the compiler is broken.
    pub control: Option<Words>,
    /// Why a failed build may not be the student's fault.
    pub doubt: Option<Reason>,
    pub start: Words,
    /// What starts the program's [host](crate::grade::process::Host), if it can have one.
    pub host: Option<Words>,
    /// In place of `start`: a line for the shell, to be run among the sources.
    pub shell_line: Option<String>,
    pub listing: Listing,
}

/// Options for the last step's command, which make builds that give away faults of memory.
pub(in crate::grade) struct Checks {
    /// The build that is judged, in which unset variables are zero: the first of these that works.
    pub judged: Vec<(Watch, Words)>,
    /// Whether the compiler can choose what unset variables hold.
    pub sees_unset: bool,
    /// A second build, in which unset variables hold junk. `start_twin` starts it.
    pub twin: Words,
    pub start_twin: Words,
    /// Each of these may make the compiler name the line that reads an unset variable.
    pub warnings: Vec<Words>,
}

/// Which bad accesses a build reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::grade) enum Watch {
    Memory,
    /// Only those by index, into an array of a fixed size.
    Indices,
    Nothing,
}

/// The folder that holds the copy of the student's files.
pub(in crate::grade) const SOURCES: &str = "consegna";
pub(super) const PROGRAM: &str = "./programma.exe";

impl Recipe {
    pub(super) fn add_support(&mut self, name: &str, content: &str) {
        self.files.insert(format!("supporto/{name}"), content.into());
    }
}

/// A path that no tool can take for an option.
pub(super) fn local(path: &str) -> OsString {
    format!("./{path}").into()
}
