//! Lists, copies and empties folders that a solution has had its hands on. No link is followed,
//! and nothing recurses, since folders can be nested without end.

use std::collections::BTreeMap;
use std::fs::{self, File, FileType};
use std::io;
use std::ops::Add;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::process;

/// How much a folder holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub bytes: u64,
    pub entries: usize,
}

impl Size {
    pub const UNLIMITED: Self = Self { bytes: u64::MAX, entries: usize::MAX };
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { bytes: self.bytes + other.bytes, entries: self.entries + other.entries }
    }
}

/// Enough about an entry to tell whether it was changed.
#[derive(PartialEq, Eq)]
pub(super) struct Stamp {
    pub kind: FileType,
    content: Option<(u64, SystemTime)>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// By relative path, so a folder comes before what is in it.
    pub entries: BTreeMap<PathBuf, Stamp>,
    pub size: Size,
}

/// All that can be seen under a folder, or `None` if that is more than `most`.
pub(super) fn survey(root: &Path, most: Size) -> Option<Survey> {
    let mut survey = Survey::default();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            let (path, kind) = (folder.join(entry.file_name()), metadata.file_type());
            let mut content = None;
            if kind.is_dir() {
                folders.push(path.clone());
            } else {
                content = metadata.modified().ok().map(|time| (metadata.len(), time));
                survey.size.bytes += metadata.len();
            }
            survey.size.entries += 1;
            if survey.size.bytes > most.bytes || survey.size.entries > most.entries {
                return None;
            }
            survey.entries.insert(path, Stamp { kind, content });
        }
    }
    Some(survey)
}

/// Writes a new, executable file. Its date is long past, so that any later write shows.
pub(super) fn write(path: &Path, mut content: impl io::Read) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    io::copy(&mut content, &mut file)?;
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000))?;
    process::make_executable(path)
}

/// Copies the files, folders and links of `from` into the empty folder `to`.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for (path, Stamp { kind, .. }) in survey(from, Size::UNLIMITED).unwrap_or_default().entries {
        if kind.is_dir() {
            fs::create_dir(to.join(path))?;
        } else if kind.is_symlink() {
            process::copy_link(&from.join(&path), &to.join(&path))?;
        } else if kind.is_file() {
            write(&to.join(&path), File::open(from.join(&path))?)?;
        }
    }
    Ok(())
}

/// Removes all that is in a folder. No solution may be running in it.
pub(super) fn empty(root: &Path) -> io::Result<()> {
    let mut names = (0u64..).map(|number| root.join(format!(".{number}")));
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            // It may have been made with no permissions. Moving it to the top keeps paths short.
            process::make_executable(&entry.path())?;
            let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            fs::rename(entry.path(), &free)?;
            folders.push(free);
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}
