//! Text and tables, as editors and spreadsheets save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{FileError, Problem};

const MOST_MIB: u64 = 64;

pub(super) fn text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes);
    if File::open(path).and_then(read).map_err(FileError::io(path))? as u64 > MOST_MIB << 20 {
        return Err(Problem::TooLarge(MOST_MIB).at(path));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, ..) = detector.guess(Some(b"it"), Utf8Detection::Allow).decode(&bytes);
    if text.contains('\0') { Err(Problem::NotText.at(path)) } else { Ok(text.into_owned()) }
}

/// A CSV file from its heading on, without its empty rows.
pub(super) struct Table {
    pub heading: Vec<String>,
    /// Each with the number of its first line, and with as many cells as the heading.
    pub rows: Vec<(u64, Vec<String>)>,
    pub delimiter: char,
}

impl Table {
    /// The heading is the first row that has one of `landmarks`, whatever separates its cells.
    pub fn parse(text: &str, landmarks: &[&str], path: &Path) -> Result<Option<Self>, FileError> {
        // The reader counts lines by their line feeds.
        let text = if text.contains('\n') { text } else { &text.replace('\r', "\n") };
        for delimiter in [',', ';', '\t'] {
            let mut format = csv::ReaderBuilder::new();
            format.delimiter(delimiter as u8).has_headers(false).flexible(true);
            let records = format.from_reader(text.as_bytes()).into_records().flatten();
            let mut records =
                records.skip_while(|row| row.len() < 2 || column(row, landmarks).is_none());
            let Some(heading) = records.next() else { continue };
            let mut heading: Vec<_> = heading.iter().map(|cell| cell.trim().to_owned()).collect();
            while heading.pop_if(|cell| cell.is_empty()).is_some() {}

            let (mut rows, mut last_start) = (Vec::new(), 0);
            for record in records.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())) {
                // A record's position is where the one before it ended.
                let (line, after) =
                    record.position().map_or((0, 0), |at| (at.line(), at.byte() as usize));
                let gap = text[after..].bytes().take_while(|byte| b"\r\n".contains(byte));
                let line = line + gap.filter(|&byte| byte == b'\n').count() as u64;
                if record.iter().skip(heading.len()).any(|cell| !cell.trim().is_empty()) {
                    return Err(Problem::TooManyCells(delimiter).on_line(path, line));
                }
                let cells = record.iter().chain(std::iter::repeat("")).take(heading.len());
                rows.push((line, cells.map(String::from).collect::<Vec<_>>()));
                last_start = after;
            }
            // A quote that is never closed swallows every row after it.
            if let Some((line, _)) = rows.last()
                && text[last_start..].matches('"').count() % 2 == 1
                && text[last_start..].trim().contains('\n')
            {
                return Err(Problem::OpenQuote.on_line(path, *line));
            }
            return Ok(Some(Self { heading, rows, delimiter }));
        }
        Ok(None)
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        column(self.heading.iter().map(String::as_str), names)
    }
}

fn column<'a>(cells: impl IntoIterator<Item = &'a str>, names: &[&str]) -> Option<usize> {
    cells
        .into_iter()
        .position(|cell| names.iter().any(|name| cell.trim().eq_ignore_ascii_case(name)))
}

/// A number with a comma or a point for its decimals.
pub(super) fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let is_plain = cell.chars().all(|c| c.is_ascii_digit() || ",.".contains(c));
    cell.replace(',', ".").parse().ok().filter(|_| is_plain)
}
