//! Tells when a run has used too much.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Ending;
use super::limits::{Limits, PROCESS_LIMIT, THREAD_LIMIT, TICK};
use super::system::ProcessGroup;
use crate::grade::tree;

/// However busy the machine is, a run ends after this many times its limit.
const WORST_SLOWDOWN: u32 = 30;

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
    pub fn read(&mut self, group: &mut ProcessGroup) -> Option<Ending> {
        let now = Instant::now();
        if now < self.next_reading {
            return None;
        }
        let usage = group.usage();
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
