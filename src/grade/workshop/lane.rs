//! One core's copy of a built solution. Every run in it starts from the same files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::grade::exam::Trial;
use crate::grade::tree::{self, Size, Survey};

pub(super) struct Lane {
    pub folder: PathBuf,
    model: PathBuf,
    /// What the folder holds between runs.
    clean: Survey,
    /// Files that a host still has open. Windows lets them be overwritten, but not removed.
    held: Vec<PathBuf>,
}

impl Lane {
    pub fn new(folder: PathBuf, model: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let mut lane = Self { folder, model, clean: Survey::default(), held: Vec::new() };
        lane.restore()?;
        Ok(lane)
    }

    pub fn size(&self) -> Size {
        self.clean.size
    }

    /// Writes the trial's files in a folder of the lane.
    pub fn lay(&mut self, place: &Path, trial: &Trial) -> io::Result<()> {
        if self
            .held
            .iter()
            .any(|held| trial.files.iter().all(|(name, _)| place.join(name) != *held))
        {
            self.restore()?;
        }
        self.held.clear();
        for (name, text) in &trial.files {
            let name = place.join(name);
            // A build may have left a link, or a file where a folder should be.
            let kind_of = |path| self.clean.entries.get(path).map(|stamp| stamp.kind);
            if name.ancestors().skip(1).filter_map(kind_of).any(|kind| !kind.is_dir())
                || kind_of(&name).is_some_and(|kind| !kind.is_file())
            {
                continue;
            }
            let path = self.folder.join(&name);
            if name.parent() != Some(place) {
                fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            }
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// Undoes all that a run and its trial wrote, and says whether that was within `allowance`.
    pub fn tidy(&mut self, place: &Path, trial: &Trial, allowance: Size) -> io::Result<bool> {
        let Some(mut now) = tree::survey(&self.folder, self.size() + allowance) else {
            return self.restore().map(|()| false);
        };
        for (name, _) in &trial.files {
            let name = place.join(name);
            if now.entries.get(&name).is_some_and(|stamp| stamp.kind.is_file()) {
                now.entries.remove(&name);
                self.held.extend(fs::remove_file(self.folder.join(&name)).is_err().then_some(name));
            }
        }
        if now.entries != self.clean.entries {
            self.restore()?;
        }
        Ok(true)
    }

    fn restore(&mut self) -> io::Result<()> {
        tree::empty(&self.folder)?;
        tree::copy(&self.model, &self.folder)?;
        self.clean = tree::survey(&self.folder, Size::UNLIMITED).unwrap_or_default();
        Ok(())
    }
}
