//! Moodle's offline grading worksheet, and whose submission each of its rows is.

mod fill;

use std::collections::HashMap;
use std::path::Path;

use super::names;
use super::roster::{Key, key};
use crate::grade::saved::{self, Table};
use crate::grade::{FileError, Problem};

// What the columns are called, in Italian and in English. Some names have changed between versions.
const IDENTIFIER: [&str; 2] = ["Identificativo", "Identifier"];
const NAME: [&str; 3] = ["Nome", "Nome completo", "Full name"];
const STATUS: [&str; 2] = ["Stato", "Status"];
const GROUP: [&str; 2] = ["Gruppo", "Group"];
const GRADE: [&str; 3] = ["Valutazione", "Voto", "Grade"];
const MAXIMUM: [&str; 4] =
    ["Valutazione massima", "Voto massimo", "Punteggio massimo", "Maximum grade"];
const CAN_CHANGE: [&str; 2] = ["La valutazione può essere cambiata", "Grade can be changed"];
const GRADED_ON: [&str; 2] = ["Ultima modifica (valutazione)", "Last modified (grade)"];
const COMMENT: [&str; 3] = ["Commenti", "Commenti di feedback", "Feedback comments"];

/// A worksheet that is known to have what filling it in needs.
pub(super) struct Worksheet {
    table: Table,
    pub rows: Vec<Row>,
    grade_column: usize,
    pub is_italian: bool,
    has_crlf: bool,
}

pub(super) struct Row {
    /// The participant's number. It is never a group's.
    pub id: String,
    /// Under blind marking, the word for «participant».
    pub name: String,
    group: Option<String>,
    maximum: f64,
    cells: Vec<String>,
}

impl Worksheet {
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let mut table =
            Table::parse(text, &IDENTIFIER, path)?.ok_or(Problem::NotAWorksheet.at(path))?;
        let needed = |names: &[&'static str]| {
            table.column(names).ok_or(Problem::NotInPoints(names[0]).at(path))
        };
        let (id_column, grade_column, maximum_column) =
            (needed(&IDENTIFIER)?, needed(&GRADE)?, needed(&MAXIMUM)?);
        let (name_column, group_column) = (table.column(&NAME), table.column(&GROUP));
        let mut rows = Vec::new();
        for (line, cells) in std::mem::take(&mut table.rows) {
            let identifier = cells[id_column].trim();
            let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
            // Moodle passes over such a row too: a note or a total that somebody added.
            if word == identifier {
                continue;
            }
            let maximum = saved::number(&cells[maximum_column]).filter(|&maximum| maximum > 0.0);
            rows.push(Row {
                id: identifier[word.len()..].to_owned(),
                name: name_column.map_or(word, |at| &cells[at]).trim().to_owned(),
                group: group_column.map(|at| cells[at].trim().to_owned()),
                maximum: maximum.ok_or(
                    Problem::BadMaximum(cells[maximum_column].clone()).on_line(path, line),
                )?,
                cells,
            });
        }
        let is_italian = table.column(&IDENTIFIER[..1]).is_some();
        let has_crlf = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
        Ok(Self { table, rows, grade_column, is_italian, has_crlf })
    }

    pub fn maximum(&self) -> Option<f64> {
        self.rows.first().map(|row| row.maximum)
    }

    pub fn has_groups(&self) -> bool {
        self.rows.iter().any(|row| row.group.is_some())
    }

    /// For each row, whose submission is its own, among these names and IDs.
    pub fn owners(&self, submitters: &[(&str, Option<&str>)]) -> Vec<Option<Key>> {
        let by_id: HashMap<_, _> =
            submitters.iter().filter_map(|&(name, id)| Some((id?, name))).collect();
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for &(name, id) in submitters {
            by_name.entry(names::as_in_a_zip(name)).or_default().push(key(name, id));
        }
        let mut spellings: HashMap<_, Vec<_>> = HashMap::new();
        for group in self.rows.iter().filter_map(|row| row.group.as_ref()) {
            spellings.entry(names::as_in_a_zip(group)).or_default().push(group);
        }
        let owner = |row: &Row| match &row.group {
            // The worksheet has no group's number. Where its name is not enough, nobody is guessed.
            Some(group) => {
                let name = names::as_in_a_zip(group);
                let is_clear = spellings[&name].iter().all(|&other| other == group);
                by_name
                    .get(&name)
                    .filter(|keys| is_clear && keys.len() == 1)
                    .map(|keys| keys[0].clone())
            }
            None => {
                let name =
                    by_id.get(&*row.id).filter(|name| names::may_be_same(name, &row.name))?;
                Some(key(name, Some(&row.id)))
            }
        };
        self.rows.iter().map(owner).collect()
    }

    fn cell<'a>(&self, row: &'a Row, column: &[&str]) -> &'a str {
        self.table.column(column).map_or("", |at| row.cells[at].trim())
    }
}

impl Row {
    /// How the worksheet spells the name of whoever handed in.
    pub fn submitter(&self) -> &str {
        self.group.as_ref().unwrap_or(&self.name)
    }

    /// The name and ID under which it can have a mark with no submission.
    pub fn absentee(&self) -> Option<(&str, Option<&str>)> {
        match &self.group {
            Some(group) => (!group.is_empty()).then_some((group, None)),
            None => Some((&self.name, Some(&self.id))),
        }
    }

    /// Says in Italian which group the participant is in.
    pub fn membership(&self) -> String {
        match self.group.as_deref().unwrap_or_default() {
            "" => format!("{} ({}) non è in nessun gruppo", self.name, self.id),
            group => format!("{} ({}) è in «{group}»", self.name, self.id),
        }
    }
}
