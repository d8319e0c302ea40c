//! Finds the one program among a student's files.

use std::collections::HashSet;
use std::io::Read;

use crate::grade::submission::Files;
use crate::text::{decoded, escape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

pub(super) struct Source {
    pub path: String,
    /// `None` for a header.
    pub language: Option<Language>,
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

    fn has_main(&self) -> bool {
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

    pub fn imports(&self, module: &Source) -> bool {
        module.language == Some(Language::Python)
            && self.path != module.path
            && self.import_lines().any(|words| words.contains(&module.stem()))
    }

    fn uses(&self, wanted: &[&str]) -> bool {
        identifiers(&self.code).any(|word| wanted.contains(&word))
    }

    fn is_named_as_test(&self) -> bool {
        let stem = self.stem().to_lowercase();
        stem.starts_with("test")
            || stem.ends_with("test")
            || self.path.split('/').any(|step| ["test", "tests"].contains(&step))
    }

    /// How surely a program starts here. Any Python file can be run, so there it takes more signs.
    fn claim(&self, sources: &[Source]) -> u8 {
        let (reads_arguments, is_guarded) =
            (self.uses(&["argv", "argparse"]), self.uses(&["__main__"]));
        let is_imported =
            sources.iter().any(|other| other.imports(self) && !other.is_named_as_test());
        match self.language {
            _ if !self.has_main() => 0,
            Some(Language::Python) if is_imported => {
                if reads_arguments && is_guarded {
                    4
                } else {
                    0
                }
            }
            _ if self.is_named_as_test() => 1,
            Some(Language::Python) if !reads_arguments && !is_guarded => 2,
            Some(Language::Python) if !reads_arguments => 3,
            _ => 5,
        }
    }
}

pub(super) fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Turns every source among the files into plain UTF-8, and describes each, once.
pub(super) fn decode(files: &mut Files) -> Vec<Source> {
    let mut seen = HashSet::new();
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
        let code = without_comments(&text, language == Some(Language::Python));
        // Students often hand in a file both loose and zipped.
        if seen.insert((language.is_some(), text.split_whitespace().collect::<String>()))
            && !code.is_empty()
        {
            sources.push(Source { path: path.clone(), language, code });
        }
        *content = text.into_bytes();
    }
    sources
}

/// Good enough to look for `main`; the compiler gets the real text.
fn without_comments(text: &str, is_python: bool) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let closer = match first {
            '#' if is_python => "\n",
            '/' if !is_python && rest.starts_with("//") => "\n",
            '/' if !is_python && rest.starts_with("/*") => "*/",
            '"' | '\'' if !is_python && !code.trim_end().ends_with("include") => {
                rest = after_literal(rest, first);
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

/// What follows the string or character at the start of a text. Rust's lifetimes have no end quote.
fn after_literal(text: &str, quote: char) -> &str {
    let mut characters = text.char_indices().skip(1).take(if quote == '"' { 1000 } else { 3 });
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

/// Leaves out the tests, and gives the source where the program starts, or why there is none.
pub(super) fn entry_point(sources: &mut Vec<Source>, files: &Files) -> Result<usize, String> {
    sources.retain(|source| {
        !source.uses(&["junit", "unittest", "pytest", "gtest"])
            || source.uses(&["argv"]) && source.has_main()
    });
    let best = sources.iter().map(|source| source.claim(sources)).max().unwrap_or(0).max(1);
    // Another `main` would not link, and only a test can have one and not be a rival.
    sources.retain(|source| {
        best == 1
            || !(source.has_main() && source.is_named_as_test())
            || source.language == Some(Language::Python)
    });
    let entries: Vec<_> =
        (0..sources.len()).filter(|&index| sources[index].claim(sources) == best).collect();
    let list = |names: Vec<&String>| {
        escape(names.into_iter().take(8).cloned().collect::<Vec<_>>().join(", "))
    };
    match entries[..] {
        [entry] => Ok(entry),
        [] if files.is_empty() => Err("la consegna è vuota".to_owned()),
        [] => Err(format!(
            "nessun programma in C, C++, Java, Python o Rust tra i file consegnati ({})",
            list(files.keys().collect())
        )),
        _ if files
            .keys()
            .filter_map(|path| path.split_once("_assignsubmission_"))
            .map(|(owner, _)| owner)
            .collect::<HashSet<_>>()
            .len()
            > 1 =>
        {
            Err("sono le consegne di una classe, che si valutano con --class".to_owned())
        }
        _ => Err(format!(
            "c'è più di un programma ({})",
            list(entries.iter().map(|&index| &sources[index].path).collect())
        )),
    }
}
