//! How each language is built and started. Builds run among the sources, and write one level up.

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

mod c;
mod java;
mod python;
mod rust;

use std::ffi::OsString;

pub(super) use self::java::EXIT as JAVA_EXIT;
use super::candidates::Candidate;
use super::sources::{Language, file_name};
use super::tools::{Tool, Tools};
use crate::grade::Reason;
use crate::grade::listing::Listing;
use crate::grade::submission::{Files, ONLINE_TEXT, wrapper_length};

pub(in crate::grade) type Words = Vec<OsString>;

/// Paths in it are relative to the folder that holds the folder of sources.
#[derive(Default)]
pub(in crate::grade) struct Recipe {
    pub tools: Vec<Tool>,
    /// Files to add, or to put in the place of the student's.
    pub files: Files,
    /// Each step is a list of commands, tried in turn until one succeeds.
    pub steps: Vec<Vec<Words>>,
    pub checks: Option<Checks>,
    /// Why a failed build may not be the student's fault.
    pub doubt: Option<Reason>,
    pub start: Words,
    /// What starts the program's [host](crate::grade::process::Host), if it can have one.
    pub host: Option<Words>,
    /// In place of `start`: a line for the shell, to be run among the sources.
    pub shell_line: Option<String>,
    pub listing: Listing,
}

/// Options for the last step's command, which make builds that give away faults of memory.
pub(in crate::grade) struct Checks {
    /// The build that is judged: unset variables are zero, and bad accesses are reported.
    pub sanitized: Words,
    /// The same, for where there is no sanitizer.
    pub plain: Words,
    /// A second build, in which unset variables hold junk. `start_twin` starts it.
    pub twin: Words,
    pub start_twin: Words,
    /// Each of these may make the compiler name the line that reads an unset variable.
    pub warnings: Vec<Words>,
}

const PROGRAM: &str = "./programma.exe";

pub(super) fn recipe(
    candidate: &Candidate,
    files: &Files,
    tools: &Tools,
) -> Result<Recipe, Reason> {
    let need = |names: &[&str]| {
        let tool = names.iter().find_map(|name| tools.find(name));
        tool.ok_or_else(|| Reason::MissingTool(names[0].to_owned()))
    };
    let wrapper = wrapper_length(files);
    let mut recipe = match candidate.entry.language {
        Some(Language::Python) => python::recipe(candidate, need(&["python3", "python"])?),
        Some(Language::Java) => java::recipe(candidate, wrapper, need(&["javac"])?),
        Some(Language::Rust) => {
            let manifest = files.iter().find(|(path, _)| file_name(path) == "Cargo.toml");
            let manifest = String::from_utf8_lossy(manifest.map_or(&[], |(_, content)| content));
            rust::recipe(candidate, &manifest, need(&["rustc"])?, tools.find("cc"))
        }
        Some(Language::Cpp) => c::recipe(candidate, need(&["c++", "g++", "clang++"])?),
        _ => c::recipe(candidate, need(&["cc", "gcc", "clang"])?),
    };
    if candidate.entry.stem() == ONLINE_TEXT {
        recipe.doubt = Some(Reason::PastedCode);
    }
    for source in candidate.sources() {
        recipe.listing.add(file_name(&source.path), &source.path[wrapper..], &source.text);
    }
    Ok(recipe)
}

impl Recipe {
    fn add_support(&mut self, name: &str, content: &str) {
        self.files.insert(format!("supporto/{name}"), content.into());
    }
}

/// A path that no tool can take for an option.
fn local(path: &str) -> OsString {
    format!("./{path}").into()
}
