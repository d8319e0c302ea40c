//! Starts a program with only what every Unix has.

use std::io;

use crate::grade::process::Launch;
use crate::grade::process::limits::Usage;

pub(in crate::grade::process) struct Tether;

/// Starts the program as the leader of a new process group. `prepare` must only make system calls.
pub(in crate::grade::process) fn start(
    launch: &Launch,
    input: &io::PipeReader,
    output: io::PipeWriter,
    prepare: impl Fn() + Send + Sync + 'static,
) -> io::Result<(rustix::process::Pid, Tether)> {
    use std::os::unix::process::CommandExt;
    let mut command = launch.command(input, output)?;
    command.args(&launch.words[1..]);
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
pub(in crate::grade::process) fn usage(_: u32) -> Usage {
    Usage::default()
}
