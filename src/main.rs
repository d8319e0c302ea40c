//! The `scacco` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

mod cli;

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    cli::run().into()
}

/// Here Rust's usual entry point parses `/proc/self/maps` so that it could word a stack overflow,
/// which takes longer than checking a board. Of its work, only `SIGPIPE` matters to this program.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    // SAFETY: ignoring a signal installs no handler, and there is no other thread yet.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    cli::run().into()
}
