//! Small pieces of Italian. The library and the command both compile this file, so that neither
//! has to make it public.

// Each of them, under each set of features, uses only some.
#![allow(dead_code)]

use std::fmt::Display;
use std::io;

/// A number with its noun: `1 riga`, `7 righe`.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `a, b e c`
pub fn listed(items: &[String]) -> String {
    joined(items, "e")
}

/// `a, b o c`
pub fn alternatives(items: &[String]) -> String {
    joined(items, "o")
}

fn joined(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// A whole number with its digits in groups: `8.282.676`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(".")
}

/// A number with up to two decimals, after a comma.
pub fn decimal(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}

/// Why the system refused, in words where the cause is a common one.
pub fn describe_io(error: &io::Error) -> String {
    use io::ErrorKind::*;
    let cause = match (error.kind(), error.raw_os_error()) {
        (_, Some(32 | 33)) if cfg!(windows) => "il file è aperto in un altro programma",
        (NotFound, _) => "il percorso non esiste",
        (PermissionDenied, _) => "permesso negato",
        (IsADirectory, _) => "è una cartella, non un file",
        (NotADirectory, _) => "una parte del percorso non è una cartella",
        (AlreadyExists, _) => "esiste già",
        (InvalidFilename, _) => "il nome è troppo lungo o non è valido",
        (StorageFull | QuotaExceeded, _) => "lo spazio sul disco è esaurito",
        (ReadOnlyFilesystem, _) => "il disco è di sola lettura",
        (WouldBlock, _) => "il sistema è a corto di risorse",
        (OutOfMemory, _) => "la memoria è esaurita",
        (FileTooLarge, _) => "il file supera la dimensione consentita",
        (_, Some(code)) => return format!("errore di sistema {code}"),
        (_, None) => return error.to_string(),
    };
    cause.to_owned()
}
