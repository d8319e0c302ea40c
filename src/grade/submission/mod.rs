//! A student's files, gathered from folders and archives without ever changing them.

mod archive;
mod online_text;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

pub(super) use self::archive::entry_names;
pub(super) use self::online_text::STEM as ONLINE_TEXT;
use super::Reason;
use crate::italian::describe_io;

pub(super) const MOST_FILES: usize = 5000;
pub(super) const MOST_BYTES: u64 = 128 << 20;
/// How many archives may lie one inside another.
pub(super) const MOST_NESTING: usize = 4;

/// Folders that editors, build tools and archivers make.
const CLUTTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];

/// Where one student's work is.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Each part, and the name that it has among the student's files.
    pub(super) parts: Vec<(Part, String)>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Path(PathBuf),
    /// An entry of a zip that is opened once for a whole class.
    Entry(Arc<Mutex<ZipArchive<BufReader<File>>>>, usize),
}

/// Contents by relative path, with `/` between folders.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

impl Submission {
    /// A source file, a folder, an archive or an executable.
    pub fn at(path: &Path) -> Self {
        // The user named this path, so a link there is followed; links further in are not.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = path.file_name().unwrap_or_default();
        Self { parts: vec![(Part::Path(real), name.to_string_lossy().into_owned())] }
    }

    /// Whether its only part is a program ready to run.
    pub(super) fn is_executable(&self) -> bool {
        matches!(&self.parts[..], [(Part::Path(path), _)] if super::process::is_executable(path))
    }

    pub(super) fn read(&self) -> Result<Files, Reason> {
        let mut gatherer = Gatherer::default();
        for (part, name) in &self.parts {
            match part {
                Part::Path(path) => gatherer.add_path(path, name)?,
                Part::Entry(zip, index) => {
                    let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                    gatherer.add_zip_entry(&mut zip, *index, "", name)?;
                }
            }
        }
        online_text::extract_code(&mut gatherer.files);
        Ok(gatherer.files)
    }
}

#[derive(Default)]
struct Gatherer {
    files: Files,
    entries: usize,
    bytes: u64,
    /// How many archives are open, one inside another.
    depth: usize,
}

impl Gatherer {
    fn add_path(&mut self, path: &Path, name: &str) -> Result<(), Reason> {
        self.count_entry()?;
        let unreadable = |error| Reason::UnreadableFile(tidy(name), describe_io(&error));
        let kind = fs::symlink_metadata(path).map_err(unreadable)?.file_type();
        if kind.is_file() {
            self.add_file(File::open(path).map_err(unreadable)?, name, &unreadable)?;
        } else if kind.is_dir() {
            for entry in fs::read_dir(path).map_err(unreadable)? {
                let entry = entry.map_err(unreadable)?;
                let own = entry.file_name().to_string_lossy().into_owned();
                if !is_clutter(&own) {
                    self.add_path(&entry.path(), &format!("{name}/{own}"))?;
                }
            }
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        source: impl Read,
        name: &str,
        unreadable: &dyn Fn(io::Error) -> Reason,
    ) -> Result<(), Reason> {
        let mut content = Vec::new();
        source.take(MOST_BYTES + 1 - self.bytes).read_to_end(&mut content).map_err(unreadable)?;
        self.bytes += content.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(Reason::TooLarge);
        }
        let Some(format) = archive::Format::of(name) else {
            self.files.insert(tidy(name), content);
            return Ok(());
        };
        if self.depth == MOST_NESTING {
            return Err(Reason::TooDeep);
        }
        self.depth += 1;
        self.add_archive(format, &content, name)?;
        self.depth -= 1;
        Ok(())
    }

    fn count_entry(&mut self) -> Result<(), Reason> {
        self.entries += 1;
        if self.entries > MOST_FILES { Err(Reason::TooManyFiles) } else { Ok(()) }
    }
}

/// The names along a path. What could lead out of a folder (`..`, a root, a drive) is dropped.
pub(super) fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\'])
        .filter(|step| !matches!(*step, "" | "." | "..") && step.get(1..2) != Some(":"))
}

fn tidy(path: &str) -> String {
    steps(path).collect::<Vec<_>>().join("/")
}

pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build") || CLUTTER.contains(&name)
}

/// How much of every path is taken by the folders that hold all the files.
pub(super) fn wrapper_length(files: &Files) -> usize {
    let first = files.keys().next().map_or("", String::as_str);
    let ends = first.match_indices('/').map(|(at, _)| at + 1);
    let holds_all = |&end: &usize| files.keys().all(|name| name.starts_with(&first[..end]));
    ends.take_while(holds_all).last().unwrap_or(0)
}
