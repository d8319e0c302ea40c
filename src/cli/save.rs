//! Writes a document to the file that the user named.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::italian::describe_io;
use anyhow::{Result, anyhow, bail};
use scacco::text::escape_path;

use super::console::Console;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A kind of document, known by its name's ending or by how it starts.
pub struct Kind {
    ending: &'static str,
    /// How such a document starts, if it may have any name.
    start: Option<&'static [u8; 4]>,
}

pub const SVG: Kind = Kind { ending: "svg", start: None };
pub const JSON: Kind = Kind { ending: "json", start: Some(b"{\n  ") };
pub const XML: Kind = Kind { ending: "xml", start: Some(b"<?xm") };

impl Kind {
    /// `scacco --svg *.txt`, with the picture's name forgotten, must not cost a board.
    pub fn ensure_replaceable(&self, path: &Path) -> Result<()> {
        let is_named_so =
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(self.ending));
        let Some(expected) = self.start else {
            if !is_named_so && !is_standard_stream(path) {
                bail!(
                    "{}: l'immagine è in formato SVG, quindi il nome del file deve finire in .svg",
                    escape_path(path)
                );
            }
            return Ok(());
        };
        let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let starts_so = || {
            let mut start = [0; 4];
            File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *expected
        };
        if has_content && !is_named_so && !starts_so() {
            let (path, kind) = (escape_path(path), self.ending.to_uppercase());
            bail!("{path}: il file esiste e non è un {kind}, quindi non viene sovrascritto");
        }
        Ok(())
    }

    pub fn save(&self, path: &Path, document: &str, console: &Console) -> Result<()> {
        if is_standard_stream(path) {
            return console.print(document);
        }
        self.ensure_replaceable(path)?;
        fs::write(path, document).map_err(cannot_write(path))
    }
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!("{}: impossibile scrivere: {}", escape_path(path), describe_io(&error))
}
