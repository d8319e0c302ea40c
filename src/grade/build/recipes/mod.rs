//! How each language is built and started. Builds run among the sources, and write one level up.

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

mod c;
mod java;
mod python;
mod recipe;
mod rust;

pub(in crate::grade) use self::recipe::{Recipe, SOURCES, Watch, Words};

pub(super) use self::java::EXIT as JAVA_EXIT;
use super::candidates::Candidate;
use super::sources::{Language, file_name};
use super::tools::Tools;
use crate::grade::Reason;

use crate::grade::submission::{Files, ONLINE_TEXT, wrapper_length};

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
        Some(Language::Python) => python::recipe(candidate, need(&["python3", "python", "py"])?),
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
