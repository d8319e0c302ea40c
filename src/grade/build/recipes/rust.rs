//! Rust.

use std::ffi::OsString;

use super::{PROGRAM, Recipe, local};
use crate::grade::build::sources::{Source, file_name};
use crate::grade::build::tools::Tool;
use crate::grade::submission::Files;

/// Without Cargo, which would want the network and a home folder.
pub(super) fn recipe(entry: &Source, files: &Files, rustc: Tool, linker: Option<Tool>) -> Recipe {
    let manifest = files.iter().find(|(path, _)| file_name(path) == "Cargo.toml");
    let manifest =
        manifest.map(|(_, content)| String::from_utf8_lossy(content)).unwrap_or_default();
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
    let library = files.keys().find(|path| path.ends_with("src/lib.rs"));
    if let (Some(library), Some(name)) =
        (library, setting("name").map(|name| name.replace('-', "_")))
    {
        build.push(
            [command(&name), words!["--crate-type=rlib", "-o", "../libreria.rlib", local(library)]]
                .concat(),
        );
        program.extend(words!["--extern", format!("{name}=../libreria.rlib")]);
    }
    program.extend(words!["-o", format!("../{PROGRAM}"), local(&entry.path)]);
    build.push(program);
    Recipe {
        tools: [rustc].into_iter().chain(linker).collect(),
        build,
        start: words![PROGRAM],
        ..Recipe::default()
    }
}
