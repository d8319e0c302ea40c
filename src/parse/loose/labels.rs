//! Rank and file labels, and which side they put at the bottom.

use super::cells::Cell;
use crate::text::{Error, ErrorKind, Line};

const FILES: &str = "abcdefgh";
const FILES_FROM_BLACK: &str = "hgfedcba";

/// What a set of labels is consistent with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Unlabelled,
    White,
    Black,
    Neither,
}

/// The view that some lines agree on, and the line that settled it.
#[derive(Clone, Copy, Default)]
struct Evidence<'a>(Option<(View, Line<'a>)>);

impl<'a> Evidence<'a> {
    fn add(&mut self, view: View, line: Line<'a>) {
        match self.0 {
            None => self.0 = Some((view, line)),
            Some((View::Neither, _)) => {}
            Some((earlier, _)) if earlier == view => {}
            Some(_) => self.0 = Some((View::Neither, line)),
        }
    }

    fn view(self) -> View {
        self.0.map_or(View::Unlabelled, |(view, _)| view)
    }

    /// Blames the line that settled the view.
    fn refuse<T>(self, reason: &'static str) -> Result<T, Error> {
        let kind = ErrorKind::BadLabels(reason);
        let Some((_, line)) = self.0 else { return Err(kind.into()) };
        let label = line.untrimmed().chars().position(char::is_alphanumeric);
        Err(line.error_at(label.unwrap_or(0) + 1, kind))
    }
}

#[derive(Default)]
pub(super) struct Labels<'a> {
    ranks: Evidence<'a>,
    files: Evidence<'a>,
    rows: u32,
}

impl<'a> Labels<'a> {
    /// Notes the numbers, if any, on each side of the next row.
    pub fn add_rank(&mut self, line: Line<'a>, numbers: [Option<Cell>; 2]) {
        self.rows += 1;
        if numbers.iter().all(Option::is_none) {
            self.ranks.add(View::Unlabelled, line);
        }
        for number in numbers.into_iter().flatten() {
            let view = match number.symbol.to_digit(10).filter(|_| number.length == 1) {
                Some(rank) if rank + self.rows == 9 => View::White,
                Some(rank) if rank == self.rows => View::Black,
                _ => View::Neither,
            };
            self.ranks.add(view, line);
        }
    }

    /// Notes the line if it labels the files, well or badly, and says whether it does.
    pub fn add_files(&mut self, line: Line<'a>) -> bool {
        let view = view_of_files(&line.untrimmed());
        if view != View::Unlabelled {
            self.files.add(view, line);
        }
        view != View::Unlabelled
    }

    pub fn show_blacks_side(&self) -> Result<bool, Error> {
        use View::*;
        match (self.ranks.view(), self.files.view()) {
            (White | Unlabelled, White | Unlabelled) => Ok(false),
            (Black, Black) => Ok(true),
            (Neither, _) => self.ranks.refuse("le traverse non sono numerate in ordine"),
            (_, Neither) => self.files.refuse("le colonne non hanno le lettere in ordine"),
            (Black, _) => self.ranks.refuse(
                "i numeri vanno da 1 a 8 (sono forse numeri di riga?) ma le colonne non da h ad a",
            ),
            (_, Black) => {
                self.files.refuse("le colonne vanno da h ad a ma le traverse non da 1 a 8")
            }
        }
    }

    /// Labels from Black's side, cut off from their rows, mean that a board near by was misjudged.
    pub fn without_board(&self) -> Result<(), Error> {
        match self.files.view() {
            View::Black => self.files.refuse("le colonne da h ad a sono staccate dalla scacchiera"),
            _ => Ok(()),
        }
    }
}

fn view_of_files(text: &str) -> View {
    // Full-width and circled letters, in both cases.
    let plain = |letter: char| {
        let mut places =
            ['ａ', 'Ａ', 'ⓐ', 'Ⓐ'].into_iter().map(|a| u32::from(letter).wrapping_sub(a.into()));
        places
            .find(|&place| place < 8)
            .map_or(letter.to_ascii_lowercase(), |place| char::from(b'a' + place as u8))
    };
    let symbols: String = text.chars().filter(|c| c.is_alphanumeric()).map(plain).collect();
    let letters = symbols.replace(char::is_numeric, "");
    // A word or a date is no damaged set of labels: those stand one by one, or run in order.
    let stand_alone =
        text.split(|c: char| !c.is_alphanumeric()).all(|word| word.chars().count() <= 1);
    let is_mostly = |labels: &str| {
        let present = labels.chars().filter(|&label| symbols.contains(label)).count();
        let mut runs = symbols.as_bytes().windows(4);
        let in_order = runs.any(|run| {
            [1, u8::MAX]
                .iter()
                .any(|&step| run.windows(2).all(|pair| pair[0].wrapping_add(step) == pair[1]))
        });
        present >= 6 && symbols.len() <= present + 2 && (stand_alone || in_order)
    };
    match (letters.contains(FILES), letters.contains(FILES_FROM_BLACK)) {
        (true, false) => View::White,
        (false, true) => View::Black,
        (false, false) if !is_mostly(FILES) && !is_mostly("0123456789") => View::Unlabelled,
        _ => View::Neither,
    }
}
