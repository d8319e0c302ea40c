//! The course file: a lecturer's own scale, weights, time limit and boards.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use super::outcome::as_rows;
use super::{FileError, Problem, Rounding, Rubric, Rule, saved};
use crate::board::Board;

const KEYS: [&str; 7] = ["max_score", "pass", "round", "timeout", "boards", "weights", "version"];
const MOST_BOARDS: usize = 1000;
const DEFAULT_TIMEOUT: f64 = 2.0;

/// What a course file says. All of it is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The file that it was read from.
    #[serde(serialize_with = "lossily")]
    pub path: PathBuf,
    /// The top of the scale.
    pub max_score: Option<f64>,
    /// The lowest mark that passes.
    pub pass: Option<f64>,
    /// How marks are rounded.
    pub round: Rounding,
    /// The limit for one run, in seconds.
    pub timeout: Option<f64>,
    /// The weights that are not the default.
    pub weights: BTreeMap<Rule, f64>,
    boards: Vec<OwnBoard>,
    #[serde(serialize_with = "lossily")]
    pub(super) boards_folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct OwnBoard(#[serde(with = "as_rows")] Board);

/// A path that is not Unicode is no reason to lose what is stored with it.
pub(super) fn lossily<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Course {
    /// Reads a course file, and the boards that it names.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = saved::text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let line_at =
            |offset: usize| 1 + text.bytes().take(offset).filter(|&b| b == b'\n').count() as u64;
        let table = DeTable::parse(&text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = line_at(span.start);
            let problem = if error.message().starts_with("duplicate key") {
                Problem::DuplicateKey(text.get(span).unwrap_or_default().to_owned())
            } else {
                Problem::NotToml(advice(text.lines().nth(line as usize - 1).unwrap_or_default()))
            };
            problem.on_line(path, line)
        })?;
        let mut course = Self {
            path: std::path::absolute(path).map_err(FileError::io(path))?,
            ..Self::default()
        };
        for (key, value) in table.get_ref() {
            let at = |offset| move |problem: Problem| problem.on_line(path, line_at(offset));
            match (&**key.get_ref(), value.get_ref()) {
                ("weights", DeValue::Table(weights)) => {
                    for (key, value) in weights {
                        course
                            .set_weight(key.get_ref(), value.get_ref())
                            .map_err(at(key.span().start))?;
                    }
                }
                ("boards", DeValue::String(folder)) => {
                    course.boards_folder = course.path.with_file_name(folder.replace('\\', "/"));
                    course.boards = boards_in(&course.boards_folder)?;
                }
                (name, value) => course.set(name, value).map_err(at(key.span().start))?,
            }
        }
        if Rule::all().all(|rule| course.weights.get(&rule) == Some(&0.0)) {
            let (key, wanted) = ("weights".to_owned(), "diverso da zero per almeno una regola");
            return Err(Problem::BadValue { key, wanted }.at(path));
        }
        Ok(course)
    }

    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), Problem> {
        let bad = |wanted| Problem::BadValue { key: key.to_owned(), wanted };
        let positive = || {
            number(value)
                .filter(|&n| n > 0.0)
                .ok_or(bad("un numero maggiore di zero, senza virgolette"))
        };
        match key {
            "max_score" => self.max_score = Some(positive()?),
            "timeout" => self.timeout = Some(positive()?),
            "pass" => self.pass = Some(number(value).ok_or(bad("un numero, senza virgolette"))?),
            "round" => {
                self.round = match value.as_str() {
                    Some("none") => Rounding::None,
                    Some("half") => Rounding::Half,
                    Some("whole") => Rounding::Whole,
                    _ => return Err(bad("\"none\", \"half\" o \"whole\"")),
                }
            }
            "version" if number(value) == Some(1.0) => {}
            "version" => {
                return Err(bad(
                    "1: i formati successivi richiedono una versione più recente di scacco",
                ));
            }
            "boards" => return Err(bad("il nome di una cartella, tra virgolette")),
            "weights" => return Err(bad("una tabella, che comincia con la riga [weights]")),
            _ => return Err(Problem::UnknownKey { key: key.to_owned(), known: KEYS.join(", ") }),
        }
        Ok(())
    }

    fn set_weight(&mut self, key: &str, value: &DeValue) -> Result<(), Problem> {
        let bad = |wanted| Problem::BadValue { key: key.to_owned(), wanted };
        if KEYS.contains(&key) {
            return Err(bad("scritto prima della riga [weights]"));
        }
        let known = || Rule::all().map(Rule::key).collect::<Vec<_>>().join(", ");
        let rule = Rule::all().find(|rule| rule.key() == key);
        let rule =
            rule.ok_or_else(|| Problem::UnknownKey { key: key.to_owned(), known: known() })?;
        self.weights
            .insert(rule, number(value).ok_or(bad("un numero, da zero in su e senza virgolette"))?);
        Ok(())
    }

    /// The lecturer's own boards.
    pub fn boards(&self) -> Vec<Board> {
        self.boards.iter().map(|board| board.0).collect()
    }

    /// The limit for one run: `chosen` seconds if given, or else the file's, or else the default.
    pub fn timeout(&self, chosen: Option<f64>) -> Duration {
        Duration::from_secs_f64(chosen.or(self.timeout).unwrap_or(DEFAULT_TIMEOUT))
    }

    /// The rubric on the scale `chosen` if given, or else the file's, or else `fallback`, or else 30.
    /// The pass mark is on the file's own scale, or 30, and follows in proportion.
    pub fn rubric(&self, chosen: Option<f64>, fallback: Option<f64>) -> Result<Rubric, FileError> {
        let max_score =
            chosen.or(self.max_score).or(fallback).unwrap_or(Rubric::default().max_score);
        let own_scale = self.max_score.unwrap_or(Rubric::default().max_score);
        if let Some(pass) = self.pass.filter(|&pass| pass > own_scale) {
            return Err(Problem::PassAboveMaximum { pass, max: own_scale }.at(&self.path));
        }
        let pass = self.pass.map(|pass| (100.0 * pass * max_score / own_scale).round() / 100.0);
        Ok(Rubric { max_score, pass, round: self.round, weights: self.weights.clone() })
    }
}

