//! The scratch folder in which one solution is built and run.
//!
//! ```text
//! modello/   the student's files and what is built from them; only the build can write here
//! casa/      the build's home and temporary folder
//! prova-N/   a copy of modello/ for each core; a run can write only in its own
//! ```

mod assembly;
mod bench;
mod lane;
mod station;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

pub(super) use self::assembly::Assembly;
pub(super) use self::bench::Bench;
use super::build::{Recipe, SOURCES, system_folders};
use super::process::{self, Cage, Denial, Environment, Restraint, Run, Stop};
use super::submission::Files;
use super::tree;

const MODEL: &str = "modello";
const HOME: &str = "casa";

/// A leak is no fault, one bad access must not end the run, and new memory is zero.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:halt_on_error=0:malloc_fill_byte=0:\
    max_malloc_fill_size=1048576:allocator_may_return_null=1:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    handle_abort=1:print_legend=0:allow_addr2line=1";

/// What programs say when the machine has run out of something.
const SHORTAGES: [(&str, io::ErrorKind); 6] = [
    ("No space left on device", io::ErrorKind::StorageFull),
    ("Disk quota exceeded", io::ErrorKind::QuotaExceeded),
    ("Resource temporarily unavailable", io::ErrorKind::WouldBlock),
    ("Cannot fork", io::ErrorKind::WouldBlock),
    ("unable to create native thread", io::ErrorKind::WouldBlock),
    ("pthread_create failed", io::ErrorKind::WouldBlock),
];

pub(super) struct Workshop {
    folder: TempDir,
    /// What a confined program may read, besides this folder. `None` if nothing is confined.
    readable: Option<Vec<PathBuf>>,
    search_path: OsString,
    stop: Stop,
}

impl Workshop {
    /// With no files, and no confinement.
    pub fn open(stop: &Stop) -> io::Result<Self> {
        let temporary = std::path::absolute(env::temp_dir())?;
        let parent = if is_plain(&temporary) || cfg!(windows) || !Path::new("/tmp").is_dir() {
            temporary
        } else {
            "/tmp".into()
        };
        let folder = tempfile::Builder::new().prefix("scacco-").tempdir_in(parent)?;
        // Other users of the machine have no business with a student's work.
        process::make_executable(folder.path())?;
        fs::create_dir(folder.path().join(MODEL))?;
        Ok(Self { folder, readable: None, search_path: OsString::new(), stop: stop.clone() })
    }

    /// With a copy of the files, and the recipe's tools at hand.
    pub fn furnish(
        files: &Files,
        recipe: &Recipe,
        confined: bool,
        stop: &Stop,
    ) -> io::Result<Self> {
        let mut workshop = Self::open(stop)?;
        let model = workshop.path(MODEL);
        fs::create_dir(model.join(SOURCES))?;
        fs::create_dir(workshop.path(HOME))?;
        let own = files.iter().map(|(name, content)| (format!("{SOURCES}/{name}"), content));
        let own = own.filter(|(name, _)| !recipe.files.contains_key(name));
        for (name, content) in own.chain(recipe.files.iter().map(|(name, all)| (name.clone(), all)))
        {
            let path = model.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&model))?;
            tree::write(&path, &content[..])?;
        }

        let mut readable = system_folders();
        readable.extend(recipe.tools.iter().flat_map(|tool| tool.folders.clone()));
        let own = recipe.tools.iter().filter_map(|tool| Some(tool.program.parent()?.to_owned()));
        let usual = env::var_os("PATH").unwrap_or_default();
        let usual =
            env::split_paths(&usual).filter(|folder| !confined || readable.contains(folder));
        workshop.search_path = env::join_paths(own.chain(usual)).map_err(io::Error::other)?;
        readable.extend([model, workshop.path(HOME)]);
        workshop.readable = confined.then_some(readable);
        Ok(workshop)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Nothing of the user's, and nothing that differs from run to run.
    fn environment(&self, home: &Path) -> Environment {
        let mut environment = vec![("PATH", self.search_path.clone())];
        let fixed =
            [("LANG", "C.UTF-8"), ("PYTHONHASHSEED", "0"), ("ASAN_OPTIONS", SANITIZER_OPTIONS)];
        environment.extend(fixed.map(|(name, value)| (name, value.into())));
        environment.extend(["HOME", "TMPDIR", "TEMP"].map(|name| (name, home.into())));
        if cfg!(windows) {
            environment.extend(["USERPROFILE", "TMP"].map(|name| (name, home.into())));
            let system = ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT"].into_iter();
            environment.extend(system.filter_map(|name| Some((name, env::var_os(name)?))));
        }
        environment.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn restraint(&self, writable: &[&Path], denial: Denial) -> io::Result<Restraint> {
        match &self.readable {
            Some(readable) => Cage::new(readable, writable, denial).map(Restraint::Caged),
            None => Ok(Restraint::Group),
        }
    }

    /// Fails if a run that went badly may have done so because this machine is short of something.
    fn rule_out_shortage(&self, run: &Run) -> io::Result<()> {
        if run.succeeded() || run.was_stopped() {
            return Ok(());
        }
        match SHORTAGES.iter().find(|(sign, _)| run.output.contains(sign)) {
            Some(&(_, kind)) => Err(kind.into()),
            None => tempfile::tempfile_in(self.folder.path())?.write_all(&[0; 16 << 10]),
        }
    }
}

/// The JVM cannot be relied on with other characters in a path, nor a shell with spaces.
fn is_plain(path: &Path) -> bool {
    path.to_str().is_some_and(|path| path.bytes().all(|byte| byte.is_ascii_graphic()))
}

impl Drop for Workshop {
    fn drop(&mut self) {
        // The standard library would give up at a folder with no permissions.
        let _ = tree::empty(self.folder.path());
    }
}
