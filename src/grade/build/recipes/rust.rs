//! Rust.

use std::ffi::OsString;

use super::recipe::{PROGRAM, Recipe, local};
use crate::grade::build::candidates::Candidate;
use crate::grade::build::tools::Tool;

/// Without Cargo, which would want the network and a home folder.
pub(super) fn recipe(
    candidate: &Candidate,
    manifest: &str,
    rustc: Tool,
    linker: Option<Tool>,
) -> Recipe {
    let setting =
        |key| manifest.lines().find_map(|line| line.trim().strip_prefix(key)?.split('"').nth(1));
    let command = |name: &str| {
        words![
            &rustc.program,
            "--edition",
            setting("edition").unwrap_or("2021"),
            "--cap-lints=allow",
            "--crate-name",
            name
        ]
    };

    let (mut build, mut program) = (Vec::new(), command("programma_da_valutare"));
    let library =
        candidate.sources().map(|source| &source.path).find(|path| path.ends_with("src/lib.rs"));
    if let (Some(library), Some(name)) =
        (library, setting("name").map(|name| name.replace('-', "_")))
    {
        build.push(
            [command(&name), words!["--crate-type=rlib", "-o", "../libreria.rlib", local(library)]]
                .concat(),
        );
        program.extend(words!["--extern", format!("{name}=../libreria.rlib")]);
    }
    program.extend(words!["-o", format!("../{PROGRAM}"), local(&candidate.entry.path)]);
    build.push(program);
    Recipe {
        tools: [rustc].into_iter().chain(linker).collect(),
        steps: build.into_iter().map(|step| vec![step]).collect(),
        start: words![PROGRAM],
        ..Recipe::default()
    }
}
