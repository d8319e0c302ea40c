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
const COLUMNS: [&str; 4] = ["id", "studente", "voto", "commento"];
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
    let table = table(&text, path)?;
    let columns = COLUMNS.map(|name| table.column(&[name]));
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

/// The file as a table in which every filled cell will be read.
fn table(text: &str, path: &Path) -> Result<Table, FileError> {
    // Any of the names may be the misspelt one.
    let mut tables =
        ["voto", "studente", "id"].into_iter().map(|name| Table::parse(text, &[name], path));
    let table = tables.find_map(Result::transpose).ok_or(Problem::NoHeading.at(path))??;

    // A title may stand above the heading, but sorting in a spreadsheet can put rows there too.
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
        let cells = line.split(table.delimiter).map(|cell| cell.trim().trim_matches('"'));
        let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        if filled.iter().any(|cell| COLUMNS.iter().any(|name| cell.eq_ignore_ascii_case(name))) {
            break;
        } else if filled.len() > 1 {
            return Err(Problem::AboveTheHeading.on_line(path, number));
        }
    }
    let read = COLUMNS.map(|name| table.column(&[name]));
    for (at, name) in table.heading.iter().enumerate().filter(|(at, _)| !read.contains(&Some(*at)))
    {
        if let Some((line, _)) = table.rows.iter().find(|(_, cells)| !cells[at].trim().is_empty()) {
            let problem = Problem::UnreadColumn { number: at + 1, name: name.clone() };
            return Err(problem.on_line(path, *line));
        }
    }
    Ok(table)
}
