//! Starts a program, and watches it to its end.

use std::io::{self, PipeReader, Write};

use super::launch::Launch;
use super::limits::{OUTPUT_LIMIT, TICK};
use super::meter::Meter;
use super::run::{Ending, Run};
use super::system::ProcessGroup;
use crate::grade::Reason;

impl Launch<'_> {
    /// Runs to the end or to a limit, with a little text on standard input. Whatever the program
    /// started is ended with it.
    pub fn run(&self, typed: &str) -> io::Result<Run> {
        let (input, mut keyboard) = io::pipe()?;
        keyboard.write_all(typed.as_bytes())?;
        drop(keyboard);
        self.watch(&mut self.spawn(&input)?, |_| None)
    }

    /// If the trouble is with the program and not with the machine, the error holds a [`Reason`].
    pub(super) fn spawn(&self, input: &PipeReader) -> io::Result<ProcessGroup> {
        // These pass: a file just written is busy while another thread's child has yet to exec,
        // and processes run short while another run is being stopped for making too many.
        let passes = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::ExecutableFileBusy | io::ErrorKind::WouldBlock)
        };
        let mut pause = TICK / 100;
        loop {
            self.stop.check()?;
            match ProcessGroup::spawn(self, input) {
                Err(error) if passes(&error) && pause < 200 * TICK => std::thread::sleep(pause),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(io::Error::other(Reason::MissingCommand));
                }
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    return Err(io::Error::other(Reason::Denied));
                }
                group => return group,
            }
            pause *= 2;
        }
    }

    /// Collects output until the program ends, passes a limit, or `reported` finds an ending in it.
    pub(super) fn watch(
        &self,
        group: &mut ProcessGroup,
        mut reported: impl FnMut(&mut Vec<u8>) -> Option<Ending>,
    ) -> io::Result<Run> {
        let mut meter = Meter::start(self.limits, self.scratch);
        let mut output = Vec::new();
        let ending = loop {
            let ended = group.wait(TICK, &mut output)?;
            self.stop.check()?;
            if output.len() > OUTPUT_LIMIT {
                break Ending::Flooded;
            }
            if let Some(ending) =
                ended.or_else(|| reported(&mut output)).or_else(|| meter.read(group))
            {
                break ending;
            }
        };
        Ok(Run { output: String::from_utf8_lossy(&output).replace("\r\n", "\n"), ending })
    }
}
