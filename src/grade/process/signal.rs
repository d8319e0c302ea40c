//! The names of the signals that end a program.

#[cfg(unix)]
pub(in crate::grade) fn signal_name(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGBUS => "SIGBUS",
        libc::SIGABRT => "SIGABRT",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGXFSZ => "SIGXFSZ",
        _ => return None,
    })
}

/// The same fault has the same name on every system. The statuses are those of `ntstatus.h`.
#[cfg(windows)]
pub(in crate::grade) fn signal_name(status: i32) -> Option<&'static str> {
    Some(match status.cast_unsigned() {
        // A bad address, or the end of the stack.
        0xC000_0005 | 0xC000_00FD => "SIGSEGV",
        // A whole number divided by zero, or too large.
        0xC000_0094 | 0xC000_0095 => "SIGFPE",
        0xC000_001D => "SIGILL",
        // A spoilt heap, or `abort`.
        0xC000_0374 | 0xC000_0409 => "SIGABRT",
        _ => return None,
    })
}
