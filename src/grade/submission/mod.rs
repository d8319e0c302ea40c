//! A student's files, gathered from folders and archives without ever changing them.

mod archive;
mod bounds;
mod files;
mod online_text;

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use self::archive::Packing;
pub(super) use self::archive::entry_names;
pub(super) use self::bounds::{MOST_BYTES, MOST_FILES, MOST_NESTING};
use self::files::tidy;
pub(super) use self::files::{Files, is_clutter, portable, steps, wrapper_length};
pub(super) use self::online_text::STEM as ONLINE_TEXT;
use super::Reason;
use crate::italian::describe_io;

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
                    archive::zip_member(&mut zip, *index, "", name, &mut |member| {
                        gatherer.add_member(member, "")
                    })?;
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
        let Some(packing) = Packing::of(name) else {
            self.files.insert(tidy(name), content);
            return Ok(());
        };
        if self.depth == MOST_NESTING {
            return Err(Reason::TooDeep);
        }
        self.depth += 1;
        packing.unpack(&content, name, &mut |member| self.add_member(member, name))?;
        self.depth -= 1;
        Ok(())
    }

    fn add_member(
        &mut self,
        archive::Member { path, is_file, content }: archive::Member,
        archive: &str,
    ) -> Result<(), Reason> {
        if steps(path).any(is_clutter) {
            return Ok(());
        }
        self.count_entry()?;
        let name = format!("{archive}/{path}");
        if is_file { self.add_file(content, &name, &|_| archive::broken(&name)) } else { Ok(()) }
    }

    fn count_entry(&mut self) -> Result<(), Reason> {
        self.entries += 1;
        if self.entries > MOST_FILES { Err(Reason::TooManyFiles) } else { Ok(()) }
    }
}
