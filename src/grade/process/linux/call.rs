//! Raw system calls.

use std::io;

/// The result of a system call that gives -1 when it fails.
pub(super) fn checked(result: impl Into<i64>) -> io::Result<()> {
    if result.into() == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
