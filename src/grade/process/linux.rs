//! Confinement with Landlock, and what `/proc` tells about a run.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

pub(super) use super::vfork::start;

/// Whatever of this version the kernel has is used.
const NEWEST: ABI = ABI::V10;

/// What programs need beyond the system's and the toolchain's folders.
const HARMLESS: [&str; 11] = [
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// Whether this system can confine a solution to its folder.
pub fn can_confine() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    // Before version 3, a confined program could still empty any file.
    strict.handle_access(AccessFs::from_all(ABI::V3)).and_then(Ruleset::create).is_ok()
}

/// A set of rules: some folders to read, one to write, and no network.
pub(in crate::grade) struct Cage(OwnedFd);

impl Cage {
    pub fn new(readable: &[PathBuf], writable: &Path) -> io::Result<Self> {
        let create = || -> Result<_, RulesetError> {
            let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(HARMLESS, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_all(NEWEST)))?
                .add_rules(path_beneath_rules([writable], AccessFs::from_all(NEWEST) & !devices))
        };
        let rules: Option<OwnedFd> = create().map_err(io::Error::other)?.into();
        rules.map(Self).ok_or(io::ErrorKind::Unsupported.into())
    }

    /// What a child calls to step inside. It makes system calls only.
    pub(super) fn entrance(&self) -> impl Fn() -> io::Result<()> {
        || {
            // Root's privileges go too, and with no_new_privs an exec cannot give them back.
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            set_no_new_privs(true)?;
            // SAFETY: the call takes no pointer. The crate's own wrapper would consume the rules,
            // which the parent still needs.
            #[expect(unsafe_code)]
            let status =
                unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        }
    }
}

/// A cap for `RLIMIT_NPROC`, which counts all of the user's threads and not only a run's.
pub(super) fn task_ceiling() -> Option<u64> {
    static CEILING: OnceLock<Option<u64>> = OnceLock::new();
    *CEILING.get_or_init(|| {
        let load = fs::read_to_string("/proc/loadavg").ok()?;
        let tasks: u64 = load.split(['/', ' ']).nth(4)?.parse().ok()?;
        Some(tasks + 1024 + 64 * std::thread::available_parallelism().ok()?.get() as u64)
    })
}

pub(super) fn processes_in_group(group: u32) -> usize {
    let in_group = |entry: fs::DirEntry| {
        let _process: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        (str::from_utf8(after_name).ok()?.split(' ').nth(3)?.parse() == Ok(group)).then_some(())
    };
    fs::read_dir("/proc").map_or(0, |entries| entries.flatten().filter_map(in_group).count())
}

/// How long a process's most delayed thread has been ready to run but without a core.
pub(super) fn time_queued(process: u32) -> Duration {
    let queued = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    Duration::from_nanos(threads.filter_map(queued).max().unwrap_or(0))
}
