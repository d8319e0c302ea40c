//! Systems with no Landlock and no `/proc`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Whether this system can confine a solution to its folder.
pub fn can_confine() -> bool {
    false
}

pub(in crate::grade) enum Cage {}

impl Cage {
    pub fn new(_: &[PathBuf], _: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    #[cfg(unix)]
    pub(super) fn entrance(&self) -> io::Result<fn() -> io::Result<()>> {
        match *self {}
    }
}

#[cfg(unix)]
pub(super) fn task_ceiling() -> Option<u64> {
    None
}

pub(super) fn processes_in_group(_: u32) -> usize {
    1
}

pub(super) fn time_queued(_: u32) -> Duration {
    Duration::ZERO
}
