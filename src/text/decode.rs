//! From a file's bytes to UTF-8.

use std::fmt;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::italian::describe_io;

/// The most bytes that a single-board file, or one line or block of a batch, may have.
pub const SIZE_LIMIT: usize = 1 << 20;

/// Why there is no text to read. It prints in Italian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// The system refused.
    Io {
        /// Why.
        kind: io::ErrorKind,
        /// The system's own number for the error.
        code: Option<i32>,
    },
    /// It is a document of the kind that has this file ending, such as `pdf`.
    Document(&'static str),
    /// It is over [`SIZE_LIMIT`].
    TooLarge,
}

impl Unreadable {
    /// Whether there is no such file.
    pub fn is_missing(self) -> bool {
        matches!(
            self,
            Self::Io { kind: io::ErrorKind::NotFound | io::ErrorKind::NotADirectory, .. }
        )
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Io { kind: error.kind(), code: error.raw_os_error() }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            _ if self.is_missing() => write!(out, "il file non esiste"),
            Self::Io { kind, code } => {
                let error = code.map_or(kind.into(), io::Error::from_raw_os_error);
                write!(out, "impossibile leggere: {}", describe_io(&error))
            }
            Self::Document(ending) => {
                let kind = ending.to_uppercase();
                write!(out, "è un file {kind}, non testo semplice: va salvato come testo (.txt)")
            }
            Self::TooLarge => write!(out, "il file supera 1 MiB, troppo per una sola scacchiera"),
        }
    }
}

impl std::error::Error for Unreadable {}

/// Yields UTF-8, with no byte-order mark.
pub(crate) fn decoded<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Replaces `text` with all of a small source, in UTF-8. After an error it holds what was read.
///
/// # Errors
/// If reading fails, or the source is too large or is not plain text.
pub fn read_whole(source: impl Read, text: &mut Vec<u8>) -> Result<(), Unreadable> {
    text.clear();
    let mut source = source.take(SIZE_LIMIT as u64 + 1);
    decoded(&mut source).read_to_end(text)?;
    refuse_documents(text)?;
    if source.limit() == 0 { Err(Unreadable::TooLarge) } else { Ok(()) }
}

/// Fails if the first bytes are those of a known kind of file that is not plain text.
pub(crate) fn refuse_documents(text: &[u8]) -> Result<(), Unreadable> {
    let head = &text[..text.len().min(8192)];
    // Some formats start with letters that are also pieces, such as `BM`. So only a start that no
    // board has, or a control character, is worth a closer look.
    let is_suspect =
        matches!(head.first(), Some(b'%' | b'{')) || head.iter().any(|&byte| byte < b'\t');
    if is_suspect && let Some(kind) = infer::get(head) {
        return Err(Unreadable::Document(kind.extension()));
    }
    Ok(())
}
