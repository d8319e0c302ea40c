//! Moodle's offline grading worksheet.
//!
//! Its importer finds a student by the number that ends the identifier, reads the grade with the
//! decimal sign of the worksheet's language, and skips an empty grade or one above the maximum.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use csv::ByteRecord;

use super::ClassError;
use crate::grade::Report;
use crate::text::{decoded, escape};

const SIZE_LIMIT: u64 = 64 << 20;

/// What one language calls the columns. The names have changed between Moodle's versions.
struct Language {
    identifier: &'static str,
    grade: &'static [&'static str],
    maximum: &'static [&'static str],
    decimal_sign: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        identifier: "Identifier",
        grade: &["Grade"],
        maximum: &["Maximum grade"],
        decimal_sign: ".",
    },
    Language {
        identifier: "Identificativo",
        grade: &["Valutazione", "Voto"],
        maximum: &["Valutazione massima", "Voto massimo", "Punteggio massimo"],
        decimal_sign: ",",
    },
];

/// A worksheet that is known to have what filling it in needs.
pub struct Worksheet {
    heading: ByteRecord,
    rows: Vec<Row>,
    grade_column: usize,
    delimiter: u8,
    line_end: csv::Terminator,
}

struct Row {
    cells: ByteRecord,
    id: String,
    maximum: f64,
    decimal_sign: &'static str,
}

/// A copy of the worksheet with the grades in it.
pub struct Filled {
    /// The file's content.
    pub csv: Vec<u8>,
    /// What the lecturer should know, in Italian: who is on one side only, and whose grade changed.
    pub remarks: Vec<String>,
}

impl Worksheet {
    /// Reads and checks the file that Moodle gave.
    pub fn read(path: &Path) -> Result<Self, ClassError> {
        let mut text = Vec::new();
        let read = |file: File| decoded(file.take(SIZE_LIMIT)).read_to_end(&mut text);
        if File::open(path).and_then(read).map_err(ClassError::io(path))? as u64 + 3 >= SIZE_LIMIT {
            return Err(ClassError::new(path, "il foglio supera 64 MiB"));
        }
        Self::parse(&text).map_err(|reason| ClassError::new(path, reason))
    }

    fn parse(text: &[u8]) -> Result<Self, String> {
        // The identifier comes first, so what ends it is the separator, even after a spreadsheet.
        let delimiter = text.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text);
        let broken = |_| "non è un file CSV leggibile".to_owned();
        let heading = reader.byte_headers().map_err(broken)?.clone();
        let column = |names: &[&str]| {
            heading.iter().position(|cell| {
                names.iter().any(|name| cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
            })
        };
        let (language, id_column) = LANGUAGES
            .iter()
            .find_map(|language| Some((language, column(&[language.identifier])?)))
            .ok_or("non è un foglio di valutazione di Moodle, in italiano o in inglese: manca la colonna «Identificativo»")?;
        let needed = |names: &[&str]| {
            column(names).ok_or(format!(
                "manca la colonna «{}»: serve un compito valutato a punti, non con una scala",
                names[0]
            ))
        };
        let (grade_column, maximum_column) = (needed(language.grade)?, needed(language.maximum)?);

        let mut rows = Vec::new();
        for (number, cells) in (2..).zip(reader.byte_records()) {
            let cells = cells.map_err(broken)?;
            let cell = |column| {
                String::from_utf8_lossy(cells.get(column).unwrap_or_default()).trim().to_owned()
            };
            let (identifier, maximum) = (cell(id_column), cell(maximum_column));
            let id = identifier
                .rsplit(|c: char| !c.is_ascii_digit())
                .next()
                .unwrap_or_default()
                .to_owned();
            let decimal_sign = if maximum.contains(',') { "," } else { language.decimal_sign };
            let maximum = match maximum.replace(',', ".").parse() {
                Ok(maximum @ 0.001..1e9) if grade_column < cells.len() => maximum,
                _ if id.is_empty() => 0.0,
                _ => {
                    return Err(format!(
                        "riga {number}: «{}» non è un voto massimo",
                        escape(maximum)
                    ));
                }
            };
            rows.push(Row { cells, id, maximum, decimal_sign });
        }
        let first_end = text.iter().find(|byte| b"\r\n".contains(byte));
        let line_end = if first_end == Some(&b'\r') {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        Ok(Self { heading, rows, grade_column, delimiter, line_end })
    }

    /// Writes each score on the row's own scale, and changes no other cell.
    pub fn fill(&self, reports: &[Report]) -> std::io::Result<Filled> {
        let (mut csv, mut remarks) = (Vec::from("\u{feff}"), Vec::new());
        let mut format = csv::WriterBuilder::new();
        format.delimiter(self.delimiter).terminator(self.line_end).flexible(true);
        let mut table = format.from_writer(&mut csv);
        table.write_byte_record(&self.heading)?;
        for row in &self.rows {
            let report = reports.iter().find(|report| report.id.as_ref() == Some(&row.id));
            let score = report
                .and_then(|report| report.outcome.marks())
                .map(|marks| marks.score(row.maximum));
            let grade = score.map(|score| format!("{score:.2}").replace('.', row.decimal_sign));
            let mut cells: Vec<&[u8]> = row.cells.iter().collect();
            let who = || format!("{} ({})", escape(row.cells.get(1).unwrap_or_default()), row.id);
            if let Some(grade) = &grade {
                let before = std::mem::replace(&mut cells[self.grade_column], grade.as_bytes());
                if !before.is_empty() && before != grade.as_bytes() {
                    remarks.push(format!(
                        "{} aveva già il voto {}, che diventa {grade}",
                        who(),
                        escape(before)
                    ));
                }
            } else if report.is_none() && !row.id.is_empty() {
                remarks.push(format!("{} è nel foglio, ma non tra le consegne", who()));
            }
            table.write_record(cells)?;
        }
        table.flush()?;
        drop(table);

        let is_absent =
            |report: &&Report| !self.rows.iter().any(|row| report.id.as_ref() == Some(&row.id));
        let absent = reports.iter().filter(is_absent);
        remarks.extend(
            absent.map(|report| format!("{} è tra le consegne, ma non nel foglio", report.label())),
        );
        Ok(Filled { csv, remarks })
    }
}
