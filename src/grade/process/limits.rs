//! How much a run may use.
//!
//! The limits are on what all of a run's processes really use. The kernel's own limits count
//! reserved memory, one process at a time, and a JVM or a sanitizer reserves far more than it uses.

use std::time::Duration;

use crate::grade::tree;

/// The most that one run may print.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
pub(super) const PROCESS_LIMIT: usize = 64;
pub(super) const THREAD_LIMIT: usize = 1024;
/// How often a run is measured.
pub(super) const TICK: Duration = Duration::from_millis(10);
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
