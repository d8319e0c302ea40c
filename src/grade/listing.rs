//! A program's sources by line, so that a report can point into them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::process::printable;
use crate::text::escape;

/// A line of a student's source. It prints as `main.c, riga 40`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The file's path, without the folders that hold the whole submission.
    pub file: String,
    /// Its number, from 1.
    pub line: usize,
    /// What is written there, safe to print.
    pub text: String,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, riga {}", escape(&self.file), self.line)
    }
}

#[derive(Clone, Default)]
pub(super) struct Listing(Vec<Listed>);

#[derive(Clone)]
struct Listed {
    /// How the path ends in a compiler's or a runtime's messages.
    called: String,
    file: String,
    text: String,
}

impl Listing {
    pub fn add(&mut self, called: &str, file: &str, text: &str) {
        self.0.push(Listed { called: called.into(), file: file.into(), text: text.into() });
    }

    /// The line that a message names, as `main.c:40` or as Python's `main.py", line 40`.
    pub fn named_in(&self, message: &str) -> Option<SourceLine> {
        let named = |source: &Listed| {
            let (before, after) = message.rsplit_once(&source.called)?;
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let line: usize = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            let text = printable(source.text.lines().nth(line.checked_sub(1)?)?.trim());
            let is_whole_name = !before.ends_with(char::is_alphanumeric);
            is_whole_name.then(|| SourceLine { file: source.file.clone(), line, text })
        };
        let found = self.0.iter().filter_map(|source| Some((source.called.len(), named(source)?)));
        found.max_by_key(|&(length, _)| length).map(|(_, line)| line)
    }

    /// What stands between quotes anywhere in the sources.
    pub fn quoted(&self) -> impl Iterator<Item = &str> {
        let lines = self.0.iter().flat_map(|source| source.text.lines());
        lines
            .flat_map(|line| ['"', '\''].map(|quote| line.split(quote).skip(1).step_by(2)))
            .flatten()
    }
}
