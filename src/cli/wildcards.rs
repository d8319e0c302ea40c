//! Expands `*.txt`, which the shells of Windows leave to each program.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// The names that a word stands for, or the word itself if there are none.
///
/// No file's name can have `*` or `?` in it there, but brackets are ordinary characters.
pub fn expand(word: OsString) -> Vec<OsString> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let pattern = word.to_str().filter(|word| word.contains(['*', '?']));
    let found = pattern.and_then(|pattern| glob_with(&pattern.replace('[', "[[]"), options).ok());
    let names: Vec<_> = found.into_iter().flatten().flatten().map(OsString::from).collect();
    if names.is_empty() { vec![word] } else { names }
}
