//! Writes a picture to the file that the user named.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use scacco::text::{describe_io, escape_path};

use super::console::Console;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn svg(path: &Path, picture: &str, console: &Console) -> Result<()> {
    if is_standard_stream(path) {
        return console.print(picture);
    }
    // `scacco --svg *.txt`, with the picture's name forgotten, must not cost a board.
    if holds_something_else(path) {
        bail!(
            "{}: il file esiste e non è un'immagine SVG, quindi non viene sovrascritto",
            escape_path(path)
        );
    }
    fs::write(path, picture).map_err(|error| {
        anyhow!("{}: impossibile scrivere: {}", escape_path(path), describe_io(&error))
    })
}

fn holds_something_else(path: &Path) -> bool {
    let named_svg = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let starts_as_svg = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"<svg"
    };
    has_content && !named_svg && !starts_as_svg()
}
