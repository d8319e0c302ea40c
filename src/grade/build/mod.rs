//! From a student's files to the programs among them, each with a recipe that builds and starts it.

mod candidates;
mod failure;
mod installed;
mod recipes;
mod sources;
mod tools;

pub(super) use self::failure::failure;
pub(super) use self::installed::how_to_install;
pub(super) use self::recipes::{Recipe, SOURCES, Watch, Words};
pub(super) use self::sources::decode;
pub use self::tools::is_exposed;
pub(super) use self::tools::{Tools, system_folders};
use super::submission::{Files, wrapper_length};
use super::{Reason, Templates, process};

/// The source in which a program starts, and its recipe if its tools are here.
type NamedRecipe = (String, Result<Recipe, Reason>);

/// A recipe for each program that could be the solution. The files are made ready for them.
pub(super) fn recipes(
    files: &mut Files,
    is_executable: bool,
    templates: &Templates,
    tools: &Tools,
) -> Result<Vec<NamedRecipe>, Reason> {
    if let Some(run) = &templates.run {
        return Ok(vec![(
            String::new(),
            Ok(from_templates(files, templates.build.as_deref(), run, tools)),
        )]);
    }
    let sources = sources::decode(files);
    if is_executable && sources.is_empty() && files.len() == 1 {
        return Ok(vec![(String::new(), Ok(ready_made(files, tools)))]);
    }
    let candidates = candidates::find(&sources, files)?;
    let wrapper = wrapper_length(files);
    let names = candidates.iter().map(|candidate| candidate.entry.path[wrapper..].to_owned());
    Ok(names.zip(candidates.iter().map(|one| recipes::recipe(one, files, tools))).collect())
}

fn from_templates(files: &mut Files, build: Option<&str>, run: &str, tools: &Tools) -> Recipe {
    // A template expects the files where it runs, not inside the folders that wrap them.
    let wrapper = wrapper_length(files);
    let unwrapped = |(name, content): (String, _)| (name[wrapper..].to_owned(), content);
    *files = std::mem::take(files).into_iter().map(unwrapped).collect();
    sources::decode(files);

    let commands = build.into_iter().chain([run]).flat_map(|line| line.split(['&', '|', ';']));
    let names =
        commands.filter_map(|command| command.split_whitespace().find(|w| !w.contains('=')));
    let mut recipe = Recipe {
        tools: names.filter_map(|name| tools.find(name)).collect(),
        steps: build.into_iter().map(|line| vec![process::shell(line.to_owned())]).collect(),
        shell_line: Some(run.to_owned()),
        ..Recipe::default()
    };
    for (name, content) in files.iter() {
        if let Ok(text) = str::from_utf8(content) {
            recipe.listing.add(name, name, text);
        }
    }
    recipe
}

/// For an executable, which may be a script that needs Python.
fn ready_made(files: &Files, tools: &Tools) -> Recipe {
    let Some((name, content)) = files.first_key_value() else { return Recipe::default() };
    let script = content.strip_prefix(b"#!").and_then(|rest| rest.split(|&b| b == b'\n').next());
    let line = String::from_utf8_lossy(script.unwrap_or_default());
    let interpreters = line.split_whitespace().filter(|name| ["python3", "python"].contains(name));
    Recipe {
        tools: interpreters.filter_map(|name| tools.find(name)).collect(),
        start: vec![format!("./{SOURCES}/{name}").into()],
        ..Recipe::default()
    }
}
