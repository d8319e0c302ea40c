//! Processes on Windows.

mod job;

use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

use self::job::{Job, has_ended};
use super::limits::{OUTPUT_LIMIT, Usage};
use super::{Ending, Launch};

/// With these, `cmd` takes all between the next quote and the last as its line, unchanged.
const SHELL: [&str; 4] = ["cmd", "/D", "/S", "/C"];

/// Windows does not tell who is waiting for a core or the disk. A run that has worked this
/// recently is taken to be.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// A program and all that it starts. Dropping it ends them.
pub(super) struct ProcessGroup {
    leader: Child,
    /// `None` once the leader has ended.
    job: Option<Job>,
    output: Receiver<Vec<u8>>,
    /// The processor time that it has had, and when that last changed.
    last_work: (Duration, Instant),
}

impl ProcessGroup {
    pub fn spawn(launch: &Launch, input: &PipeReader) -> io::Result<Self> {
        let (mut pipe, writer) = io::pipe()?;
        let mut command = launch.command(input, writer)?;
        match launch.words.split_last() {
            // The usual quoting of arguments means nothing to `cmd`.
            Some((line, start)) if start == SHELL => command.args(&start[1..]).raw_arg(line),
            _ => command.args(&launch.words[1..]),
        };
        // A pipe cannot be read with a time limit, so a thread does it.
        let (sender, output) = mpsc::sync_channel(16);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(read @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..read].to_vec()).is_ok()
            {}
        })?;
        let job = Job::new(launch.limits)?;
        // With a hidden console of its own, it cannot recolour the user's or take keys from it.
        let mut leader = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn()?;
        job.adopt(&leader).inspect_err(|_| drop(leader.kill()))?;
        Ok(Self { leader, job: Some(job), output, last_work: (Duration::ZERO, Instant::now()) })
    }

    pub fn usage(&mut self) -> Usage {
        let usage = self.job.as_ref().map(Job::usage).unwrap_or_default();
        if usage.processor_time != self.last_work.0 {
            self.last_work = (usage.processor_time, Instant::now());
        }
        Usage { is_busy: self.last_work.1.elapsed() < LONGEST_WAIT, ..usage }
    }

    /// Collects output for up to `patience`, and tells the ending once the leader has ended.
    pub fn wait(&mut self, patience: Duration, output: &mut Vec<u8>) -> io::Result<Option<Ending>> {
        let received = self.output.recv_timeout(patience);
        let is_closed = received == Err(RecvTimeoutError::Disconnected);
        output.extend(received.unwrap_or_default());
        if !has_ended(&self.leader, if is_closed { patience } else { Duration::ZERO }) {
            return Ok(None);
        }
        // With the others gone too, nobody holds the pipe, and it can be read to its end.
        self.job = None;
        while output.len() <= OUTPUT_LIMIT
            && let Ok(bytes) = self.output.recv_timeout(100 * patience)
        {
            output.extend(bytes);
        }
        // Windows ends a process that faults with a status whose top byte is 0xC0.
        let status = self.leader.wait()?.code().unwrap_or(0);
        let is_fault = status.to_be_bytes()[0] == 0xC0;
        Ok(Some(if is_fault { Ending::Killed(status) } else { Ending::Exited(status) }))
    }
}

/// The words that run a command line. One like `./gioco FILE` needs no `cmd`, which would refuse it.
pub(in crate::grade) fn shell(line: String) -> Vec<OsString> {
    if line.starts_with('.') && !line.contains(|c| "\"&|<>^%()".contains(c)) {
        return line.split_whitespace().map(OsString::from).collect();
    }
    SHELL.map(OsString::from).into_iter().chain([format!("\"{line}\"").into()]).collect()
}

pub(in crate::grade) fn is_executable(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

pub(in crate::grade) fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(in crate::grade) fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::copy(from, to).map(drop)
}
