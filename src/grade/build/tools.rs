//! Finds compilers and interpreters, and the folders that they need to read.

use std::collections::HashMap;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::installed::places_of;

/// The parts of a prefix such as `/usr` that hold programs and never anybody's work.
const PROGRAM_FOLDERS: [&str; 7] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include"];

/// Has every variable start as zero. Compilers that know it also know `=pattern`.
pub(super) const ZEROING: &str = "-ftrivial-auto-var-init=zero";

/// Each of these is unknown to some compiler that students have.
const OPTIONAL_FLAGS: [&str; 8] = [
    ZEROING,
    // These make a missing `return` mean in a new compiler what it means in an old one.
    "-fno-unreachable-traps",
    "-fno-strict-return",
    // What a student's compiler lets pass with a warning, and newer ones refuse unless told.
    "-Wno-error=return-type",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// Without these, Java on Windows writes in the system's code page.
pub(super) const JAVA_IN_UTF8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

#[derive(Clone, Debug)]
pub(in crate::grade) struct Tool {
    pub program: PathBuf,
    pub folders: Vec<PathBuf>,
    /// Those of [`OPTIONAL_FLAGS`] that a C or C++ compiler knows.
    pub flags: Vec<&'static str>,
}

/// Looks each tool up once.
#[derive(Default)]
pub(in crate::grade) struct Tools(Mutex<HashMap<String, Option<Tool>>>);

impl Tools {
    pub fn find(&self, name: &str) -> Option<Tool> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let look_up = || places_of(name).find_map(|found| tool_at(found, name));
        known.entry(name.to_owned()).or_insert_with(look_up).clone()
    }
}

/// `None` if it does not work, like the stubs with which Windows and macOS offer to install one.
///
/// A version manager's shim is slow and cannot run confined, so the tool is asked where it is.
fn tool_at(found: PathBuf, name: &str) -> Option<Tool> {
    let mut flags = Vec::new();
    let (program, mut folders) = match name {
        "python3" | "python" | "py" => {
            let question = "import sys; print(sys.executable); print(sys.base_prefix)";
            let answer = ask(&found, &["-I", "-X", "utf8", "-c", question]).ok()?;
            let mut lines = answer.lines().map(Path::new);
            (lines.next()?.to_owned(), folders_of(lines.next()?))
        }
        "rustc" => {
            let answer = ask(&found, &["--print", "sysroot"]).ok()?;
            (in_bin(Path::new(answer.lines().next()?), name), Vec::new())
        }
        "javac" => {
            let options = JAVA_IN_UTF8.map(|option| format!("-J{option}"));
            let question = ["-J-XshowSettings:properties", "-version"].map(String::from);
            let answer = ask(&found, &[&options[..], &question].concat()).ok()?;
            let home = Path::new(
                answer.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?,
            );
            // Distributions keep the JDK's settings under /etc, behind links.
            let settings = ["conf/security/java.security", "lib/jvm.cfg"]
                .map(|file| home.join(file).canonicalize());
            let settings = settings.into_iter().flatten().filter_map(|file| {
                Some(
                    file.ancestors()
                        .find(|folder| folder.parent() == Some(Path::new("/etc")))?
                        .to_owned(),
                )
            });
            (in_bin(home, name), settings.collect())
        }
        "cc" | "gcc" | "clang" | "c++" | "g++" | "clang++" => {
            flags = known_flags(&found)?;
            (found, Vec::new())
        }
        _ => (found, Vec::new()),
    };
    for file in [Some(program.clone()), program.canonicalize().ok()].into_iter().flatten() {
        let prefix = file.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
        folders.extend(prefix.map_or_else(|| vec![file.clone()], folders_of));
    }
    folders.extend(own_tree(&program));
    Some(Tool { program, folders, flags })
}

fn in_bin(prefix: &Path, name: &str) -> PathBuf {
    prefix.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// A compiler names the flags that it refuses. `None` if it fails for another reason.
fn known_flags(compiler: &Path) -> Option<Vec<&'static str>> {
    let mut flags = OPTIONAL_FLAGS.to_vec();
    while let Err(complaint) =
        ask(compiler, &[&flags[..], &["-fsyntax-only", "-x", "c", "-"]].concat())
    {
        let before = flags.len();
        flags.retain(|flag| !complaint.contains(flag.trim_start_matches("-Wno-error=")));
        if flags.len() == before {
            return None;
        }
    }
    Some(flags)
}

/// The folder that is all a toolchain's, known by having its name: `go/bin/go`, `zig-0.15/zig`.
fn own_tree(program: &Path) -> Option<PathBuf> {
    let name = program.file_stem()?.to_str()?;
    let real = program.canonicalize().ok()?;
    let has_its_name = |folder: &&Path| {
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        own.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let tree = real.ancestors().skip(1).take(2).find(has_its_name)?;
    let workplaces = [env::current_dir().ok(), env::home_dir(), Some(env::temp_dir())];
    let holds_work = workplaces.into_iter().flatten().any(|folder| folder.starts_with(tree));
    (!holds_work).then(|| tree.to_owned())
}

/// What a program prints, as an error if it fails.
fn ask(program: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<String, String> {
    // Not from the current folder, where a submission's own settings could pick the tool.
    let folder = env::home_dir().filter(|home| home.read_dir().is_ok()).unwrap_or("/".into());
    // MinGW's parts find their libraries by the search path.
    let usual = env::var_os("PATH").unwrap_or_default();
    let own = program.parent().filter(|_| cfg!(windows)).map(Path::to_owned);
    let search_path = env::join_paths(own.into_iter().chain(env::split_paths(&usual)));
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("PATH", search_path.unwrap_or(usual));
    let output = command.stdin(Stdio::null()).output().map_err(|_| String::new())?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(text) } else { Err(text) }
}

/// What may be read of a prefix. It could be a home folder, so never all of it.
fn folders_of(prefix: &Path) -> Vec<PathBuf> {
    let extras = ["conf", "release", "pyvenv.cfg", "x86_64-conda-linux-gnu"];
    let is_shared = env::home_dir().is_some_and(|home| home.starts_with(prefix));
    let extras = extras.into_iter().filter(|_| !is_shared);
    PROGRAM_FOLDERS.into_iter().chain(extras).map(|folder| prefix.join(folder)).collect()
}

/// What every confined program may read.
pub(in crate::grade) fn system_folders() -> Vec<PathBuf> {
    let prefixes = ["/", "/usr", "/usr/local"].map(Path::new);
    let programs =
        prefixes.iter().flat_map(|prefix| PROGRAM_FOLDERS.map(|folder| prefix.join(folder)));
    programs.chain(["/usr/share", "/nix/store"].map(PathBuf::from)).collect()
}

/// Whether a path lies in one of the system folders that even a confined solution can read.
pub fn is_exposed(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    system_folders().iter().any(|folder| real.starts_with(folder))
}
