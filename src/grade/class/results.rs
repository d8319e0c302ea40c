//! The folder of results. Each file is complete before it gets its name, and the marks come last.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{ClassError, Filled, marks, page};
use crate::grade::Report;

/// Where a class's results go.
pub struct Results {
    folder: PathBuf,
}

impl Results {
    /// The page for the lecturer.
    pub const PAGE: &str = "relazione.html";
    /// The marks, for a spreadsheet.
    pub const MARKS: &str = "voti.csv";
    /// A text file for each student.
    pub const FEEDBACK: &str = "commenti";
    /// The same files, as Moodle takes them.
    pub const FEEDBACK_ZIP: &str = "commenti.zip";
    /// The worksheet, filled in.
    pub const WORKSHEET: &str = "foglio-moodle.csv";

    const ALL: [&str; 5] =
        [Self::MARKS, Self::WORKSHEET, Self::PAGE, Self::FEEDBACK_ZIP, Self::FEEDBACK];

    /// Makes the folder, and checks that it can be written. Earlier results there need `replace`.
    pub fn prepare(folder: &Path, replace: bool) -> Result<Self, ClassError> {
        let earlier = Self::ALL
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.symlink_metadata().is_ok());
        if let Some(path) = earlier.filter(|_| !replace) {
            return Err(ClassError::new(
                &path,
                "esiste già; per sostituire i risultati precedenti serve --force",
            ));
        }
        fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .map_err(ClassError::io(folder))?;
        Ok(Self { folder: folder.to_owned() })
    }

    /// Writes everything.
    pub fn save(&self, reports: &[Report], worksheet: Option<&Filled>) -> Result<(), ClassError> {
        self.replace_all(reports, worksheet).map_err(ClassError::io(&self.folder))
    }

    fn replace_all(&self, reports: &[Report], worksheet: Option<&Filled>) -> io::Result<()> {
        let staging = tempfile::Builder::new().prefix(".scacco-").tempdir_in(&self.folder)?;
        let staged = |name: &str| staging.path().join(name);
        fs::write(staged(Self::MARKS), marks::csv(reports)?)?;
        let remarks = worksheet.map_or(&[][..], |filled| &filled.remarks);
        fs::write(staged(Self::PAGE), page::html(reports, remarks))?;
        worksheet.map_or(Ok(()), |filled| fs::write(staged(Self::WORKSHEET), &filled.csv))?;
        fs::write(staged(Self::FEEDBACK_ZIP), write_feedback(reports, &staged(Self::FEEDBACK))?)?;

        // The old marks go first and the new ones arrive last: never beside another run's files.
        for name in
            Self::ALL.into_iter().filter(|name| self.folder.join(name).symlink_metadata().is_ok())
        {
            fs::rename(self.folder.join(name), staged(&format!("vecchio-{name}")))?;
        }
        let mut ready = Self::ALL.into_iter().rev().filter(|name| staged(name).exists());
        ready.try_for_each(|name| fs::rename(staged(name), self.folder.join(name)))
    }
}

/// Fills the folder, and gives the zip.
fn write_feedback(reports: &[Report], folder: &Path) -> io::Result<Vec<u8>> {
    fs::create_dir(folder)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut taken = HashSet::new();
    for report in reports {
        // Moodle splits an entry's name at `_`, and takes the second part for the ID.
        let is_plain = |c: char| c.is_alphanumeric() || " -'.".contains(c);
        let name: String =
            report.student.chars().take(50).map(|c| if is_plain(c) { c } else { '-' }).collect();
        let name = name.trim_start_matches('.');
        let mut stem = report.id.as_ref().map_or(name.to_owned(), |id| format!("{name}_{id}"));
        while !taken.insert(stem.to_lowercase()) {
            stem.push('+');
        }
        // With the byte-order mark, browsers and editors need not guess the encoding.
        let text = format!("\u{feff}{}", report.to_text(false));
        fs::write(folder.join(format!("{stem}.txt")), &text)?;
        let entry = match report.id {
            Some(_) => format!("{stem}_assignsubmission_file_/valutazione-scacco.txt"),
            None => format!("{stem}.txt"),
        };
        zip.start_file(entry, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
