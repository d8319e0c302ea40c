//! A student's files, gathered from folders and archives without ever changing them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::text::{describe_io, escape};

const MOST_FILES: usize = 5000;
const MOST_BYTES: u64 = 128 << 20;
/// How many archives may lie one inside another.
const MOST_NESTING: usize = 4;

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
    Entry { archive: PathBuf, index: usize },
}

/// Contents by relative path, with `/` between folders.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

impl Submission {
    /// A source file, a folder, a zip or an executable.
    pub fn at(path: &Path) -> Self {
        // The user named this path, so a link there is followed; links further in are not.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = path.file_name().unwrap_or_default();
        Self { parts: vec![(Part::Path(real), name.to_string_lossy().into_owned())] }
    }

    /// Its only part, if that is a program ready to run.
    pub(super) fn is_executable(&self) -> bool {
        matches!(&self.parts[..], [(Part::Path(path), _)] if super::process::is_executable(path))
    }

    /// Fails with the reason, in Italian.
    pub(super) fn read(&self) -> Result<Files, String> {
        let mut reader = Gatherer::default();
        for (part, name) in &self.parts {
            match part {
                Part::Path(path) => reader.add_path(path, name)?,
                Part::Entry { .. } if steps(name).any(is_clutter) => {}
                Part::Entry { archive, index } => {
                    let file = File::open(archive).map_err(unreadable(name))?;
                    reader.add_entry(&mut open_zip(file, name)?, *index, name, 0)?;
                }
            }
        }
        Ok(reader.files)
    }
}

#[derive(Default)]
struct Gatherer {
    files: Files,
    entries: usize,
    bytes: u64,
}

impl Gatherer {
    fn add_path(&mut self, path: &Path, name: &str) -> Result<(), String> {
        self.count_entry()?;
        let kind = fs::symlink_metadata(path).map_err(unreadable(name))?.file_type();
        if kind.is_file() {
            self.add_file(File::open(path).map_err(unreadable(name))?, name, 0)?;
        } else if kind.is_dir() {
            for entry in fs::read_dir(path).map_err(unreadable(name))? {
                let entry = entry.map_err(unreadable(name))?;
                let own = entry.file_name().to_string_lossy().into_owned();
                if !is_clutter(&own) {
                    self.add_path(&entry.path(), &format!("{name}/{own}"))?;
                }
            }
        }
        Ok(())
    }

    fn add_entry<R: Read + Seek>(
        &mut self,
        archive: &mut ZipArchive<R>,
        index: usize,
        name: &str,
        depth: usize,
    ) -> Result<(), String> {
        self.count_entry()?;
        let entry = archive.by_index(index).map_err(|_| broken_archive(name))?;
        if entry.is_file() && !name.ends_with('\\') {
            self.add_file(entry, name, depth)
        } else {
            Ok(())
        }
    }

    fn add_file(&mut self, source: impl Read, name: &str, depth: usize) -> Result<(), String> {
        let mut content = Vec::new();
        source
            .take(MOST_BYTES + 1 - self.bytes)
            .read_to_end(&mut content)
            .map_err(unreadable(name))?;
        self.bytes += content.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(format!("la consegna supera {} MiB", MOST_BYTES >> 20));
        }
        if !name.to_lowercase().ends_with(".zip") {
            self.files.insert(steps(name).collect::<Vec<_>>().join("/"), content);
            return Ok(());
        }
        if depth == MOST_NESTING {
            return Err(format!("ci sono più di {MOST_NESTING} archivi uno dentro l'altro"));
        }
        let mut archive = open_zip(Cursor::new(content), name)?;
        for (index, inner) in entry_names(&archive).into_iter().enumerate() {
            if !steps(&inner).any(is_clutter) {
                self.add_entry(&mut archive, index, &format!("{name}/{inner}"), depth + 1)?;
            }
        }
        Ok(())
    }

    fn count_entry(&mut self) -> Result<(), String> {
        self.entries += 1;
        if self.entries > MOST_FILES {
            Err(format!("la consegna ha più di {MOST_FILES} file"))
        } else {
            Ok(())
        }
    }
}

/// The names along a path. What could lead out of a folder (`..`, a root, a drive) is dropped.
pub(super) fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\'])
        .filter(|step| !matches!(*step, "" | "." | "..") && step.get(1..2) != Some(":"))
}

pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build") || CLUTTER.contains(&name)
}

pub(super) fn open_zip<R: Read + Seek>(source: R, name: &str) -> Result<ZipArchive<R>, String> {
    ZipArchive::new(source).map_err(|_| broken_archive(name))
}

pub(super) fn entry_names<R: Read + Seek>(archive: &ZipArchive<R>) -> Vec<String> {
    archive.file_names().map(|name| name.unwrap_or_default().into_owned()).collect()
}

fn broken_archive(name: &str) -> String {
    let name = escape(name.trim_start_matches('/'));
    format!(
        "«{name}» non si estrae: l'archivio è danneggiato, cifrato o compresso in modo insolito"
    )
}

fn unreadable(name: &str) -> impl Fn(io::Error) -> String {
    move |error| {
        format!("«{}» non si legge: {}", escape(name.trim_start_matches('/')), describe_io(&error))
    }
}
