//! Python.

use std::ffi::OsString;

use super::recipe::{Recipe, SOURCES, Words, local};
use crate::grade::build::candidates::Candidate;
use crate::grade::build::sources::Source;
use crate::grade::build::tools::Tool;

/// Modules that act when they are loaded, or that may be missing.
const NOT_LOADED_AHEAD: [&str; 7] =
    ["antigravity", "this", "tkinter", "turtle", "msvcrt", "winsound", "winreg"];

pub(super) fn recipe(candidate: &Candidate, python: Tool) -> Recipe {
    let used: Vec<_> = [candidate.entry].into_iter().chain(candidate.helpers()).collect();
    let mut recipe = Recipe::default();
    let mut check = words![&python.program, "-I", "-S", "-X", "utf8", "-m", "py_compile"];
    check.extend(used.iter().map(|module| local(&module.path)));
    recipe.steps.push(vec![check]);

    restore_packages(candidate, &used, &mut recipe);
    // On Linux a run has no screen. Elsewhere every one of them would open its window.
    if cfg!(not(target_os = "linux")) {
        let path = format!("{SOURCES}/{}/_tkinter.py", candidate.entry.folder());
        recipe.files.insert(path, "raise RuntimeError('TclError: no display')\n".into());
    }
    let script = script(candidate, &mut recipe);
    let interpreter = words![&python.program, "-X", "utf8", "-B"];
    let is_own = |name: &str| candidate.sources().any(|source| source.stem() == name);
    let lines = used.iter().flat_map(|module| module.import_lines());
    let ahead = lines
        .map(|words| words[1])
        .filter(|name| !is_own(name) && !NOT_LOADED_AHEAD.contains(name));
    let host = words!["supporto/host.py", ahead.collect::<Vec<_>>().join(" ")];
    recipe.add_support("host.py", include_str!("../support/host.py"));
    Recipe {
        start: [&interpreter[..], &script].concat(),
        host: Some([interpreter, host, script].concat()),
        tools: vec![python],
        ..recipe
    }
}

/// A download without folders leaves `logica/regole.py` as `regole.py`. Each lost package comes
/// back as one that finds its modules beside the program.
fn restore_packages(candidate: &Candidate, used: &[&Source], recipe: &mut Recipe) {
    const STAND_IN: &str = "import os\n__path__ = [os.path.dirname(os.path.dirname(__file__))]\n";
    let folder = candidate.entry.folder();
    let is_beside = |name: &&str| {
        candidate.others.iter().any(|one| one.stem() == *name && one.folder() == folder)
    };
    let exists = |name: &&str| {
        candidate
            .sources()
            .any(|one| one.stem() == *name || one.folder().split('/').any(|step| step == *name))
    };
    for words in used.iter().flat_map(|module| module.import_lines()) {
        // In `import os, regole` the comma leaves an empty word, so `os` is not taken for a package.
        let Some(module) = words.iter().position(is_beside) else { continue };
        let packages: Vec<_> =
            words[1..module.max(1)].iter().copied().take_while(|&word| word != "import").collect();
        if packages.iter().all(|name| !name.is_empty() && !exists(name)) {
            for name in packages {
                let path = format!("{SOURCES}/{folder}/{name}/__init__.py");
                recipe.files.insert(path, STAND_IN.into());
            }
        }
    }
}

/// The script to run, and its first arguments.
fn script(candidate: &Candidate, recipe: &mut Recipe) -> Words {
    let entry: &Source = candidate.entry;
    let folders: Vec<_> = [SOURCES]
        .into_iter()
        .chain(entry.folder().split('/').filter(|&step| step != "."))
        .collect();
    // A file that imports from its own package works only when it is run as part of it.
    let is_package = |folder: &&str| {
        entry.import_lines().any(|words| words[1] == *folder)
            && !candidate.sources().any(|source| source.stem() == *folder)
    };
    let is_relative = entry.import_lines().any(|words| words[1].is_empty());
    let Some(top) = folders.iter().rposition(is_package).or(is_relative.then(|| folders.len() - 1))
    else {
        return words![format!("{SOURCES}/{}", entry.path)];
    };
    recipe.add_support("module.py", include_str!("../support/module.py"));
    let module = [&folders[top..], &[entry.stem()]].concat().join(".");
    words!["supporto/module.py", folders[..top].join("/"), folders.join("/"), module]
}
