//! A seccomp filter for what Landlock does not cover: files' modes and times, sockets, other
//! processes, and whatever would outlast a run. seccomp(2) describes the little language.

use std::io;

use libc::*;

use super::call::checked;
use crate::grade::process::Denial;

/// The kernel's name for this machine's calling convention, from `linux/audit.h`.
const ARCHITECTURE: Option<u32> = cfg_select! {
    target_arch = "x86_64" => Some(0xC000_003E),
    target_arch = "aarch64" => Some(0xC000_00B7),
    _ => None,
};

/// `fchmodat2`. It and all later calls do not exist here, so a new kernel opens no new door. The
/// same test covers the x32 calls, whose numbers are higher still.
const FIRST_UNKNOWN_CALL: u32 = 452;

const CHANGES_METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
];
const CHANGES_METADATA_THE_OLD_WAY: &[c_long] = cfg_select! {
    target_arch = "x86_64" => {
        &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]
    }
    _ => &[],
};
const REACHES_OTHER_PROCESSES: &[c_long] = &[
    SYS_socket,
    SYS_connect,
    SYS_bind,
    SYS_ptrace,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
    SYS_unshare,
    SYS_setns,
];
const OUTLASTS_THE_RUN: &[c_long] = &[
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
];
/// These would get round the filter or the meter. Libraries do without them on older kernels.
const HAS_A_PLAINER_WAY: &[c_long] =
    &[SYS_clone3, SYS_io_uring_setup, SYS_memfd_create, SYS_memfd_secret];
const SENDS_A_SIGNAL: &[c_long] = &[
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
    SYS_pidfd_send_signal,
];
/// `F_SETOWN_EX`, which like `F_SETOWN` has the kernel send signals on a program's behalf.
const SET_OWNER_EXTENDED: c_int = 15;

/// A test on one of a call's arguments.
enum When<'a> {
    OneOf(&'a [u32]),
    NoneOf(&'a [u32]),
    HasAnyBit(c_int),
}

pub(super) struct Filter(Vec<sock_filter>);

impl Filter {
    pub fn is_available() -> bool {
        let action = SECCOMP_RET_ERRNO;
        // SAFETY: the kernel only reads the action.
        #[expect(unsafe_code)]
        let answer =
            unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) };
        ARCHITECTURE.is_some() && answer == 0
    }

    /// Keeps every process in its group. One that asks to leave is told that it has.
    pub fn keeping_the_group() -> Self {
        let mut filter = Self::starting(SECCOMP_RET_ALLOW);
        filter.fail(&[SYS_setsid, SYS_setpgid], 0);
        filter.finished()
    }

    /// The whole filter. Where Landlock cannot keep signals inside, none can be sent.
    pub fn confining(denial: Denial, landlock_scopes_signals: bool) -> Self {
        let mut filter = Self::starting(SECCOMP_RET_KILL_PROCESS);
        filter.0.extend([jump(BPF_JGE, FIRST_UNKNOWN_CALL, 0, 1), failure(ENOSYS)]);
        filter.fail(&[SYS_setsid, SYS_setpgid], 0);
        let error = match denial {
            Denial::Refuse => EPERM,
            Denial::Pretend => 0,
        };
        filter.fail(&[CHANGES_METADATA, CHANGES_METADATA_THE_OLD_WAY].concat(), error);
        filter.fail(&[REACHES_OTHER_PROCESSES, OUTLASTS_THE_RUN].concat(), EPERM);
        filter.fail(HAS_A_PLAINER_WAY, ENOSYS);
        filter.fail(&[SYS_fallocate], EOPNOTSUPP);
        if !landlock_scopes_signals {
            filter.fail(SENDS_A_SIGNAL, EPERM);
        }

        // Other requests can change the flags of a file that is only open for reading.
        let plain_requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as u32);
        filter.fail_when(SYS_ioctl, 1, When::NoneOf(&plain_requests), ENOTTY);
        // A lease on a compiler's file would stall everybody else's build.
        let commands = [F_SETLEASE, F_SETOWN, SET_OWNER_EXTENDED].map(c_int::cast_unsigned);
        filter.fail_when(SYS_fcntl, 1, When::OneOf(&commands), EPERM);
        // One end of a datagram pair can still send to any named socket.
        filter.fail_when(SYS_socketpair, 1, When::HasAnyBit(SOCK_DGRAM), EPERM);
        filter.fail_when(SYS_prlimit64, 0, When::NoneOf(&[0]), EPERM);
        filter.fail_when(SYS_clone, 0, When::HasAnyBit(CLONE_NEWUSER | CLONE_PARENT), EPERM);
        // It would hide the process's files in /proc from the meter.
        filter.fail_when(SYS_prctl, 0, When::OneOf(&[PR_SET_DUMPABLE as u32]), EPERM);
        filter.finished()
    }

    /// Applies it to the calling process and all its descendants. It makes system calls only.
    pub fn install(&self) -> io::Result<()> {
        let program = sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        // SAFETY: the kernel copies the instructions, which outlive the call.
        #[expect(unsafe_code)]
        checked(unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &raw const program) })
    }

    /// Calls in another convention, such as 32-bit ones, have other numbers: they get `foreign`.
    fn starting(foreign: u32) -> Self {
        Self(vec![
            load(std::mem::offset_of!(seccomp_data, arch)),
            jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            verdict(foreign),
            load(std::mem::offset_of!(seccomp_data, nr)),
        ])
    }

    /// The calls do nothing and give this error; 0 is success.
    fn fail(&mut self, calls: &[c_long], error: c_int) {
        let calls: Vec<_> = calls.iter().map(|&call| call as u32).collect();
        self.0.extend(one_of(&calls, failure(error)));
    }

    /// Decides a call by the low half of one argument, which is all that these calls read.
    fn fail_when(&mut self, call: c_long, argument: usize, when: When, error: c_int) {
        let (allow, fail) = (verdict(SECCOMP_RET_ALLOW), failure(error));
        let test = match when {
            When::OneOf(values) => [one_of(values, fail), vec![allow]].concat(),
            When::NoneOf(values) => [one_of(values, allow), vec![fail]].concat(),
            When::HasAnyBit(bits) => vec![jump(BPF_JSET, bits.cast_unsigned(), 0, 1), fail, allow],
        };
        self.0.push(jump(BPF_JEQ, call as u32, 0, test.len() + 1));
        self.0.push(load(std::mem::offset_of!(seccomp_data, args) + 8 * argument));
        self.0.extend(test);
    }

    fn finished(mut self) -> Self {
        self.0.push(verdict(SECCOMP_RET_ALLOW));
        self
    }
}

