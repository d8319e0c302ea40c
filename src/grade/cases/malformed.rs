//! Files with one thing wrong. Each keeps both kings, so that counting those cannot pass for it.

use rand::RngExt;

use super::{Malformed, Random};
use crate::board::Board;
use crate::check::Position;

pub(super) fn files(board: &Board, random: &mut Random) -> Vec<Malformed> {
    // The kings move to the middle of rows 4 and 5, which no damage touches.
    let mut rows: Vec<String> =
        board.diagram().to_string().replace(['K', 'k'], ".").lines().map(String::from).collect();
    rows[3].replace_range(1..2, "k");
    rows[4].replace_range(5..6, "K");
    let (upper, lower) = (random.random_range(1..3u8).into(), random.random_range(5..7u8).into());
    let column: usize = random.random_range(1..7u8).into();

    let file = |name, description, damage: &dyn Fn(&mut Vec<String>)| {
        let mut rows = rows.clone();
        damage(&mut rows);
        Malformed { name, description, text: rows.into_iter().map(|row| row + "\n").collect() }
    };
    let shorten = |rows: &mut Vec<String>, row: usize| rows[row].truncate(7);
    let lengthen = |rows: &mut Vec<String>, row: usize| rows[row].push('.');
    let spoil = |rows: &mut Vec<String>, row: usize, at: usize, stray| {
        rows[row].replace_range(at..=at, stray)
    };
    vec![
        file("seven-rows", "un file con sette righe", &|rows| rows.truncate(7)),
        file("nine-rows", "un file con nove righe", &|rows| rows.push(".".repeat(8))),
        file("short-row", "un file con una riga troppo corta", &|rows| shorten(rows, upper)),
        file("long-row", "un file con una riga troppo lunga", &|rows| lengthen(rows, lower)),
        file("bad-letter", "un file con una lettera che non è un pezzo", &|rows| {
            spoil(rows, lower, column, "x")
        }),
        file("bad-capital", "un file con una maiuscola che non è un pezzo", &|rows| {
            spoil(rows, 0, 0, "Z")
        }),
        file("bad-symbol", "un file con un simbolo estraneo nell'ultima casella", &|rows| {
            spoil(rows, 7, 7, "?")
        }),
        file("short-last-row", "un file con l'ultima riga troppo corta", &|rows| shorten(rows, 7)),
        file("long-last-row", "un file con l'ultima riga troppo lunga", &|rows| lengthen(rows, 7)),
        file("uneven-rows", "un file con una riga troppo lunga e una troppo corta", &|rows| {
            lengthen(rows, 0);
            shorten(rows, upper);
        }),
        file("empty", "un file vuoto", &Vec::clear),
    ]
}
