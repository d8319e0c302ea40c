//! The `scacco` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

mod cli;

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    cli::run().into()
}

/// Here Rust's usual entry point parses `/proc/self/maps` so that it could word a stack overflow,
/// which takes longer than checking a board. The rest of its work is done here: a closed pipe
/// becomes an error, and no file can take the place of a standard stream that was left closed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    // SAFETY: no handler is installed, the path is a C string, and there is no other thread yet.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        for stream in 0..3 {
            if libc::fcntl(stream, libc::F_GETFD) == -1 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
            }
        }
    }
    cli::run().into()
}
