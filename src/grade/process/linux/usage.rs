//! What `/proc` tells about a process group. The formats are in proc(5).

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::grade::process::limits::{PROCESS_LIMIT, Usage};

/// The kinds of memory that are a process's own, as `status` names them. Libraries are not.
const MEMORY: [&str; 4] = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"];

pub(in crate::grade::process) fn usage(group: u32) -> Usage {
    let mut usage = Usage::default();
    for process in members(group).take(PROCESS_LIMIT + 1) {
        usage.processes += 1;
        usage.written += field(&read(&process, "io"), "wchar:");
        usage.processor_time += processor_time(&read(&process, "stat"));
        // Threads share their memory, but one that has ended shows none.
        let mut memory = 0;
        for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
            let status = read(&thread.path(), "status");
            usage.threads += 1;
            usage.is_busy |= status.contains("\nState:\tR") || status.contains("\nState:\tD");
            memory = memory.max(MEMORY.iter().map(|kind| 1024 * field(&status, kind)).sum());
        }
        usage.memory += memory;
    }
    usage
}

fn members(group: u32) -> impl Iterator<Item = PathBuf> {
    let group_of = |entry: &fs::DirEntry| {
        let process = entry.file_name().to_str()?.parse().ok()?;
        // Kernel threads are in group 0, which rustix cannot represent.
        // SAFETY: the call takes no pointer.
        #[expect(unsafe_code)]
        u32::try_from(unsafe { libc::getpgid(process) }).ok()
    };
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter(move |entry| group_of(entry) == Some(group)).map(|entry| entry.path())
}

/// Empty if the process has gone.
fn read(folder: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into_owned()
}

fn field(text: &str, name: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}

/// User and system time, of the process and of the children that it has waited for.
fn processor_time(stat: &str) -> Duration {
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks: u64 = after_name.skip(11).take(4).flat_map(str::parse::<u64>).sum();
    Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second())
}
