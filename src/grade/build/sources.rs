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
    /// Its text without comments, and with single spaces.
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

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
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

    fn imports(&self, module: &Source) -> bool {
        let imports = self
            .code
            .lines()
            .filter(|line| line.starts_with("import ") || line.starts_with("from "));
        let mut names = imports.flat_map(|line| line.split([' ', ',', '.', '(', ')']));
        self.path != module.path && names.any(|name| name == module.stem())
    }

    fn is_test(&self) -> bool {
        let path = format!("/{}", self.path.to_lowercase());
        ["/test/", "/tests/", "/test_", "_test.", "test.java", "tests.java"]
            .iter()
            .any(|sign| path.contains(sign))
    }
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
        if seen.insert((language.is_some(), code.clone())) && !code.is_empty() {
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

/// Leaves out the tests, and gives the source where the program starts, or why there is none.
pub(super) fn entry_point(sources: &mut Vec<Source>, files: &Files) -> Result<usize, String> {
    if sources.iter().any(|source| source.has_main() && !source.is_test()) {
        sources.retain(|source| !source.is_test());
    }
    let is_entry = |source: &Source| {
        source.has_main()
            && !sources
                .iter()
                .any(|other| other.imports(source) && source.language == Some(Language::Python))
    };
    let mut entries: Vec<_> =
        (0..sources.len()).filter(|&index| is_entry(&sources[index])).collect();
    // Any Python file can be run, but only one that looks at its arguments can be a solution.
    let is_serious = |&index: &usize| {
        let source = &sources[index];
        source.language != Some(Language::Python)
            || source.words().any(|word| ["argv", "argparse", "__main__"].contains(&word))
    };
    if entries.iter().any(is_serious) {
        entries.retain(is_serious);
    }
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
        _ => Err(format!(
            "c'è più di un programma ({})",
            list(entries.iter().map(|&index| &sources[index].path).collect())
        )),
    }
}
