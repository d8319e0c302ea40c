//! What a results folder remembers: `registro/registro.json`, and each submission beside it.
//!
//! These types are the stored format. A change that an older file would not fit needs a new
//! [`VERSION`] and a migration.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::write_whole;
use super::roster::{self, Key};
use crate::grade::submission::{Files, entry_names};
use crate::grade::{Course, FileError, Outcome, Problem, Templates};

const VERSION: u64 = 1;
pub(super) const FOLDER: &str = "registro";

/// SHA-256, in hexadecimal.
pub(super) type Digest = String;

pub(super) fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Digest {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Register {
    version: u64,
    pub seed: u64,
    pub course: Course,
    /// What was chosen over the course file's word.
    pub max_score: Option<f64>,
    pub timeout: Option<f64>,
    pub worksheet: Option<SavedWorksheet>,
    /// The scale of the results last written, which is the scale of the corrections.
    pub scale: Option<f64>,
    pub students: Vec<Entry>,
    /// Those who had a correction but no submission in the results last written.
    #[serde(default)]
    pub absentees: Vec<Absentee>,
    /// For each row of the worksheet, every grade and comment that was ever put there.
    pub given: BTreeMap<String, BTreeSet<String>>,
    /// For each file written, what it may hold if nobody has edited it.
    pub written: BTreeMap<String, Vec<Digest>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedWorksheet {
    #[serde(serialize_with = "crate::grade::course::lossily")]
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub id: Option<String>,
    /// The stored submission. `None` if it could not be read.
    pub files: Option<Digest>,
    /// Those handed in before it, oldest first.
    pub earlier_files: Vec<Digest>,
    pub is_executable: bool,
    pub templates: Templates,
    /// `None` while it waits to be graded.
    pub outcome: Option<Outcome>,
    /// Stands for the suite and the limits under which the outcome was reached.
    pub terms: Digest,
    /// What the results last written said of this student.
    pub published: Option<Published>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Published {
    pub score: Option<f64>,
    pub files: Option<Digest>,
    /// The correction in force, and the submission for which it was first written.
    pub correction: Option<(Digest, Option<Digest>)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Absentee {
    pub key: Key,
    pub label: String,
    pub published: Published,
}

impl Entry {
    pub fn key(&self) -> Key {
        roster::key(&self.name, self.id.as_deref())
    }
}

impl Register {
    pub fn new(seed: u64) -> Self {
        let (course, students, absentees, given, written) = Default::default();
        Self {
            version: VERSION,
            seed,
            course,
            max_score: None,
            timeout: None,
            worksheet: None,
            scale: None,
            students,
            absentees,
            given,
            written,
        }
    }
}

/// The folder that holds the register and the submissions.
pub(super) struct Store {
    folder: PathBuf,
    lock: Option<File>,
}

impl Store {
    pub fn at(results: &Path) -> Self {
        Self { folder: results.join(FOLDER), lock: None }
    }

    fn register_path(&self) -> PathBuf {
        self.folder.join("registro.json")
    }

    /// Makes the folder, and keeps other runs out of it for as long as this value lives.
    pub fn lock(&mut self) -> Result<(), FileError> {
        if self.lock.is_none() {
            let open =
                |()| File::options().append(true).create(true).open(self.folder.join("lock"));
            let file = fs::create_dir_all(self.folder.join("consegne"))
                .and_then(open)
                .map_err(FileError::io(&self.folder))?;
            // Some network drives have no locks, which is no reason to refuse.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Problem::InUse.at(&self.folder));
            }
            self.lock = Some(file);
        }
        Ok(())
    }

    /// `None` if there is no register yet. If there is, it is locked.
    pub fn load(&mut self) -> Result<Option<Register>, FileError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let path = self.register_path();
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        self.lock()?;
        let json = fs::read(&path).map_err(FileError::io(&path))?;
        let broken = |error: serde_json::Error| {
            Problem::BrokenRegister(format!("riga {}", error.line())).at(&path)
        };
        match serde_json::from_slice(&json).map_err(broken)? {
            Versioned { version: VERSION } => {
                serde_json::from_slice(&json).map(Some).map_err(broken)
            }
            Versioned { version } => Err(Problem::NewerRegister(version).at(&path)),
        }
    }

    pub fn save(&self, register: &Register) -> Result<(), FileError> {
        let path = self.register_path();
        let json = serde_json::to_vec_pretty(register).map_err(io::Error::from);
        json.and_then(|json| write_whole(&path, &json, true)).map_err(FileError::io(&path))
    }

    fn zip_path(&self, files: &Digest) -> PathBuf {
        self.folder.join("consegne").join(format!("{files}.zip"))
    }

    /// Stores a submission under its digest. Nothing here is ever removed.
    pub fn keep(&self, files: &Files) -> Result<Digest, FileError> {
        let digest = digest(files.iter().flat_map(|(name, content)| [name.as_bytes(), content]));
        let path = self.zip_path(&digest);
        let is_stored = || self.fetch(&digest, |_| true).is_ok_and(|stored| stored == *files);
        let write = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, content) in files {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(content)?;
            }
            let packed = zip.finish()?.into_inner();
            // Two students may have the same files, and Windows replaces no file that is being read.
            static WRITING: Mutex<()> = Mutex::new(());
            let _turn = WRITING.lock();
            if is_stored() { Ok(()) } else { write_whole(&path, &packed, false) }
        };
        if !is_stored() {
            write().map_err(FileError::io(&path))?;
        }
        Ok(digest)
    }

    /// The files of a stored submission whose size `is_wanted`.
    pub fn fetch(
        &self,
        files: &Digest,
        is_wanted: impl Fn(u64) -> bool,
    ) -> Result<Files, FileError> {
        let path = self.zip_path(files);
        let read = || {
            let mut zip = ZipArchive::new(BufReader::new(File::open(&path)?))?;
            let mut files = Files::new();
            for (index, name) in entry_names(&zip).into_iter().enumerate() {
                let mut entry = zip.by_index(index)?;
                if is_wanted(entry.size()) {
                    entry.read_to_end(files.entry(name).or_default())?;
                }
            }
            Ok(files)
        };
        read().map_err(FileError::io(&path))
    }
}
