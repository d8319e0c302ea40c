//! From a student's files to a plan for building and starting them.

mod recipes;
mod sources;
mod tools;

pub(super) use self::recipes::{Recipe, Words};
pub use self::tools::is_exposed;
pub(super) use self::tools::{Tools, system_folders};
use super::outcome::{NO_COMMAND, NO_LIBRARY};
use super::submission::Files;
use super::workshop::SOURCES;
use super::{Ending, Outcome, Run, Templates, process};

/// What compilers say when a program needs something that this machine lacks.
const MISSING_HERE: [(&str, &str); 7] = [
    (": No such file or directory", "usa un header che su questa macchina non c'è"),
    ("' file not found", "usa un header che su questa macchina non c'è"),
    ("does not exist\nimport ", NO_LIBRARY),
    ("unlinked crate", NO_LIBRARY),
    ("can't find crate", NO_LIBRARY),
    ("missing crate", NO_LIBRARY),
    (": not found", NO_COMMAND),
];

/// Functions that only Windows compilers have.
const WINDOWS_ONLY: [&str; 6] = ["getch", "_getch", "itoa", "strlwr", "strupr", "Sleep"];

/// Decides how to build the files, and makes them ready for it. Fails with the reason, in Italian.
pub(super) fn plan(
    files: &mut Files,
    is_executable: bool,
    templates: &Templates,
    tools: &Tools,
) -> Result<Recipe, String> {
    if templates.run.is_some() {
        drop_wrappers(files);
    }
    let mut sources = sources::decode(files);
    let custom_tools = || {
        let lines = templates.build.iter().chain(&templates.run);
        let commands = lines
            .flat_map(|line| line.split(['&', '|', ';']))
            .filter_map(|part| part.split_whitespace().next());
        commands.filter_map(|name| tools.find(name)).collect::<Vec<_>>()
    };
    let mut recipe = match files.first_key_value() {
        _ if templates.run.is_some() => Recipe::default(),
        Some((name, content)) if is_executable && sources.is_empty() && files.len() == 1 => {
            let script = content
                .strip_prefix(b"#!")
                .and_then(|rest| rest.split(|&byte| byte == b'\n').next());
            let line = String::from_utf8_lossy(script.unwrap_or_default());
            let interpreters = line.split_whitespace().filter(|word| !word.contains('/'));
            let tools = interpreters
                .filter(|name| ["python3", "python"].contains(name))
                .filter_map(|name| tools.find(name));
            Recipe {
                tools: tools.collect(),

                start: vec![format!("./{SOURCES}/{name}").into()],
                ..Recipe::default()
            }
        }
        _ => {
            let entry = sources::entry_point(&mut sources, files)?;
            recipes::recipe(&sources[entry], &sources, files, tools)?
        }
    };
    recipe.tools.extend(custom_tools());
    recipe.build.extend(templates.build.clone().map(process::shell));
    Ok(recipe)
}

/// What a build step that did not succeed comes to.
pub(super) fn failure(step: &Run) -> Outcome {
    let is_windows_only = |line: &str| {
        let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        ["undefined reference", "not declared", "undeclared"].iter().any(|sign| line.contains(sign))
            && words
                .any(|word| WINDOWS_ONLY.contains(&word) || word.len() > 5 && word.ends_with("_s"))
    };
    let reason = match step.ending {
        Ending::Exited(_) if step.output.lines().any(is_windows_only) => {
            Some("usa funzioni che esistono solo su Windows")
        }
        Ending::Exited(_) => MISSING_HERE
            .iter()
            .find(|(sign, _)| step.output.contains(sign))
            .map(|&(_, reason)| reason),
        Ending::Flooded => None,
        _ => Some("la compilazione ha superato i limiti di tempo o di memoria"),
    };
    match reason {
        Some(reason) => Outcome::Review { reason: reason.to_owned(), output: step.excerpt() },
        None => Outcome::BuildFailed(step.excerpt()),
    }
}

/// Drops the folders that hold everything, so that a template finds the files where it runs.
fn drop_wrappers(files: &mut Files) {
    let first = files.keys().next().cloned().unwrap_or_default();
    let ends = first.match_indices('/').map(|(at, _)| at + 1);
    let wrapper =
        ends.take_while(|&end| files.keys().all(|name| name.starts_with(&first[..end]))).last();
    let inner = |(name, content): (String, _)| (name[wrapper.unwrap_or(0)..].to_owned(), content);
    *files = std::mem::take(files).into_iter().map(inner).collect();
}
