//! Starts a program on Linux without copying this process first.
//!
//! The standard library forks when a child needs preparing. With other threads at work, that copy
//! costs half as much as a whole run of a C solution. Here the child borrows this process's memory
//! until it execs, while the calling thread sleeps, as in `posix_spawn`. So the parent prepares
//! everything, and the child only makes system calls: no allocation, no lock, no signal handler.

#![expect(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::ptr;
use std::sync::LazyLock;

use rustix::process::{self, Pid, WaitOptions};
use rustix::stdio;

use super::call::checked;
use super::filter::Filter;
use crate::grade::process::{Launch, Restraint};

/// The child's calls are the same whatever the arguments, and need a small part of this.
const STACK_BYTES: usize = 64 << 10;
/// The `fcntl` command that chooses which signal announces an event on a file.
const SET_SIGNAL: c_int = 10;

static GROUP_FILTER: LazyLock<Option<Filter>> =
    LazyLock::new(|| Filter::is_available().then(Filter::keeping_the_group));

/// Ends a process group when it is closed, even if that is because this process was killed.
///
/// It is both ends of a pipe. Each is set to send SIGKILL to the group when something happens at
/// the other, and closing counts.
pub(in crate::grade::process) struct Tether {
    ends: (PipeReader, PipeWriter),
    /// The leader's folder in `/proc`. A cage's rule for it holds only while the kernel keeps it.
    _folder: Option<File>,
}

impl Tether {
    fn tie_to_own_group(&self) -> io::Result<()> {
        let group = -process::getpid().as_raw_pid();
        let settings =
            [(libc::F_SETOWN, group), (SET_SIGNAL, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)];
        for end in [self.ends.0.as_raw_fd(), self.ends.1.as_raw_fd()] {
            for (command, value) in settings {
                // SAFETY: these commands take no pointer.
                checked(unsafe { libc::fcntl(end, command, value) })?;
            }
        }
        Ok(())
    }
}

/// Starts the program as the leader of a new session. `prepare` runs in the child.
pub(in crate::grade::process) fn start(
    launch: &Launch,
    input: &PipeReader,
    output: PipeWriter,
    prepare: impl Fn(),
) -> io::Result<(Pid, Tether)> {
    let c_string = |text: &OsStr| CString::new(text.as_bytes());
    let program = c_string(launch.program()?.as_os_str())?;
    let words = launch.words.iter().map(|word| c_string(word)).collect::<Result<Vec<_>, _>>()?;
    let variables =
        launch.environment.iter().map(|(name, value)| [&**name, value].join("=".as_ref()));
    let variables = variables.map(|pair| c_string(&pair)).collect::<Result<Vec<_>, _>>()?;
    let folder = launch.folder.as_ref().map(|folder| c_string(folder.as_os_str())).transpose()?;
    let (argv, envp) = (pointers(&words), pointers(&variables));
    // A script with no `#!` line is for the shell.
    let shell_argv = [&[c"/bin/sh".as_ptr(), program.as_ptr()], &argv[1..]].concat();
    let (cage, filter) = match launch.restraint {
        Restraint::None => (None, None),
        Restraint::Group => (None, GROUP_FILTER.as_ref()),
        Restraint::Caged(cage) => (Some(cage), Some(&cage.filter)),
    };
    let tether = Tether { ends: io::pipe()?, _folder: None };
    // Orphans come to this process, so that it can wait until the whole group has gone.
    adopt_orphans();

    let become_program = || -> io::Result<()> {
        process::setsid()?;
        tether.tie_to_own_group()?;
        stdio::dup2_stdin(input)?;
        stdio::dup2_stdout(&output)?;
        stdio::dup2_stderr(&output)?;
        folder.as_deref().map_or(Ok(()), process::chdir)?;
        // A host that forks for each run can then tell if a run left a process behind.
        adopt_orphans();
        // With fixed addresses, a read out of bounds finds the same bytes in every run.
        // SAFETY: the call takes no pointer. Where it is refused, addresses stay random.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        if let Some(filter) = filter {
            rustix::thread::set_no_new_privs(true)?;
            cage.map_or(Ok(()), |cage| cage.enter())?;
            filter.install()?;
        }
        prepare();
        reset_signals();
        // SAFETY: the lists end with a null pointer, and they and their strings outlive the calls.
        unsafe {
            libc::execve(program.as_ptr(), argv.as_ptr(), envp.as_ptr());
            if io::Error::last_os_error().raw_os_error() == Some(libc::ENOEXEC) {
                libc::execve(shell_argv[0], shell_argv.as_ptr(), envp.as_ptr());
            }
        }
        Err(io::Error::last_os_error())
    };
    let mut failure = None;
    let child = borrow_memory(&mut || failure = become_program().err())?;
    if let Some(error) = failure {
        rustix::io::retry_on_intr(|| process::waitpid(Some(child), WaitOptions::empty()))?;
        return Err(error);
    }
    Ok((child, Tether { _folder: File::open(format!("/proc/{child}")).ok(), ..tether }))
}

/// An emulator may refuse. Orphans are then still ended with their group, but not waited for.
fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

/// Gives every signal its default action, and only then lets signals in.
fn reset_signals() {
    let mut none = MaybeUninit::uninit();
    // SAFETY: the child has its own signal settings, and the set is filled before it is read.
    unsafe {
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(none.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
    }
}

/// Runs `work` in a new process with signals blocked, and returns when that has exec'd or ended.
fn borrow_memory(mut work: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: this is the pointer passed below, and its owner sleeps meanwhile.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); STACK_BYTES / 16];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is filled before it is read. The child has an aligned stack of its own,
    // which grows down from the end given, and CLONE_VFORK holds this thread until the child no
    // longer uses that stack or `work`.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
        let top = stack.as_mut_ptr_range().end.cast();
        let id = libc::clone(enter, top, flags, (&raw mut work).cast());
        let child = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error);
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
        child
    }
}
