//! Process groups and resource limits.

use std::fs::{self, Permissions};
use std::io::{self, PipeReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::{Cage, Ending, Launch, Limits, OUTPUT_LIMIT, kernel};

/// A program and all that it starts. Dropping it ends them.
pub(super) struct Group {
    leader: Pid,
    /// `None` once nobody can write to it any more.
    output: Option<PipeReader>,
}

impl Group {
    pub fn spawn(launch: &Launch, input: PipeReader, limits: Limits) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        // The JVM reserves far more address space than it uses, so memory is capped as data.
        // The cap on processor time is for a process that has left the group.
        let caps = [
            (Resource::Data, Some(limits.memory)),
            (Resource::Fsize, Some(limits.file_size)),
            (Resource::Cpu, Some(10 * (limits.time.as_secs() + 1))),
            (Resource::Core, Some(0)),
            (Resource::Nproc, kernel::task_ceiling()),
        ];
        let enter_cage = launch.cage.map(Cage::entrance);
        let prepare = move || {
            for (resource, cap) in caps.into_iter().filter(|(_, cap)| cap.is_some()) {
                // This fails where the user's own limit is tighter already.
                let _ = process::setrlimit(resource, Rlimit { current: cap, maximum: cap });
            }
            enter_cage.as_ref().map_or(Ok(()), |enter| enter())
        };
        Ok(Self { leader: kernel::start(launch, input, writer, prepare)?, output: Some(output) })
    }

    pub fn id(&self) -> u32 {
        self.leader.as_raw_nonzero().get().cast_unsigned()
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
                return Ok(Some(status.exit_status().map_or(Ending::Killed, Ending::Exited)));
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

impl Drop for Group {
    fn drop(&mut self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        // The leader may have moved to another group.
        let _ = process::kill_process(self.leader, Signal::KILL);
        let _ =
            rustix::io::retry_on_intr(|| process::waitpid(Some(self.leader), WaitOptions::empty()));
    }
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
