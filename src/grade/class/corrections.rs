//! `correzioni.csv`: the lecturer's own marks and comments.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::names;
use super::roster::{Key, key};
use crate::grade::saved::{self, Table};
use crate::grade::{Correction, FileError, Problem};

pub(super) const FILE: &str = "correzioni.csv";
const HEADING: &str = "\u{feff}id;studente;voto;commento\r\n";

/// Somebody whom a row can be about.
pub(super) struct Person {
    pub id: Option<String>,
    /// Every spelling of the name. The first is the one in the register.
    pub names: Vec<String>,
}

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
    people: &[Person],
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
            let person = find(people, id, name)?;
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
            && corrections.insert(key(&person.names[0], person.id.as_deref()), correction).is_some()
        {
            return Err(Problem::CorrectedTwice(person.names[0].clone()).on_line(path, *line));
        }
    }
    Ok(corrections)
}

fn find<'a>(people: &'a [Person], id: &str, name: &str) -> Result<&'a Person, Problem> {
    let is_called = |person: &Person, agree: fn(&str, &str) -> bool| {
        person.names.iter().any(|own| agree(own, name))
    };
    if id.is_empty() {
        let mut named: Vec<_> =
            people.iter().filter(|person| is_called(person, |own, name| own == name)).collect();
        let spelt_alike: Vec<_> =
            people.iter().filter(|person| is_called(person, names::are_same)).collect();
        // Entries of a plain folder may differ only in their signs; people are namesakes all the same.
        if named.iter().all(|person| person.id.is_some()) {
            named = spelt_alike;
        }
        return match named[..] {
            [person] => Ok(person),
            [] => Err(Problem::NoSuchStudent(name.to_owned())),
            _ => Err(Problem::Namesakes(name.to_owned())),
        };
    }
    // The worksheet's «Partecipante21» will do for 21.
    let number = id.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    let person = people.iter().find(|person| person.id.as_deref() == Some(number));
    let person = person.ok_or(Problem::NoSuchStudent(id.to_owned()))?;
    let is_another = !is_called(person, names::are_same)
        && people.iter().any(|other| is_called(other, names::are_same));
    if is_another || !is_called(person, names::may_be_same) {
        let owner = person.names[person.names.len() - 1].clone();
        return Err(Problem::NameDisagrees {
            id: number.to_owned(),
            owner,
            written: name.to_owned(),
        });
    }
    Ok(person)
}
