//! The scratch folder in which one solution is built and run.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

use super::build::{Recipe, system_folders};
use super::process::{self, Cage, Launch, Limits, Run};
use super::submission::Files;

/// The folder that holds the copy of the student's files.
pub(super) const SOURCES: &str = "consegna";
/// Every case has this one name, so the name tells nothing. It is short, for small buffers.
pub(super) const BOARD: &str = "input.txt";

pub(super) struct Workshop {
    folder: TempDir,
    cage: Option<Cage>,
    environment: Vec<(OsString, OsString)>,
}

impl Workshop {
    /// An empty folder, for a command that the user trusts.
    pub fn open() -> io::Result<Self> {
        // The JVM cannot be relied on with other characters in a path, nor a shell with spaces.
        let is_plain = |path: &PathBuf| {
            path.to_str().is_some_and(|path| path.bytes().all(|byte| byte.is_ascii_graphic()))
        };
        let temporary = std::path::absolute(env::temp_dir())?;
        let parent = if is_plain(&temporary) || !Path::new("/tmp").is_dir() {
            temporary
        } else {
            "/tmp".into()
        };
        let folder = tempfile::Builder::new().prefix("scacco-").tempdir_in(parent)?;
        // Other users of the machine have no business with a student's work.
        process::make_executable(folder.path())?;
        Ok(Self { folder, cage: None, environment: env::vars_os().collect() })
    }

    /// A folder with a copy of the files, and a clean environment with the recipe's tools.
    pub fn furnish(files: &Files, recipe: &Recipe, confined: bool) -> io::Result<Self> {
        let mut workshop = Self::open()?;
        let root = workshop.folder.path();
        fs::create_dir(root.join(SOURCES))?;
        for (name, content) in files {
            let path = root.join(SOURCES).join(name);
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(&path, content)?;
            process::make_executable(&path)?;
        }

        let mut readable = system_folders();
        readable.extend(recipe.tools.iter().flat_map(|tool| tool.folders.clone()));
        let own = recipe.tools.iter().filter_map(|tool| Some(tool.program.parent()?.to_owned()));
        let usual = env::var_os("PATH").unwrap_or_default();
        let usual =
            env::split_paths(&usual).filter(|folder| !confined || readable.contains(folder));
        let search_path = env::join_paths(own.chain(usual)).map_err(io::Error::other)?;
        let mut environment = vec![("PATH", search_path), ("LANG", "C.UTF-8".into())];
        environment.extend(["HOME", "TMPDIR", "TEMP"].map(|name| (name, root.into())));
        environment.extend(env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));

        workshop.cage = confined.then(|| Cage::new(&readable, root)).transpose()?;
        workshop.environment =
            environment.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Ok(workshop)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes the case's file, or leaves none. It is made anew, since the last run may have put a
    /// link in its place.
    pub fn lay(&self, text: Option<&str>) -> io::Result<()> {
        let path = self.path(BOARD);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        text.map_or(Ok(()), |text| fs::File::create_new(path)?.write_all(text.as_bytes()))
    }

    /// Runs a command in a folder of the workshop, or with `None` where the user is.
    pub fn run(&self, words: &[OsString], folder: Option<&str>, limits: Limits) -> io::Result<Run> {
        let (mut words, folder) = (words.to_vec(), folder.map(|folder| self.path(folder)));
        if let (Some(program), Some(folder)) = (words.first_mut(), &folder)
            && Path::new(program).starts_with(".")
        {
            *program = folder.join(&program).into();
        }
        let launch =
            Launch { words, folder, environment: &self.environment, cage: self.cage.as_ref() };
        let attempt = || process::run(&launch, limits);
        // A file just written is busy while another thread's child, not yet exec'd, holds it open.
        for _ in 0..50 {
            match attempt() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
                run => return run,
            }
        }
        attempt()
    }
}
