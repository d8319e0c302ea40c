//! From bytes to numbered lines, and errors that carry a place.

mod character;
mod error;
mod escape;
mod lines;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use error::{Error, ErrorKind, Excerpt};
pub use escape::{escape, escape_path};
pub(crate) use lines::{Line, Lines};

/// The most bytes that a single-board file, or one line or block of a batch, may have.
pub const SIZE_LIMIT: usize = 1 << 20;

/// Yields UTF-8, with no byte-order mark.
pub(crate) fn decoded<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Replaces `text` with all of a small source, decoded. After an error it holds what was read.
pub fn read_whole(source: impl Read, text: &mut Vec<u8>) -> Result<(), Error> {
    text.clear();
    let mut source = source.take(SIZE_LIMIT as u64 + 1);
    decoded(&mut source).read_to_end(text)?;
    refuse_documents(text)?;
    if source.limit() == 0 { Err(ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

/// Fails if the first bytes are those of a known kind of file that is not plain text.
pub(crate) fn refuse_documents(text: &[u8]) -> Result<(), Error> {
    let head = &text[..text.len().min(8192)];
    // Signatures such as `BM` and `BC` are also piece letters, so one alone proves nothing.
    let suspect =
        matches!(head.first(), Some(b'%' | b'{')) || head.iter().any(|&byte| byte < b'\t');
    match suspect.then(|| infer::get(head)).flatten() {
        Some(kind) => Err(ErrorKind::NotText(kind.extension()).into()),
        None => Ok(()),
    }
}

/// Why the system refused, in Italian where the cause is a common one.
pub fn describe_io(error: &io::Error) -> String {
    use io::ErrorKind::*;
    let cause = match error.kind() {
        NotFound => "il percorso non esiste",
        PermissionDenied => "permesso negato",
        IsADirectory => "è una cartella, non un file",
        NotADirectory => "una parte del percorso non è una cartella",
        AlreadyExists => "esiste già",
        InvalidFilename => "il nome è troppo lungo o non è valido",
        StorageFull | QuotaExceeded => "lo spazio sul disco è esaurito",
        ReadOnlyFilesystem => "il disco è di sola lettura",
        WouldBlock => "il sistema non può avviare altri processi",
        OutOfMemory => "la memoria è esaurita",
        FileTooLarge => "il file supera la dimensione consentita",
        _ => {
            return error
                .raw_os_error()
                .map_or_else(|| error.to_string(), |code| format!("errore di sistema {code}"));
        }
    };
    cause.to_owned()
}

/// A number with its noun: `1 riga`, `7 righe`.
pub(crate) fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
