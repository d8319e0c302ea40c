//! A process that stays, and runs a solution again and again without paying for its start-up.
//!
//! For each run it is sent one byte for a length, and then that much text for the solution's
//! standard input. After the solution's output it writes [`END`], the exit status (a signal's
//! number with a minus) and a newline. Whenever it has a doubt, it just exits.

use std::io::{self, PipeReader, PipeWriter, Write};

use super::system::ProcessGroup;
use super::{Ending, Launch, Run};

const END: &[u8] = b"\0scacco ";

pub(in crate::grade) struct Host {
    group: ProcessGroup,
    orders: PipeWriter,
    /// Kept open, so that writing to a host that has gone raises no SIGPIPE.
    _input: PipeReader,
}

impl Host {
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let (input, orders) = io::pipe()?;
        Ok(Self { group: launch.spawn(&input)?, orders, _input: input })
    }

    /// `None` if only a fresh process can tell. Then, and after a limit, the host is of no more use.
    pub fn run(&mut self, launch: &Launch, typed: &str) -> io::Result<Option<Run>> {
        let Ok(length) = u8::try_from(typed.len()) else { return Ok(None) };
        self.orders.write_all(&[&[length], typed.as_bytes()].concat())?;
        let mut is_reported = false;
        let run = launch
            .watch(&mut self.group, |output| take_ending(output).inspect(|_| is_reported = true))?;
        // The other limits are on totals, to which the host and its earlier runs add.
        let is_sure = is_reported || matches!(run.ending, Ending::TimedOut | Ending::Flooded);
        Ok(is_sure.then_some(run))
    }
}

fn take_ending(output: &mut Vec<u8>) -> Option<Ending> {
    let from_end = output.iter().rev().take(32).position(|&byte| byte == 0)?;
    let start = output.len() - 1 - from_end;
    let status = output[start..].strip_prefix(END)?.strip_suffix(b"\n")?;
    let status: i32 = str::from_utf8(status).ok()?.parse().ok()?;
    output.truncate(start);
    Some(if status < 0 {
        Ending::of_signal(status.saturating_neg())
    } else {
        Ending::Exited(status)
    })
}