/// Instructions that end in `then` if the loaded value is among `values`, and otherwise go on.
fn one_of(values: &[u32], then: sock_filter) -> Vec<sock_filter> {
    let tests = values.iter().zip((0..values.len()).rev());
    let tests = tests.map(|(&value, left)| jump(BPF_JEQ, value, left, usize::from(left == 0)));
    tests.chain([then]).collect()
}

fn load(offset: usize) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset as u32 }
}

/// Compares the loaded value with `k`, and skips so many instructions.
fn jump(test: u32, k: u32, if_so: usize, if_not: usize) -> sock_filter {
    sock_filter { code: (BPF_JMP | test | BPF_K) as u16, jt: if_so as u8, jf: if_not as u8, k }
}

fn verdict(k: u32) -> sock_filter {
    sock_filter { code: (BPF_RET | BPF_K) as u16, jt: 0, jf: 0, k }
}

fn failure(error: c_int) -> sock_filter {
    verdict(SECCOMP_RET_ERRNO | error.cast_unsigned())
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;
    use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};

    use super::*;

    /// A filter binds only the thread that installs it, so this is all that an older kernel has.
    #[test]
    fn without_landlock_it_stops_sockets_and_signals() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("canary");
        let _listener = UnixListener::bind(&path).unwrap();
        let attempts = move || {
            [
                UdpSocket::bind("127.0.0.1:0").is_ok(),
                UnixStream::connect(&path).is_ok(),
                UnixDatagram::pair().is_ok(),
                rustix::process::test_kill_process(rustix::process::getpid()).is_ok(),
                UnixStream::pair().is_ok(),
            ]
        };
        assert_eq!(attempts(), [true; 5]);
        let filtered = std::thread::spawn(move || {
            rustix::thread::set_no_new_privs(true).unwrap();
            Filter::confining(Denial::Refuse, false).install().unwrap();
            attempts()
        });
        assert_eq!(filtered.join().unwrap(), [false, false, false, false, true]);
    }
}
