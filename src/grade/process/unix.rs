//! Process groups and resource limits.

use std::fs::{self, Permissions};
use std::io::{self, PipeReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::limits::{OUTPUT_LIMIT, Usage};
use super::{Ending, Launch, kernel};

/// A program and all that it starts. Dropping it ends them.
pub(super) struct ProcessGroup {
    leader: Pid,
    /// `None` once nobody can write to it any more.
    output: Option<PipeReader>,
    _tether: kernel::Tether,
}

impl ProcessGroup {
    pub fn spawn(launch: &Launch, input: &PipeReader) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let caps = [(Resource::Fsize, launch.limits.file_size), (Resource::Core, 0)];
        let prepare = move || {
            for (resource, cap) in caps {
                // This fails where the user's own limit is tighter already.
                let _ =
                    process::setrlimit(resource, Rlimit { current: Some(cap), maximum: Some(cap) });
            }
            keep_only_standard_streams();
        };
        let (leader, _tether) = kernel::start(launch, input, writer, prepare)?;
        Ok(Self { leader, output: Some(output), _tether })
    }

    pub fn usage(&self) -> Usage {
        kernel::usage(self.leader.as_raw_nonzero().get().cast_unsigned())
    }

    /// Collects output for up to `patience`, and tells the ending once the leader has ended, even
    /// if a child of it still holds the pipe.
    pub fn wait(&mut self, patience: Duration, output: &mut Vec<u8>) -> io::Result<Option<Ending>> {
        self.collect(patience, output)?;
        let closed = Instant::now();
        loop {
            // The leader is left unreaped, so that its group's number cannot be used again.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if let Some(status) = process::waitid(WaitId::Pid(self.leader), options)? {
                while output.len() <= OUTPUT_LIMIT && self.collect(Duration::ZERO, output)? {}
                return Ok(Some(match status.terminating_signal() {
                    Some(signal) => Ending::of_signal(signal),
                    None => Ending::Exited(status.exit_status().unwrap_or(0)),
                }));
            }
            // A process closes its files a moment before it is seen to have ended.
            match closed.elapsed() {
                waited if self.output.is_some() || waited > patience => return Ok(None),
                waited if waited < Duration::from_micros(200) => std::thread::yield_now(),
                waited => std::thread::sleep(waited),
            }
        }
    }

    /// Reads once, and says whether there was anything.
    fn collect(&mut self, patience: Duration, output: &mut Vec<u8>) -> io::Result<bool> {
        let Some(pipe) = &mut self.output else { return Ok(false) };
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        if !matches!(poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&timeout)), Ok(1..)) {
            return Ok(false);
        }
        let mut buffer = [0; 8192];
        let read = pipe.read(&mut buffer)?;
        output.extend_from_slice(&buffer[..read]);
        self.output.take_if(|_| read == 0);
        Ok(read > 0)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        // The leader may have moved to another group.
        let _ = process::kill_process(self.leader, Signal::KILL);
        let _ = retry_on_intr(|| process::waitpid(Some(self.leader), WaitOptions::empty()));
        while retry_on_intr(|| process::waitpgid(self.leader, WaitOptions::empty())).is_ok() {}
    }
}

/// Has exec close every other descriptor, also those that this process inherited.
#[expect(unsafe_code)]
fn keep_only_standard_streams() {
    // SAFETY: these calls take no pointer, and only set a flag.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0 {
            return;
        }
        for descriptor in 3..1024 {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
    }
}

pub(in crate::grade) fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(fs::read_link(from)?, to)
}

/// The words that run a command line.
pub(in crate::grade) fn shell(line: String) -> Vec<std::ffi::OsString> {
    vec!["/bin/sh".into(), "-c".into(), line.into()]
}

pub(in crate::grade) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub(in crate::grade) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}
