//! Runs other people's programs within limits. What is particular to a system is behind `system`.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod kernel;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "not_unix.rs")]
mod system;
#[cfg(target_os = "linux")]
mod vfork;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(super) use self::kernel::Cage;
pub use self::kernel::can_confine;
pub(super) use self::system::{is_executable, make_executable, shell};

/// The most that one run may print.
const OUTPUT_LIMIT: usize = 1 << 20;
/// The most processes that one run may have at a time.
const PROCESS_LIMIT: usize = 64;
/// How often a run that is silent is looked at.
const TICK: Duration = Duration::from_millis(10);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ends every run, now and from now on, with [`io::ErrorKind::Interrupted`]. It is meant for Ctrl-C.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub(super) fn check_interrupt() -> io::Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        Err(io::ErrorKind::Interrupted.into())
    } else {
        Ok(())
    }
}

/// What to start, and where.
pub(super) struct Launch<'a> {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// `None` is the current one.
    pub folder: Option<PathBuf>,
    pub environment: &'a [(OsString, OsString)],
    #[cfg_attr(not(unix), expect(dead_code))]
    pub cage: Option<&'a Cage>,
}

#[cfg(not(target_os = "linux"))]
impl Launch<'_> {
    fn command(
        &self,
        input: io::PipeReader,
        output: io::PipeWriter,
    ) -> io::Result<std::process::Command> {
        let (program, arguments) = self.words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = std::process::Command::new(program);
        command.args(arguments).env_clear().envs(self.environment.iter().cloned());
        command.current_dir(self.folder.clone().unwrap_or(".".into()));
        command.stdin(input).stdout(output.try_clone()?).stderr(output);
        Ok(command)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub time: Duration,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub memory: u64,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub file_size: u64,
}

impl Limits {
    pub const BUILD: Self =
        Self { time: Duration::from_secs(120), memory: 4 << 30, file_size: 256 << 20 };

    pub fn of_run(time: Duration) -> Self {
        Self { time, memory: 1 << 30, file_size: 16 << 20 }
    }
}

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Run {
    /// Its standard output and standard error together.
    pub output: String,
    /// How it ended.
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By a signal.
    Killed,
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for starting too many processes.
    Multiplied,
}

/// How runtimes, and shells, report an error that the program did not catch.
const CRASH_REPORTS: [&str; 8] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "panicked at ",
    "Unhandled exception",
    "\ngoroutine ",
    "\nNode.js v",
    "Segmentation fault",
    "terminate called ",
];

impl Run {
    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.ending, Ending::TimedOut | Ending::Flooded | Ending::Multiplied)
    }

    pub(super) fn crashed(&self) -> bool {
        match self.ending {
            Ending::Exited(status) => {
                status != 0 && CRASH_REPORTS.iter().any(|sign| self.output.contains(sign))
            }
            ending => ending == Ending::Killed,
        }
    }

    pub(super) fn is_orderly(&self) -> bool {
        !self.was_stopped() && !self.crashed()
    }

    /// The start and the end of the output, safe to print.
    pub(super) fn excerpt(&self) -> String {
        const EACH_END: usize = 15;
        let shorten = |line: &str| {
            crate::text::escape(line.replace('\t', "    ").chars().take(200).collect::<String>())
        };
        let mut lines: Vec<_> = self.output.trim_end().lines().collect();
        if self.was_stopped() && lines.len() > 3 {
            lines.splice(3.., ["[…]"]);
        } else if lines.len() > 2 * EACH_END {
            lines.splice(EACH_END..lines.len() - EACH_END, ["[…]"]);
        }
        lines.into_iter().map(shorten).collect::<Vec<_>>().join("\n")
    }
}

/// Runs a command to its end or to a limit. Whatever it started is ended with it.
pub(super) fn run(launch: &Launch, limits: Limits) -> io::Result<Run> {
    check_interrupt()?;
    // For programs that end with «premi invio».
    let (input, mut keys) = io::pipe()?;
    keys.write_all(b"\n\n\n\n\n\n\n\n")?;
    drop(keys);

    let started = Instant::now();
    let mut group = system::Group::spawn(launch, input, limits)?;
    let mut output = Vec::new();
    let mut next_census = 5 * TICK;
    let ending = loop {
        if let Some(ending) = group.wait(TICK, &mut output)? {
            break ending;
        }
        check_interrupt()?;
        let elapsed = started.elapsed();
        // Time spent waiting for a core is the machine's, not the program's.
        if elapsed > limits.time
            && elapsed > limits.time + kernel::time_queued(group.id()).min(4 * limits.time)
        {
            break Ending::TimedOut;
        }
        if output.len() > OUTPUT_LIMIT {
            break Ending::Flooded;
        }
        if elapsed > next_census {
            next_census = elapsed + 5 * TICK;
            if kernel::processes_in_group(group.id()) > PROCESS_LIMIT {
                break Ending::Multiplied;
            }
        }
    };
    Ok(Run { output: String::from_utf8_lossy(&output).into_owned(), ending })
}
