//! How a board shows its empty squares, and what each line is in that light.

use super::cells::{BLANK, Cell, Cells, is_padding, separator};
use crate::parse::Alphabet;
use crate::text::{Error, ErrorKind, Line, Lines};

const SIGNS: [char; 5] = ['.', '·', '⭘', '-', '_'];

/// A board has one style throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// An empty square is this sign.
    Sign(char),
    /// An empty square is an empty cell between these separators.
    EmptyCells(char),
}

/// How much a line looks like a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Row,
    /// One slip away from a row, or a row of another style.
    NearlyRow,
    MostlySquares,
    Text,
    /// A blank line or a border.
    Filler,
}

impl Style {
    /// The styles that a board may have. A row with both pieces and empty squares settles it.
    pub fn candidates(lines: Lines, alphabet: &Alphabet) -> Vec<Self> {
        let mut bare_rows: Vec<(Self, usize)> = Vec::new();
        let mut has_full_rows = false;
        for (style, pieces) in lines.filter_map(|line| Self::of_row(line, alphabet)) {
            match (pieces, bare_rows.iter_mut().find(|(seen, _)| *seen == style)) {
                (0, Some((_, count))) => *count += 1,
                (0, None) => bare_rows.push((style, 1)),
                _ if pieces == usize::from(alphabet.shape.files) => has_full_rows = true,
                _ => return vec![style],
            }
        }
        // On their own, a few lines of dashes or commas are an underline or a spreadsheet's gap.
        bare_rows.retain(|&(_, count)| has_full_rows || count >= 4);
        bare_rows.into_iter().map(|(style, _)| style).collect()
    }

    /// For text with no perfect row: the style in which to tell what is wrong with it.
    pub fn likeliest(lines: Lines) -> Self {
        let is_table = |&between: &char| {
            let fields =
                |text: &str| text.chars().filter(|&c| separator(c) == Some(between)).count();
            let texts = lines.clone().map(|line| line.untrimmed());
            texts.filter(|text| fields(text) >= 6 && !text.contains(SIGNS)).count() >= 6
        };
        ['|', ',', ';', '\t'].into_iter().find(is_table).map_or(Self::Sign('.'), Self::EmptyCells)
    }

    /// The style in which a line is a perfect row, and how many pieces it then has.
    fn of_row(line: Line, alphabet: &Alphabet) -> Option<(Self, usize)> {
        let text = line.untrimmed();
        let sign = Self::Sign(text.chars().find(|c| SIGNS.contains(c)).unwrap_or('.'));
        let between = text.chars().filter_map(separator).min_by_key(|&between| between == '\t');
        [sign].into_iter().chain(between.map(Self::EmptyCells)).find_map(|style| {
            let squares = style.cut(line).squares;
            let pieces = squares.iter().filter(|cell| cell.piece(alphabet).is_some()).count();
            style.is_row(&squares, alphabet).then_some((style, pieces))
        })
    }

    pub fn cut(self, line: Line) -> Cells {
        match self {
            Self::Sign(_) => Cells::by_symbols(&line.untrimmed()),
            Self::EmptyCells(between) => Cells::by_fields(&line.untrimmed(), between),
        }
    }

    pub fn likeness(self, line: Line, cells: &Cells, alphabet: &Alphabet) -> Likeness {
        let squares = &cells.squares;
        if self.is_row(squares, alphabet) {
            return Likeness::Row;
        }
        let good = squares.iter().filter(|cell| self.is_square(cell, alphabet)).count();
        let is_filler = line.untrimmed().chars().all(|c| is_padding(c) || is_border(c));
        if line.is_blank() || is_filler && good == 0 {
            return Likeness::Filler;
        }

        // Signs of another style are one slip together; a word in a cell is more than a slip.
        let strays = || squares.iter().filter(|cell| !self.is_square(cell, alphabet));
        let is_sign = |cell: &&Cell| cell.symbol == BLANK || SIGNS.contains(&cell.symbol);
        let others = strays().filter(|cell| !is_sign(cell));
        let slips = others.map(|cell| if cell.length > 2 { 2 } else { 1 }).sum::<usize>()
            + usize::from(strays().any(|cell| is_sign(&cell)));
        let surplus = squares.len() as isize - isize::from(alphabet.shape.files);

        if matches!((surplus, slips), (-1 | 1, 0) | (0 | 1, 1)) {
            Likeness::NearlyRow
        } else if is_filler {
            Likeness::Filler
        } else if Self::of_row(line, alphabet)
            .is_some_and(|(other, pieces)| pieces > 0 || matches!(other, Self::Sign(_)))
        {
            Likeness::NearlyRow
        } else if good >= 4 && 3 * good >= 2 * squares.len() {
            Likeness::MostlySquares
        } else {
            Likeness::Text
        }
    }

    /// Why a line is not a row.
    pub fn fault(self, line: Line, alphabet: &Alphabet) -> Error {
        let cells = self.cut(line);
        let found = if cells.squares.is_empty() {
            line.text().chars().filter(|&c| separator(c).is_none()).count()
        } else {
            cells.squares.len()
        };
        let needed = alphabet.shape.files;
        let Some(stray) = cells.squares.iter().find(|cell| !self.is_square(cell, alphabet)) else {
            let column = cells.squares.get(usize::from(needed)).map_or(cells.end(), |c| c.column);
            return line.error_at(column, ErrorKind::RowLength { found, needed });
        };
        // In a cell that starts well, the stray character is the next one.
        let starts_well = self.is_square(&Cell { length: 1, ..*stray }, alphabet);
        let text = line.untrimmed();
        let rest = (1..).zip(text.chars()).skip(stray.column - 1);
        let mut visible = rest.filter(|&(_, character)| !is_padding(character));
        let (column, found) = visible.nth(starts_well.into()).unwrap_or((stray.column, BLANK));
        let vacant = match self {
            Self::Sign(sign) => format!("«{sign}»"),
            Self::EmptyCells(_) => "la cella vuota".to_owned(),
        };
        let allowed = format!("{vacant}, le figurine e {}, una per casella", alphabet.listed());
        line.error_at(column, ErrorKind::BadCharacter { found, allowed })
    }

    fn is_row(self, squares: &[Cell], alphabet: &Alphabet) -> bool {
        squares.len() == usize::from(alphabet.shape.files)
            && squares.iter().all(|cell| self.is_square(cell, alphabet))
    }

    fn is_square(self, cell: &Cell, alphabet: &Alphabet) -> bool {
        let vacant = if let Self::Sign(sign) = self { sign } else { BLANK };
        cell.symbol == vacant || cell.piece(alphabet).is_some()
    }
}

fn is_border(character: char) -> bool {
    matches!(character, '-' | '_' | '=' | '+' | '*' | '#' | '~' | ':' | '|' | '–' | '—' | '‾' | '¯')
        || ('─'..='╿').contains(&character)
}
