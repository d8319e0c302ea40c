//! What one run of a program came to.

/// One run of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// By the signal with this number; on Windows, by the fault with this status.
    Killed(i32),
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for starting too many processes or threads.
    Multiplied,
    /// It was stopped for using too much memory.
    FilledMemory,
    /// It was stopped for writing too much to files.
    FilledDisk,
}

impl Ending {
    pub(super) fn of_signal(signal: i32) -> Self {
        // The kernel sends this one for a file past the limit.
        if super::signal_name(signal) == Some("SIGXFSZ") {
            Self::FilledDisk
        } else {
            Self::Killed(signal)
        }
    }
}

impl Run {
    /// Whether it hit a limit.
    pub(in crate::grade) fn was_stopped(&self) -> bool {
        !matches!(self.ending, Ending::Exited(_) | Ending::Killed(_))
    }

    pub(in crate::grade) fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    /// The start and the end of the output, safe to print.
    pub(in crate::grade) fn excerpt(&self) -> String {
        const EACH_END: usize = 15;
        let mut lines: Vec<_> = self.output.trim_end().lines().collect();
        if self.was_stopped() && lines.len() > 3 {
            lines.splice(3.., ["[…]"]);
        } else if lines.len() > 2 * EACH_END {
            lines.splice(EACH_END..lines.len() - EACH_END, ["[…]"]);
        }
        lines.into_iter().map(printable).collect::<Vec<_>>().join("\n")
    }
}

/// A line that a student or a student's program wrote, cut short and safe to print.
pub(in crate::grade) fn printable(line: &str) -> String {
    crate::text::escape(line.chars().take(200).collect::<String>().replace('\t', "    "))
}
