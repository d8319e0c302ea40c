//! Starts a program on Linux without copying this process first.
//!
//! The standard library forks when a child needs preparing. With other threads at work, that copy
//! costs half as much as a whole run of a C solution. Here the child borrows this process's memory
//! until it execs, while the calling thread sleeps, as in `posix_spawn`.

#![expect(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io::{self, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;

use rustix::process::{self, Pid, WaitOptions};
use rustix::stdio;

use super::Launch;

/// Room for the child's few calls, and for the search along `PATH`.
const STACK_BYTES: usize = 64 << 10;

/// Starts the program as the leader of a new process group. `prepare` runs in the child, and must
/// only make system calls: no allocation, no lock, no panic.
pub(in crate::grade) fn start(
    launch: &Launch,
    input: PipeReader,
    output: PipeWriter,
    prepare: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let c_string = |text: &OsStr| CString::new(text.as_bytes());
    let pointers = |strings: &[CString]| -> Vec<*const c_char> {
        strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
    };
    let words = launch.words.iter().map(|word| c_string(word)).collect::<Result<Vec<_>, _>>()?;
    let variables = launch
        .environment
        .iter()
        .map(|(name, value)| c_string(&[&**name, value].join(OsStr::new("="))));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let folder = launch.folder.as_ref().map(|folder| c_string(folder.as_os_str())).transpose()?;
    let program = words.first().ok_or(io::ErrorKind::NotFound)?;
    let (argv, envp) = (pointers(&words), pointers(&variables));

    let become_program = || -> io::Result<()> {
        process::setpgid(None, None)?;
        stdio::dup2_stdin(&input)?;
        stdio::dup2_stdout(&output)?;
        stdio::dup2_stderr(&output)?;
        folder.as_deref().map_or(Ok(()), process::chdir)?;
        prepare()?;
        // SAFETY: the child has its own signal settings, and both lists end with a null pointer
        // and outlive the call.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(program.as_ptr(), argv.as_ptr(), envp.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let mut failure = None;
    let child = borrow_memory(&mut || failure = become_program().err())?;
    match failure {
        Some(error) => {
            process::waitpid(Some(child), WaitOptions::empty()).map_err(Into::into).and(Err(error))
        }
        None => Ok(child),
    }
}

/// Runs `work` in a new process, and returns when that has exec'd or ended.
fn borrow_memory(mut work: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: this is the pointer passed below, and its owner sleeps meanwhile.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); STACK_BYTES / 16];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has an aligned stack of its own, which grows down from the end given, and
    // CLONE_VFORK holds this thread until the child no longer uses that stack or `work`.
    let id = unsafe {
        libc::clone(enter, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut work).cast())
    };
    Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
}
