//! Who handed in what.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use super::ClassError;
use crate::grade::Submission;
use crate::grade::submission::{Part, entry_names, is_clutter, steps};

/// One member of the class.
#[derive(Clone, Debug)]
pub struct Student {
    /// The name in Moodle, or that of the entry.
    pub name: String,
    /// Moodle's number for the student in this assignment.
    pub id: Option<String>,
    /// What was handed in.
    pub submission: Submission,
}

/// `NAME_ID_assignsubmission_PLUGIN`, perhaps with `_` and a file's name after it.
struct MoodleName<'a> {
    student: &'a str,
    id: &'a str,
    file: &'a str,
}

impl<'a> MoodleName<'a> {
    fn parse(entry: &'a str) -> Option<Self> {
        let (owner, rest) = entry.split_once("_assignsubmission_")?;
        let (student, id) = owner.rsplit_once('_')?;
        let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
        (!id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())).then_some(Self {
            student,
            id,
            file,
        })
    }
}

/// The students in a folder or a zip, by name. The lecturer's `own` files are passed over.
pub fn roster(path: &Path, own: &[&Path]) -> Result<Vec<Student>, ClassError> {
    let is_folder = fs::metadata(path).map_err(ClassError::io(path))?.is_dir();
    let entries = if is_folder { in_folder(path, own)? } else { in_zip(path)? };

    let mut students = BTreeMap::new();
    for (steps, part) in entries {
        let (entry, below) = (&steps[0], steps[1..].join("/"));
        let (name, id, file) = match MoodleName::parse(entry) {
            Some(MoodleName { student, id, file }) => (student, Some(id), file),
            None => (&**entry, None, &**entry),
        };
        // Two students may share a name, so where there is an ID it is the key.
        let student =
            students.entry((id.is_none(), id.unwrap_or(name).to_owned())).or_insert_with(|| {
                Student {
                    name: name.to_owned(),
                    id: id.map(String::from),
                    submission: Submission::default(),
                }
            });
        student
            .submission
            .parts
            .push((part, format!("{file}/{below}").trim_matches('/').to_owned()));
    }
    let mut students: Vec<_> = students.into_values().collect();
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    if students.is_empty() {
        Err(ClassError::new(path, "non contiene nessuna consegna"))
    } else {
        Ok(students)
    }
}

/// A part of some submission, with the names along its path, its owner's first.
type Entry = (Vec<String>, Part);

fn in_folder(folder: &Path, own: &[&Path]) -> Result<Vec<Entry>, ClassError> {
    let mut entries = Vec::new();
    let is_own = |entry: &Path| {
        own.iter()
            .flat_map(|path| path.canonicalize())
            .any(|own| entry.canonicalize().is_ok_and(|real| real == own))
    };
    for entry in fs::read_dir(folder).map_err(ClassError::io(folder))? {
        let entry = entry.map_err(ClassError::io(folder))?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !is_litter(&name) && !is_own(&entry.path()) {
            entries.push((vec![name], Part::Path(entry.path())));
        }
    }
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

fn in_zip(path: &Path) -> Result<Vec<Entry>, ClassError> {
    let file = File::open(path).map_err(ClassError::io(path))?;
    let archive = ZipArchive::new(BufReader::new(file))
        .map_err(|_| ClassError::new(path, "non è una cartella né uno zip leggibile"))?;
    let mut entries: Vec<Entry> = Vec::new();
    let names = entry_names(&archive);
    let archive = Arc::new(Mutex::new(archive));
    for (index, name) in names.iter().enumerate() {
        let names: Vec<_> = steps(name).map(String::from).collect();
        if names.first().is_some_and(|first| !is_litter(first)) {
            entries.push((names, Part::Entry(archive.clone(), index)));
        }
    }
    // Zipping a folder puts everything inside that folder.
    while let Some(top) =
        entries.first().map(|(names, _)| names[0].clone()).filter(|top| !is_moodles(top))
        && entries.iter().all(|(names, _)| names[0] == top)
        && entries.iter().any(|(names, _)| names.len() > 1)
    {
        entries.iter_mut().for_each(|(names, _)| drop(names.remove(0)));
        entries.retain(|(names, _)| names.first().is_some_and(|first| !is_litter(first)));
    }
    Ok(entries)
}

fn is_moodles(entry: &str) -> bool {
    MoodleName::parse(entry).is_some()
}

/// No student is lost for having a name that starts with a dot.
fn is_litter(entry: &str) -> bool {
    is_clutter(entry) && (entry.starts_with("._") || !is_moodles(entry))
}
