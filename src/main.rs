//! The `scacco` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

mod cli;
mod italian;

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    cli::run().into()
}

/// Replaces Rust's usual entry point, which on this system reads `/proc/self/maps` before `main`.
/// That only serves the message for a stack overflow, and takes longer than checking a board.
///
/// Its two other jobs are done here. Writing to a closed pipe must be an error and not a fatal
/// signal. And a standard stream that starts closed is opened on `/dev/null`, or the next file to be
/// opened would get its number and receive the output.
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
