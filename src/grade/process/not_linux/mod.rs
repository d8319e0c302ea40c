//! Systems with no Landlock and no `/proc`.

#[cfg(unix)]
mod spawn;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
pub(super) use self::spawn::{Tether, start, usage};
use super::Denial;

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
