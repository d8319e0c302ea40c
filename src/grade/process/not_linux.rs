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
    pub(super) fn entrance(&self) -> fn() -> io::Result<()> {
        match *self {}
    }
}

/// Starts the program as the leader of a new process group. `prepare` must only make system calls.
#[cfg(unix)]
pub(super) fn start(
    launch: &super::Launch,
    input: io::PipeReader,
    output: io::PipeWriter,
    prepare: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<rustix::process::Pid> {
    use std::os::unix::process::CommandExt;
    let mut command = launch.command(input, output)?;
    // SAFETY: between fork and exec, `prepare` allocates nothing and takes no lock.
    #[expect(unsafe_code)]
    let command = unsafe { command.process_group(0).pre_exec(prepare) };
    Ok(rustix::process::Pid::from_child(&command.spawn()?))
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
