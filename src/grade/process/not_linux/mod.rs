//! Systems with no Landlock and no `/proc`.

#[cfg(unix)]
mod spawn;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
pub(super) use self::spawn::{Tether, start};
use super::Denial;
use super::limits::Usage;

/// Whether this system can confine a solution to its folder.
pub fn can_confine() -> bool {
    false
}

pub(in crate::grade) enum Cage {}

impl Cage {
    pub fn new(_: &[PathBuf], _: &[&Path], _: Denial) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Nothing can be seen, so a run pays for all the time that passes.
pub(super) fn usage(_: u32) -> Usage {
    Usage::default()
}
