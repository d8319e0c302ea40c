//! How much a run may use, and the meter that tells when it has used too much.
//!
//! The limits are on what all of a run's processes really use. The kernel's own limits count
//! reserved memory, one process at a time, and a JVM or a sanitizer reserves far more than it uses.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Ending, kernel};
use crate::grade::tree;

/// The most that one run may print.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
pub(super) const PROCESS_LIMIT: usize = 64;
const THREAD_LIMIT: usize = 1024;
/// How often a run is measured.
pub(super) const TICK: Duration = Duration::from_millis(10);
/// However busy the machine is, a run ends after this many times its limit.
const WORST_SLOWDOWN: u32 = 30;

#[derive(Clone, Copy)]
pub(in crate::grade) struct Limits {
    pub time: Duration,
    pub memory: u64,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub file_size: u64,
    /// For what is written in all, beyond what the folder held at the start.
    pub disk: tree::Size,
}

impl Limits {
    pub const BUILD: Self = Self {
        time: Duration::from_secs(120),
        memory: 4 << 30,
        file_size: 256 << 20,
        disk: tree::Size { bytes: 1 << 30, entries: 50_000 },
    };

    pub fn of_run(time: Duration) -> Self {
        let disk = tree::Size { bytes: 32 << 20, entries: 1000 };
        Self { time, memory: 1 << 30, file_size: 16 << 20, disk }
    }
}

/// What a run's processes are using at one moment.
#[derive(Default)]
pub(super) struct Usage {
    pub processes: usize,
    pub threads: usize,
    pub memory: u64,
    /// Bytes written so far, also to files that have no name any more.
    pub written: u64,
    pub processor_time: Duration,
    /// Whether any thread is at work, or waiting for a core or the disk.
    pub is_busy: bool,
}

pub(super) struct Meter<'a> {
    limits: Limits,
    /// The folder that the run can write, and how large it may get.
    folder: Option<(&'a Path, tree::Size)>,
    started: Instant,
    last_reading: Instant,
    next_reading: Instant,
    processor_time: Option<Duration>,
    charged: Duration,
}

impl<'a> Meter<'a> {
    pub fn start(limits: Limits, folder: Option<(&'a Path, tree::Size)>) -> Self {
        let now = Instant::now();
        Self {
            limits,
            folder: folder.map(|(path, size)| (path, size + limits.disk)),
            started: now,
            last_reading: now,
            next_reading: now + TICK,
            processor_time: None,
            charged: Duration::ZERO,
        }
    }

    /// The limit that the process group has passed, if any. It is cheap to ask often.
    pub fn read(&mut self, group: u32) -> Option<Ending> {
        let now = Instant::now();
        if now < self.next_reading {
            return None;
        }
        let usage = kernel::usage(group);
        let interval = now - std::mem::replace(&mut self.last_reading, now);
        let before = self.processor_time.replace(usage.processor_time);
        let worked = usage.processor_time.saturating_sub(before.unwrap_or(usage.processor_time));
        // A busy run pays for the processor time that it got, not for waiting its turn.
        self.charged += if usage.is_busy { worked } else { interval };

        let passed = if usage.processes > PROCESS_LIMIT || usage.threads > THREAD_LIMIT {
            Some(Ending::Multiplied)
        } else if usage.memory > self.limits.memory {
            Some(Ending::FilledMemory)
        } else if usage.written > self.limits.disk.bytes
            || self.folder.is_some_and(|(path, most)| tree::survey(path, most).is_none())
        {
            Some(Ending::FilledDisk)
        } else if self.charged > self.limits.time && now - self.started > self.limits.time
            || now - self.started > self.limits.time.saturating_mul(WORST_SLOWDOWN)
        {
            Some(Ending::TimedOut)
        } else {
            None
        };
        // Measuring must stay a small part of the work, also where there are many processes.
        self.next_reading = now + (10 * now.elapsed()).clamp(TICK, 5 * TICK);
        passed
    }
}
