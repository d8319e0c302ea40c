//! Cuts a strip into what may be squares, and sets its rank labels aside.

use super::strip::{Glyph, QUOTED_BLANK};
use super::thresholds::MOST_CELLS;
use crate::board::{Color, Role};
use crate::parse::Variant;
use crate::parse::alphabet::Alphabet;

/// Stands for a cell with nothing in it.
pub(super) const BLANK: char = ' ';

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Its first character, or [`BLANK`].
    pub symbol: char,
    pub column: usize,
    /// How many characters it holds.
    pub length: usize,
}

impl Cell {
    pub fn piece(&self, alphabet: &Alphabet) -> Option<u8> {
        match self.symbol {
            _ if self.length != 1 => None,
            // Unicode has the figurines in the order of `Role::ALL`, White's first.
            '♔'..='♟' if alphabet.variant == Variant::Chess => {
                let place = self.symbol as usize - '♔' as usize;
                Some(Role::ALL[place % 6].of(Color::ALL[place / 6]).letter())
            }
            letter => alphabet.letter(letter),
        }
    }

    fn is_blank(&self) -> bool {
        self.length == 0
    }

    fn is_digit(&self) -> bool {
        self.symbol.is_ascii_digit()
    }
}

#[derive(Default)]
pub(super) struct Cells {
    pub squares: Vec<Cell>,
    /// The numbers to the left and to the right of the squares.
    pub ranks: [Option<Cell>; 2],
    /// How many fields the line has in all, where that decides which one is which square.
    pub fields: usize,
    /// Whether tabs past the last cell were dropped.
    pub is_padded: bool,
}

impl Cells {
    /// For boards with a sign for empty squares: every visible character is a cell.
    pub fn by_symbols(glyphs: &[Glyph]) -> Self {
        let mut squares: Vec<Cell> = Vec::with_capacity(12);
        let mut after_separator = false;
        for &(column, symbol) in glyphs.iter().filter(|&&(_, c)| !is_padding(c)) {
            let is_separator = separator(symbol).is_some();
            match squares.last_mut() {
                _ if is_separator && !after_separator => {}
                _ if is_separator => squares.push(Cell { symbol: BLANK, column, length: 0 }),
                Some(number) if number.is_digit() && number.column + number.length == column => {
                    match symbol {
                        ':' | ')' => {}
                        '0'..='9' => number.length += 1,
                        _ => squares.push(Cell { symbol, column, length: 1 }),
                    }
                }
                _ => squares.push(Cell { symbol, column, length: 1 }),
            }
            after_separator = is_separator;
            if squares.len() > MOST_CELLS {
                return Self::default();
            }
        }
        // In `8. `, the dot belongs to the label.
        if let [number, dot, next, ..] = squares[..]
            && number.is_digit()
            && (dot.symbol, dot.column) == ('.', number.column + number.length)
            && next.column > dot.column + 1
        {
            squares.remove(1);
        }
        let mut cells = Self { squares, ..Self::default() };
        cells.trim_blanks();
        cells.take_ranks();
        cells.trim_blanks();
        cells
    }

    /// For boards whose empty squares are empty cells: every field is a cell.
    pub fn by_fields(glyphs: &[Glyph], between: char, files: usize) -> Self {
        let mut squares = Vec::with_capacity(12);
        let mut cell = Cell { symbol: BLANK, column: 1, length: 0 };
        for &(column, symbol) in glyphs {
            if separator(symbol) == Some(between) {
                squares.push(cell);
                cell = Cell { symbol: BLANK, column: column + 1, length: 0 };
            } else if !is_padding(symbol) && symbol != QUOTED_BLANK {
                if cell.is_blank() {
                    (cell.symbol, cell.column) = (symbol, column);
                }
                cell.length += 1;
            }
            if squares.len() > MOST_CELLS {
                return Self::default();
            }
        }
        squares.push(cell);
        let mut cells = Self { fields: squares.len(), squares, ..Self::default() };
        // With more fields than files, the outer bars are a frame: a label may stand on either side.
        if between == '|' && cells.fields > files {
            let unlabelled = cells.take_ranks().map(|rank| rank.is_none());
            if unlabelled[1] {
                cells.squares.pop_if(|cell| cell.is_blank());
            }
            if unlabelled[0] && cells.squares[0].is_blank() {
                cells.squares.remove(0);
            }
        }
        cells.take_ranks();
        while between == '\t'
            && cells.squares.len() > files
            && cells.squares.pop_if(|cell| cell.is_blank()).is_some()
        {
            cells.is_padded = true;
        }
        cells.take_ranks();
        cells
    }

    /// The column just after the last square.
    pub fn end(&self) -> usize {
        self.squares.last().map_or(1, |last| last.column + last.length)
    }

    fn take_ranks(&mut self) -> [Option<Cell>; 2] {
        if self.ranks[0].is_none() && self.squares.first().is_some_and(Cell::is_digit) {
            self.ranks[0] = Some(self.squares.remove(0));
        }
        if self.ranks[1].is_none() {
            self.ranks[1] = self.squares.pop_if(|cell| cell.is_digit());
        }
        self.ranks
    }

    fn trim_blanks(&mut self) {
        while self.squares.pop_if(|cell| cell.is_blank()).is_some() {}
        let leading = self.squares.iter().take_while(|cell| cell.is_blank()).count();
        self.squares.drain(..leading);
    }
}

/// The separator that a character is, with every kind of upright bar as `|`.
pub(super) fn separator(character: char) -> Option<char> {
    match character {
        ',' | ';' | '\t' => Some(character),
        '|' | '│' | '┃' | '║' => Some('|'),
        _ => None,
    }
}

/// White space, the quotes and brackets of CSV and of printed lists, and emoji style selectors.
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '"' | '\'' | '[' | ']' | '{' | '}' | '\u{fe0e}' | '\u{fe0f}')
}
