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
    let plain = |letter: char| match letter {
        'ａ'..='ｈ' => char::from(b'a' + (letter as u32 - 'ａ' as u32) as u8),
        _ => letter.to_ascii_lowercase(),
    };
    let symbols: String = text.chars().filter(|c| c.is_alphanumeric()).map(plain).collect();
    let is_mostly = |labels: &str| {
        let present = labels.chars().filter(|&label| symbols.contains(label)).count();
        present >= 6 && symbols.len() <= present + 2
    };
    // Digits in a title are no labels unless each stands alone or they count in order.
    let is_numbering = is_mostly("0123456789")
        && (text.split(|c: char| !c.is_alphanumeric()).all(|word| word.len() <= 1)
            || ["1234567", "7654321"].iter().any(|run| symbols.contains(run)));
    match (symbols.contains(FILES), symbols.contains(FILES_FROM_BLACK)) {
        (true, false) => View::White,
        (false, true) => View::Black,
        (false, false) if !is_mostly(FILES) && !is_numbering => View::Unlabelled,
        _ => View::Neither,
    }
}
