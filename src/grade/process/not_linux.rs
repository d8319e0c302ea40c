//! Systems with no Landlock and no `/proc`.

use std::io;
use std::path::{Path, PathBuf};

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

#[cfg(unix)]
pub(super) struct Tether;

/// Starts the program as the leader of a new process group. `prepare` must only make system calls.
#[cfg(unix)]
pub(super) fn start(
    launch: &super::Launch,
    input: &io::PipeReader,
    output: io::PipeWriter,
    prepare: impl Fn() + Send + Sync + 'static,
) -> io::Result<(rustix::process::Pid, Tether)> {
    use std::os::unix::process::CommandExt;
    let mut command = launch.command(input, output)?;
    let prepare = move || {
        prepare();
        Ok(())
    };
    // SAFETY: between fork and exec, `prepare` allocates nothing and takes no lock.
    #[expect(unsafe_code)]
    let command = unsafe { command.process_group(0).pre_exec(prepare) };
    Ok((rustix::process::Pid::from_child(&command.spawn()?), Tether))
}

/// Nothing can be seen, so a run pays for all the time that passes.
pub(super) fn usage(_: u32) -> Usage {
    Usage::default()
}
