//! Who handed in what.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use crate::grade::submission::{Part, entry_names, is_clutter, steps};
use crate::grade::{FileError, Problem, Submission};

/// One member of the class, or one group.
pub(super) struct Student {
    /// The name in Moodle, or that of the entry.
    pub name: String,
    /// Moodle's number for the student or the group.
    pub id: Option<String>,
    /// Whether the entry is named as Moodle names them. The default group's is, but has no ID.
    pub is_from_moodle: bool,
    pub submission: Submission,
}

/// `NAME_ID_assignsubmission_PLUGIN`, perhaps with `_` and a file's name after it. The default
/// group has no ID.
struct MoodleName<'a> {
    student: &'a str,
    id: Option<&'a str>,
    file: &'a str,
}

impl<'a> MoodleName<'a> {
    fn parse(entry: &'a str) -> Option<Self> {
        let (owner, rest) = entry.split_once("_assignsubmission_")?;
        let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
        let is_number = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        Some(match owner.rsplit_once('_') {
            Some((student, id)) if is_number(id) => Self { student, id: Some(id), file },
            _ => Self { student: owner, id: None, file },
        })
    }
}

/// Two students may share a name, so where there is an ID it is the key.
pub(super) type Key = (bool, String);

pub(super) fn key(name: &str, id: Option<&str>) -> Key {
    (id.is_some(), id.unwrap_or(name).to_owned())
}

/// The students in a folder or a zip. The lecturer's `own` files, by their real paths, are passed over.
pub(super) fn roster(path: &Path, own: &[PathBuf]) -> Result<Vec<Student>, FileError> {
    let real = path.canonicalize().map_err(FileError::io(path))?;
    let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let entries = if is_moodles(&name) {
        vec![(vec![name], Part::Path(real))]
    } else if real.is_dir() {
        in_folder(&real, own).map_err(FileError::io(path))?
    } else {
        in_zip(path)?
    };

    let mut students = BTreeMap::new();
    for (steps, part) in entries {
        let (entry, below) = (&*steps[0], steps[1..].join("/"));
        let MoodleName { student, id, file } = MoodleName::parse(entry).unwrap_or(MoodleName {
            student: entry,
            id: None,
            file: entry,
        });
        let newcomer = || Student {
            name: student.to_owned(),
            id: id.map(String::from),
            is_from_moodle: is_moodles(entry),
            submission: Submission::default(),
        };
        let parts = &mut students.entry(key(student, id)).or_insert_with(newcomer).submission.parts;
        parts.push((part, format!("{file}/{below}").trim_matches('/').to_owned()));
    }
    if students.is_empty() {
        Err(Problem::NoSubmissions.at(path))
    } else {
        Ok(students.into_values().collect())
    }
}

/// A part of some submission, with the names along its path, its owner's first.
type Portion = (Vec<String>, Part);

fn in_folder(folder: &Path, own: &[PathBuf]) -> std::io::Result<Vec<Portion>> {
    let entries = without_own(folder, own)?;
    // Unpacking often wraps the download in a folder of its own name.
    if let [(names, Part::Path(only))] = &entries[..]
        && !is_moodles(&names[0])
        && fs::read_dir(only).is_ok_and(|inner| {
            inner.flatten().any(|e| is_moodles(&e.file_name().to_string_lossy()))
        })
    {
        return in_folder(only, own);
    }
    Ok(entries)
}

/// A folder's entries. One that holds something of the lecturer's is opened, to leave that out.
fn without_own(folder: &Path, own: &[PathBuf]) -> std::io::Result<Vec<Portion>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if is_litter(&name) || own.contains(&path) {
            continue;
        }
        if path.is_dir() && own.iter().any(|inner| inner.starts_with(&path)) {
            let inner = without_own(&path, own)?.into_iter();
            entries.extend(inner.map(|(names, part)| ([vec![name.clone()], names].concat(), part)));
        } else {
            entries.push((vec![name], Part::Path(path)));
        }
    }
    Ok(entries)
}

fn in_zip(path: &Path) -> Result<Vec<Portion>, FileError> {
    let file = File::open(path).map_err(FileError::io(path))?;
    let archive = ZipArchive::new(BufReader::new(file)).map_err(|_| Problem::NotAClass.at(path))?;
    let paths = entry_names(&archive);
    let archive = Arc::new(Mutex::new(archive));
    let mut entries: Vec<Portion> = Vec::new();
    for (index, name) in paths.iter().enumerate() {
        let names: Vec<_> = steps(name).map(String::from).collect();
        if names.first().is_some_and(|first| !is_litter(first)) {
            entries.push((names, Part::Entry(archive.clone(), index)));
        }
    }
    // Zipping a folder puts everything inside that folder. But around one file, it is a student's.
    while let Some(top) =
        entries.first().map(|(names, _)| names[0].clone()).filter(|top| !is_moodles(top))
        && entries.iter().all(|(names, _)| names[0] == top)
        && let inner = entries.iter().filter(|(names, _)| names.len() > 1).collect::<Vec<_>>()
        && (inner.len() > 1
            || inner.iter().any(|(names, _)| names.len() > 2 || is_moodles(&names[1])))
    {
        entries.iter_mut().for_each(|(names, _)| drop(names.remove(0)));
        entries.retain(|(names, _)| names.first().is_some_and(|first| !is_litter(first)));
    }
    Ok(entries)
}

fn is_moodles(entry: &str) -> bool {
    MoodleName::parse(entry).is_some()
}

/// No student is lost for having a name that starts with a dot. `~$` marks a file open in Excel.
fn is_litter(entry: &str) -> bool {
    (is_clutter(entry) || entry.starts_with("~$"))
        && (entry.starts_with("._") || !is_moodles(entry))
}
