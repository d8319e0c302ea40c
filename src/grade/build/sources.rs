//! The source files among a student's files, and the little that must be known of each.

use std::io::Read;

use crate::grade::submission::Files;
use crate::text::decoded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

pub(in crate::grade) struct Source {
    pub path: String,
    /// `None` for a header.
    pub language: Option<Language>,
    /// In UTF-8, with plain line ends and no spaces before them.
    pub text: String,
    /// Its text without comments or, but for Python, strings; and with single spaces.
    pub code: String,
}

impl Source {
    pub fn stem(&self) -> &str {
        let name = file_name(&self.path);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or(".", |(folder, _)| folder)
    }

    pub fn has_main(&self) -> bool {
        let code = self.code.replace('\n', " ").replace(" (", "(");
        match self.language {
            Some(Language::C | Language::Cpp) => {
                code.starts_with("main(") || code.contains(" main(")
            }
            Some(Language::Java) => code.contains("void main("),
            Some(Language::Rust) => code.contains("fn main(") && self.stem() != "build",
            Some(Language::Python) => !["__init__", "setup", "conftest"].contains(&self.stem()),
            None => false,
        }
    }

    /// The lines with which a Python file imports others, each as its words.
    pub fn import_lines(&self) -> impl Iterator<Item = Vec<&str>> {
        let lines = self
            .code
            .lines()
            .filter(|line| line.starts_with("import ") || line.starts_with("from "));
        lines.map(|line| line.split([' ', ',', '.', '(', ')']).collect())
    }

    /// Every name that a Python file could be importing.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        let is_python = self.language == Some(Language::Python);
        self.import_lines().flatten().filter(move |&name| is_python && name != self.stem())
    }

    /// The paths that a C or C++ file includes between quotes, as they are written.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.code
            .lines()
            .filter(|line| line.starts_with('#'))
            .filter_map(|line| line.split('"').nth(1))
    }

    pub fn uses(&self, wanted: &[&str]) -> bool {
        identifiers(&self.code).any(|word| wanted.contains(&word))
    }

    /// What is left without comments and spacing.
    pub fn essence(&self) -> String {
        without_comments(&self.text, self.language, true).split_whitespace().collect()
    }

    pub fn is_unit_test(&self) -> bool {
        self.uses(&["junit", "unittest", "pytest", "gtest"])
            && !(self.uses(&["argv"]) && self.has_main())
    }

    /// Whether a program that starts in this file can be built with the other.
    pub fn goes_with(&self, other: &Source) -> bool {
        use Language::{C, Cpp};
        self.language == other.language
            || matches!(
                (self.language, other.language),
                (Some(C | Cpp), None) | (Some(Cpp), Some(C))
            )
    }
}

pub(super) fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Turns every source among the files into plain UTF-8, and describes each.
pub(in crate::grade) fn decode(files: &mut Files) -> Vec<Source> {
    let mut sources = Vec::new();
    for (path, content) in files {
        let language = match &*path.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
        {
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            "rs" => Some(Language::Rust),
            "h" | "hpp" | "hh" => None,
            _ => continue,
        };
        let mut bytes = Vec::new();
        let _in_memory = decoded(&content[..]).read_to_end(&mut bytes);
        // A letter stands in for each lost accent, so that names such as `città` stay names.
        let text = String::from_utf8_lossy(&bytes).replace('\u{fffd}', "e");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let code = without_comments(&text, language, language == Some(Language::Python));
        if !code.is_empty() {
            let lines = text.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n");
            sources.push(Source { path: path.clone(), language, text: lines.collect(), code });
        }
        *content = text.into_bytes();
    }
    sources
}

/// Good enough to look for `main`; the compiler gets the real text.
fn without_comments(text: &str, language: Option<Language>, keeps_strings: bool) -> String {
    let is_python = language == Some(Language::Python);
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let closer = match first {
            '#' if is_python => "\n",
            '/' if !is_python && rest.starts_with("//") => "\n",
            '/' if !is_python && rest.starts_with("/*") => "*/",
            '"' | '\'' => {
                let after = after_literal(rest, first);
                if keeps_strings || code.trim_end().ends_with("include") {
                    code += &rest[..rest.len() - after.len()];
                }
                rest = after;
                continue;
            }
            _ => {
                code.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            }
        };
        rest = rest.split_once(closer).map_or("", |(_, after)| after);
        code.push('\n');
    }
    let lines = code.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What follows the string or character at the start of a text, or just its quote if none ends it.
fn after_literal(text: &str, quote: char) -> &str {
    let mut characters = text.char_indices().skip(1).take(1000);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' => break,
            _ if character == quote => return &text[at + 1..],
            _ => {}
        }
    }
    &text[1..]
}
