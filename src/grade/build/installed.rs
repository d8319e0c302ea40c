//! Where compilers and interpreters are, and how to get one that is missing.

use std::path::PathBuf;

/// Every program of this name that the search path or an installer offers, the likeliest first.
pub(super) fn places_of(name: &str) -> impl Iterator<Item = PathBuf> {
    which::which_all(name.to_owned()).into_iter().flatten().chain(off_the_path(name))
}

#[cfg(not(windows))]
fn off_the_path(_: &str) -> Vec<PathBuf> {
    Vec::new()
}

/// Most installers for Windows leave the search path alone.
#[cfg(windows)]
fn off_the_path(name: &str) -> Vec<PathBuf> {
    /// The variable that names a folder, and a pattern under it.
    const FOLDERS: [(&str, &str); 18] = [
        ("SystemDrive", "msys64/*64/bin"),
        ("SystemDrive", "mingw*/bin"),
        ("SystemDrive", "TDM-GCC*/bin"),
        ("SystemDrive", "w64devkit/bin"),
        ("ProgramFiles", "CodeBlocks/MinGW/bin"),
        ("ProgramFiles", "JetBrains/CLion*/bin/mingw/bin"),
        ("ProgramFiles(x86)", "CodeBlocks/MinGW/bin"),
        ("ProgramFiles(x86)", "Embarcadero/Dev-Cpp/TDM-GCC*/bin"),
        ("ProgramFiles(x86)", "Dev-Cpp/MinGW*/bin"),
        ("LOCALAPPDATA", "Programs/Python/*"),
        ("ProgramFiles", "Python3*"),
        ("USERPROFILE", "*conda3"),
        ("JAVA_HOME", "bin"),
        ("ProgramFiles", "Eclipse Adoptium/jdk*/bin"),
        ("ProgramFiles", "Java/jdk*/bin"),
        ("ProgramFiles", "Microsoft/jdk*/bin"),
        ("USERPROFILE", ".jdks/*/bin"),
        ("USERPROFILE", ".cargo/bin"),
    ];
    let any_case = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let matches = |(variable, pattern)| {
        let root = glob::Pattern::escape(&std::env::var(variable).ok()?);
        let found = glob::glob_with(&format!("{root}\\{pattern}\\{name}.exe"), any_case).ok()?;
        // Later names are mostly later versions.
        Some(found.flatten().collect::<Vec<_>>().into_iter().rev())
    };
    FOLDERS.into_iter().filter_map(matches).flatten().collect()
}

/// What to do, in Italian, on this system, when the tool with this name is missing.
pub(in crate::grade) fn how_to_install(name: &str) -> &'static str {
    match (name, std::env::consts::OS) {
        ("rustc", _) => "installa Rust da rustup.rs",
        ("javac", "linux") => "installa un JDK (su Ubuntu: sudo apt install default-jdk)",
        ("javac", _) => "installa un JDK da adoptium.net",
        ("python3", "linux") => "installalo (su Ubuntu: sudo apt install python3)",
        ("python3", _) => "installa Python da python.org",
        (_, "windows") => "installa MinGW-w64, per esempio con MSYS2 (msys2.org) o Code::Blocks",
        (_, "macos") => "installa il compilatore con «xcode-select --install»",
        _ => "installa il compilatore (su Ubuntu: sudo apt install build-essential)",
    }
}
