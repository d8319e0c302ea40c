//! With only the standard library: limits on time and output, and the program's own process ended.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::limits::OUTPUT_LIMIT;
use super::{Ending, Launch};

pub(super) struct ProcessGroup {
    leader: Child,
    output: Receiver<Vec<u8>>,
}

impl ProcessGroup {
    pub fn spawn(launch: &Launch, input: &PipeReader) -> io::Result<Self> {
        let (mut pipe, writer) = io::pipe()?;
        let leader = launch.command(input, writer)?.spawn()?;
        let (sender, output) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(read @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..read].to_vec()).is_ok()
            {}
        });
        Ok(Self { leader, output })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn wait(&mut self, patience: Duration, output: &mut Vec<u8>) -> io::Result<Option<Ending>> {
        match self.output.recv_timeout(patience) {
            Ok(bytes) => output.extend(bytes),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(patience / 10),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let Some(status) = self.leader.try_wait()? else { return Ok(None) };
        while output.len() <= OUTPUT_LIMIT
            && let Ok(bytes) = self.output.recv_timeout(20 * patience)
        {
            output.extend(bytes);
        }
        // Windows ends a process that faults with a status whose top four bits are 0xC.
        let code = status.code().unwrap_or(0);
        Ok(Some(if code as u32 >> 28 == 0xC { Ending::Killed(code) } else { Ending::Exited(code) }))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

pub(in crate::grade) fn shell(line: String) -> Vec<OsString> {
    vec!["cmd".into(), "/C".into(), line.into()]
}

pub(in crate::grade) fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

pub(in crate::grade) fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(in crate::grade) fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::copy(from, to).map(drop)
}
