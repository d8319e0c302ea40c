//! Puts files in the results folder without destroying anything that cannot be written again.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::Notice;
use super::disk::write_whole;
use super::register::{Register, Store, digest};
use crate::grade::FileError;

/// Where a file goes if it is in the way and somebody may have worked on it.
pub(super) const ATTIC: &str = "precedenti";

/// Contents by path in the results folder.
pub(super) type Outputs = BTreeMap<String, Vec<u8>>;

pub(super) struct Shelf<'a> {
    pub folder: &'a Path,
    /// The real path of the submissions, under which nothing is touched unless it is `folder`'s.
    pub submissions: &'a Path,
    pub store: &'a Store,
}

impl Shelf<'_> {
    /// Writes the outputs, and removes those of earlier runs that are no longer wanted.
    pub fn arrange(
        &self,
        outputs: &Outputs,
        register: &mut Register,
    ) -> Result<Vec<Notice>, FileError> {
        let real = self.folder.canonicalize().map_err(FileError::io(self.folder))?;
        let is_submission = |name: &str| {
            !real.starts_with(self.submissions) && real.join(name).starts_with(self.submissions)
        };
        let mut notices = Vec::new();
        if outputs.keys().any(|name| is_submission(name)) {
            notices.push(Notice::LeftAlone(self.submissions.to_owned()));
        }
        let digests: BTreeMap<_, _> = outputs
            .iter()
            .filter(|(name, _)| !is_submission(name))
            .map(|(name, all)| (name, digest([all])))
            .collect();
        // If this run is cut short, the next must know both the old files and the new as its own.
        for (&name, digest) in &digests {
            register.written.entry(name.clone()).or_default().push(digest.clone());
        }
        self.store.save(register)?;

        for (name, known) in register.written.iter().filter(|(name, _)| !is_submission(name)) {
            let path = self.folder.join(name);
            let is_file = path.symlink_metadata().is_ok_and(|file| file.is_file());
            let present =
                if is_file { fs::read(&path).ok().map(|all| digest([all])) } else { None };
            let is_ours = present.as_ref().is_some_and(|digest| known.contains(digest));
            let mut put = || match outputs.get(name) {
                Some(_) if present.as_ref() == digests.get(name) => Ok(()),
                Some(content) => {
                    notices.extend(self.make_room(Path::new(name), is_ours)?);
                    write_whole(&path, content, false)
                }
                None if is_ours => self.remove(Path::new(name)),
                None => Ok(()),
            };
            put().map_err(FileError::io(&path))?;
        }
        register.written =
            digests.into_iter().map(|(name, digest)| (name.clone(), vec![digest])).collect();
        Ok(notices)
    }

    /// Moves away whatever stands where a file, or one of its folders, must go.
    fn make_room(&self, name: &Path, is_ours: bool) -> io::Result<Option<Notice>> {
        let is_in_the_way = |step: &&Path| {
            let path = self.folder.join(step);
            path.symlink_metadata().is_ok() && if *step == name { !is_ours } else { !path.is_dir() }
        };
        let notice =
            name.ancestors().find(is_in_the_way).map(|step| self.put_away(step)).transpose()?;
        fs::create_dir_all(self.folder.join(name).parent().unwrap_or(self.folder))?;
        Ok(notice)
    }

    fn put_away(&self, name: &Path) -> io::Result<Notice> {
        let flat = PathBuf::from(name.file_name().unwrap_or_default());
        let attic = self.folder.join(ATTIC);
        // Its folders are kept, unless a file up there has taken the name of one.
        let folder = attic.join(name.parent().unwrap_or(Path::new("")));
        let folder = if fs::create_dir_all(&folder).is_ok() { folder } else { attic };
        let numbered = |number| {
            let mut stem = flat.file_stem().unwrap_or_default().to_owned();
            stem.push(format!("-{number}"));
            folder.join(stem).with_added_extension(flat.extension().unwrap_or_default())
        };
        let mut places = [folder.join(&flat)].into_iter().chain((2u64..).map(numbered));
        let (from, to) = (
            self.folder.join(name),
            places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default(),
        );
        fs::rename(&from, &to)?;
        Ok(Notice::Moved { from, to })
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, name: &Path) -> io::Result<()> {
        fs::remove_file(self.folder.join(name))?;
        for folder in name.ancestors().skip(1).filter(|folder| *folder != Path::new("")) {
            let _unless_in_use = fs::remove_dir(self.folder.join(folder));
        }
        Ok(())
    }
}
