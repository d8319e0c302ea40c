//! A student's files in memory, and their names.

use std::collections::BTreeMap;

/// Folders that editors, build tools and archivers make.
const CLUTTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];

/// Contents by relative path, with `/` between folders.
pub(in crate::grade) type Files = BTreeMap<String, Vec<u8>>;

/// The names along a path. What could lead out of a folder (`..`, a root, a drive) is dropped.
pub(in crate::grade) fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\'])
        .filter(|step| !matches!(*step, "" | "." | "..") && step.get(1..2) != Some(":"))
}

pub(super) fn tidy(path: &str) -> String {
    let as_allowed = |step: &str| if cfg!(windows) { portable(step) } else { step.to_owned() };
    steps(path).map(as_allowed).collect::<Vec<_>>().join("/")
}

pub(in crate::grade) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build") || CLUTTER.contains(&name)
}

/// How much of every path is taken by the folders that hold all the files.
pub(in crate::grade) fn wrapper_length(files: &Files) -> usize {
    let first = files.keys().next().map_or("", String::as_str);
    let ends = first.match_indices('/').map(|(at, _)| at + 1);
    let holds_all = |&end: &usize| files.keys().all(|name| name.starts_with(&first[..end]));
    ends.take_while(holds_all).last().unwrap_or(0)
}

/// A name that Windows allows: without its forbidden characters and endings, and no device's.
pub(in crate::grade) fn portable(step: &str) -> String {
    let mut name = step.replace(|c: char| c.is_control() || "<>:\"|?*".contains(c), "-");
    if name.ends_with(['.', ' ']) {
        name.push('-');
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| number.parse().is_ok_and(|n: char| n.is_numeric()));
    if is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem) {
        name.insert(stem.len(), '-');
    }
    name
}
