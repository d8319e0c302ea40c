//! `correzioni.csv`: the lecturer's own marks and comments.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::people::People;
use super::roster::Key;
use crate::grade::saved::{self, Table};
use crate::grade::{Correction, FileError, Problem};

pub(super) const FILE: &str = "correzioni.csv";
const HEADING: &str = "\u{feff}id;studente;voto;commento\r\n";

/// Makes the file, with only its heading, unless it is there.
pub(super) fn provide(path: &Path) -> Result<(), FileError> {
    match File::create_new(path).and_then(|mut file| file.write_all(HEADING.as_bytes())) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            Err(FileError::io(path)(error))
        }
        _ => Ok(()),
    }
}

pub(super) fn read(
    path: &Path,
    people: &People,
    max_score: f64,
) -> Result<HashMap<Key, Correction>, FileError> {
    let mut corrections = HashMap::new();
    let text = if path.symlink_metadata().is_ok() { saved::text(path)? } else { String::new() };
    if text.trim().is_empty() {
        return Ok(corrections);
    }
    let table = Table::parse(&text, &["voto"], path)?.ok_or(Problem::NoHeading.at(path))?;
    let columns = ["id", "studente", "voto", "commento"].map(|name| table.column(&[name]));
    for (line, cells) in &table.rows {
        let [id, name, mark, comment] =
            columns.map(|column| column.map_or("", |at| cells[at].trim()));
        let row = || {
            let person = people.find(id, name)?;
            // Unquoted, `26,5` is a mark of 26 and the comment «5».
            if table.delimiter == ','
                && !mark.is_empty()
                && (1..=2).contains(&comment.len())
                && comment.bytes().all(|b| b.is_ascii_digit())
            {
                return Err(Problem::DecimalOrComment(format!("{mark},{comment}")));
            }
            let is_mark = |score: &f64| {
                *score <= max_score && ((100.0 * score).round() - 100.0 * score).abs() < 1e-6
            };
            let score = saved::number(mark).filter(is_mark);
            if score.is_none() && !mark.is_empty() {
                return Err(Problem::OffTheScale(mark.to_owned(), max_score));
            }
            Ok((person, Correction { score, comment: comment.replace("\r\n", "\n") }))
        };
        let (person, correction) = row().map_err(|problem| problem.on_line(path, *line))?;
        if correction != Correction::default()
            && corrections.insert(person.key(), correction).is_some()
        {
            return Err(Problem::CorrectedTwice(person.name()).on_line(path, *line));
        }
    }
    Ok(corrections)
}
