//! Exit statuses.

/// How a run ended. The number is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    AnsweredNo = 1,
    Failed = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}
