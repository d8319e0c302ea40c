//! Confinement: Landlock says which files a program can reach, and a filter stops the rest.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{io, ptr};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::call::checked;
use super::filter::Filter;
use crate::grade::process::Denial;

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

fn strictly() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// Whether this system can confine a solution to its folder.
pub fn can_confine() -> bool {
    // Before version 3, a confined program could still empty any file.
    strictly().handle_access(AccessFs::from_all(ABI::V3)).and_then(Ruleset::create).is_ok()
        && Filter::is_available()
}

/// Some folders to read, some to write, and nothing else.
pub(in crate::grade) struct Cage {
    rules: OwnedFd,
    pub(super) filter: Filter,
}

impl Cage {
    pub fn new(readable: &[PathBuf], writable: &[&Path], denial: Denial) -> io::Result<Self> {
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
                .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST) & !devices))
        };
        let rules: Option<OwnedFd> = create().map_err(io::Error::other)?.into();
        let scopes_signals = strictly().scope(Scope::Signal).and_then(Ruleset::create).is_ok();
        Ok(Self {
            rules: rules.ok_or(io::ErrorKind::Unsupported)?,
            filter: Filter::confining(denial, scopes_signals),
        })
    }

    /// Puts the calling process under the Landlock rules. It makes system calls only, which is why
    /// it cannot use the `landlock` crate.
    #[expect(unsafe_code)]
    pub(super) fn enter(&self) -> io::Result<()> {
        /// The kernel's `landlock_path_beneath_attr`.
        #[repr(C, packed)]
        struct PathBeneath {
            allowed_access: u64,
            parent_fd: i32,
        }
        const PATH_BENEATH: libc::c_int = 1;

        // Root's privileges go too, and with no_new_privs an exec cannot give them back.
        let none = CapabilitySet::empty();
        let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
        set_capabilities(None, capabilities)?;
        let rules = self.rules.as_raw_fd();
        // Sanitizers must read their own memory map. The rest of /proc stays closed.
        if let Ok(own) = rustix::fs::open(c"/proc/self", OFlags::PATH, Mode::empty()) {
            let allowed_access = (AccessFs::ReadFile | AccessFs::ReadDir).bits();
            let rule = PathBeneath { allowed_access, parent_fd: own.as_raw_fd() };
            let rule = ptr::from_ref(&rule);
            // SAFETY: the rule has the kernel's layout, and outlives the call.
            checked(unsafe {
                libc::syscall(libc::SYS_landlock_add_rule, rules, PATH_BENEATH, rule, 0)
            })?;
        }
        // SAFETY: the call takes no pointer.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) })
    }
}