/// For a line that is not TOML. The parser's own message is in English.
fn advice(line: &str) -> &'static str {
    let line = line.split('#').next().unwrap_or_default().trim();
    let is_decimal = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    if line.contains(['“', '”', '‘', '’', '«', '»']) {
        "i testi vogliono le virgolette dritte"
    } else if line.as_bytes().windows(3).any(is_decimal) {
        "i decimali vogliono il punto"
    } else if line.contains('\\') {
        "nei percorsi va usata «/» al posto di «\\»"
    } else if line.starts_with('[') {
        "i pesi cominciano con [weights], da solo su una riga"
    } else {
        "ogni riga è «chiave = valore», dove il valore è un numero o un testo tra virgolette"
    }
}

/// From zero to a million.
fn number(value: &DeValue) -> Option<f64> {
    let number = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64,
        DeValue::Float(fraction) => fraction.as_str().parse().ok()?,
        _ => return None,
    };
    (0.0..=1e6).contains(&number).then_some(number)
}

/// Every file in the folder is a board, but for hidden ones and the answers that `cases` writes.
fn boards_in(folder: &Path) -> Result<Vec<OwnBoard>, FileError> {
    let entries = fs::read_dir(folder).map_err(FileError::io(folder))?.flatten();
    let is_board = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_litter = name.starts_with('.')
            || name.ends_with('~')
            || ["Thumbs.db", "desktop.ini"].contains(&&*name);
        path.is_file() && !is_litter && !name.ends_with(".out")
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_board).collect();
    if !(1..=MOST_BOARDS).contains(&paths.len()) {
        return Err(Problem::NumberOfBoards(MOST_BOARDS).at(folder));
    }
    paths.sort();
    let read = |path: &PathBuf| {
        let mut text = Vec::new();
        let file = File::open(path).map_err(FileError::io(path))?;
        let board = crate::text::read_whole(file, &mut text)
            .map_err(Into::into)
            .and_then(|()| String::from_utf8_lossy(&text).parse());
        board.map(OwnBoard).map_err(|error| Problem::BadBoard(error).at(path))
    };
    paths.iter().map(read).collect()
}
