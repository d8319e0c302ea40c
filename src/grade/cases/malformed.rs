//! Files with one thing wrong. Each keeps both kings, so that counting those cannot pass for it.

/// A file that is not a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// A name for it, fit for a file.
    pub name: &'static str,
    /// What it is, in Italian.
    pub description: &'static str,
    /// Its content.
    pub text: String,
}

/// No damage touches the kings' rows, and neither king is in check.
const ROWS: [&str; 8] = [
    "r......n", "..p...p.", ".....b..", ".k......", ".....K..", "...N....", ".P....P.", "R......B",
];

pub(super) fn files() -> Vec<Malformed> {
    let rows = ROWS.map(String::from).to_vec();
    let (upper, lower, column) = (2, 5, 4);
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
