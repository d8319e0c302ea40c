//! Python.

use std::ffi::OsString;

use super::{Recipe, local};
use crate::grade::build::sources::Source;
use crate::grade::build::tools::Tool;
use crate::grade::workshop::SOURCES;

/// What `python -m` does, for the folder and module that follow on the command line.
const AS_MODULE: &str = "import runpy, sys; sys.path[:1] = sys.argv[1:3]; module = sys.argv[3]; del sys.argv[1:4]; \
                         runpy.run_module(module, run_name='__main__', alter_sys=True)";

pub(super) fn recipe(entry: &Source, sources: &[Source], python: Tool) -> Recipe {
    let is_used = |module: &&Source| {
        module.path == entry.path || sources.iter().any(|other| other.imports(module))
    };
    let mut check = words![&python.program, "-I", "-m", "py_compile"];
    check.extend(sources.iter().filter(is_used).map(|module| local(&module.path)));

    let mut start = words![&python.program, "-X", "utf8"];
    let folders: Vec<_> = [SOURCES]
        .into_iter()
        .chain(entry.folder().split('/').filter(|&step| step != "."))
        .collect();
    // A file that imports from its own package works only when it is run as part of it.
    let names = |folder: &&str| entry.import_lines().any(|words| words[1] == *folder);
    let is_relative = entry.import_lines().any(|words| words[1].is_empty());
    let is_module = |folder: &&str| sources.iter().any(|source| source.stem() == *folder);
    match folders
        .iter()
        .rposition(|folder| names(folder) && !is_module(folder))
        .or(is_relative.then(|| folders.len() - 1))
    {
        Some(top) => {
            let module = [&folders[top..], &[entry.stem()]].concat().join(".");
            start.extend(words![
                "-c",
                AS_MODULE,
                folders[..top].join("/"),
                folders.join("/"),
                module
            ]);
        }
        None => start.push(format!("{SOURCES}/{}", entry.path).into()),
    }
    Recipe { tools: vec![python], build: vec![check], start, ..Recipe::default() }
}
