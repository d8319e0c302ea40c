//! How each language is built and started. Builds run among the sources, and write one level up.

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

mod c;
mod java;
mod python;
mod rust;

use std::ffi::OsString;

use super::sources::{Language, Source};
use super::tools::{Tool, Tools};
use crate::grade::submission::Files;

pub(in crate::grade) type Words = Vec<OsString>;

#[derive(Default)]
pub(in crate::grade) struct Recipe {
    pub tools: Vec<Tool>,
    pub build: Vec<Words>,
    /// Options with which a failed step is tried once more: a newer standard than the default.
    pub leniency: Words,
    /// Relative to the scratch folder.
    pub start: Words,
}

const PROGRAM: &str = "./programma.exe";

/// Fails with the reason, in Italian, if a tool is missing.
pub(super) fn recipe(
    entry: &Source,
    sources: &[Source],
    files: &mut Files,
    tools: &Tools,
) -> Result<Recipe, String> {
    let need = |names: &[&str]| {
        let tool = names.iter().find_map(|name| tools.find(name));
        tool.ok_or_else(|| format!("su questa macchina manca «{}»", names[0]))
    };
    let written_in =
        |language| sources.iter().filter(move |source| source.language == Some(language));
    Ok(match entry.language {
        Some(Language::Python) => python::recipe(entry, sources, need(&["python3", "python"])?),
        Some(Language::Java) => {
            java::recipe(entry, written_in(Language::Java), files, need(&["javac"])?)
        }
        Some(Language::Rust) => rust::recipe(entry, files, need(&["rustc"])?, tools.find("cc")),
        Some(Language::Cpp) => {
            c::recipe(Language::Cpp, sources, files, need(&["c++", "g++", "clang++"])?)
        }
        _ => c::recipe(Language::C, sources, files, need(&["cc", "gcc", "clang"])?),
    })
}

/// A path that no tool can take for an option.
fn local(path: &str) -> OsString {
    format!("./{path}").into()
}
