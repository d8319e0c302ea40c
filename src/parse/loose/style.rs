//! How a board shows its empty squares.

use super::cells::{BLANK, Cell, Cells, separator};
use super::strip::{QUOTED_BLANK, Strip};
use super::thresholds::{LEAST_EMPTY_ROWS, TABLE_LINES, TABLE_SEPARATORS};
use crate::parse::alphabet::Alphabet;

pub(super) const SIGNS: [char; 6] = ['.', '·', '⭘', '-', '_', QUOTED_BLANK];

/// A board has one style throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// An empty square is this sign.
    Sign(char),
    /// An empty square is an empty cell between these separators.
    EmptyCells(char),
}

impl Style {
    /// The styles that a board may have: at least one. A row with both pieces and empty squares
    /// settles it.
    pub fn candidates(strips: &[Strip], alphabet: &Alphabet) -> Vec<Self> {
        let mut empty_rows: Vec<(Self, usize)> = Vec::new();
        let mut has_full_rows = false;
        for (style, pieces) in strips.iter().filter_map(|strip| Self::of_row(strip, alphabet)) {
            match (pieces, empty_rows.iter_mut().find(|(seen, _)| *seen == style)) {
                (0, Some((_, count))) => *count += 1,
                (0, None) => empty_rows.push((style, 1)),
                _ if pieces == usize::from(alphabet.shape.files) => has_full_rows = true,
                _ => return vec![style],
            }
        }
        empty_rows.retain(|&(_, count)| has_full_rows || count >= LEAST_EMPTY_ROWS);
        if empty_rows.is_empty() {
            vec![Self::likeliest(strips)]
        } else {
            empty_rows.into_iter().map(|(style, _)| style).collect()
        }
    }

    /// For text with no perfect row: the style in which to tell what is wrong with it.
    fn likeliest(strips: &[Strip]) -> Self {
        let is_table = |&between: &char| {
            let is_its_row = |strip: &&Strip| {
                strip.characters().filter(|&c| separator(c) == Some(between)).count()
                    >= TABLE_SEPARATORS
                    && !strip.characters().any(|c| SIGNS.contains(&c))
            };
            strips.iter().filter(is_its_row).count() >= TABLE_LINES
        };
        ['|', ',', ';', '\t'].into_iter().find(is_table).map_or(Self::Sign('.'), Self::EmptyCells)
    }

    /// The style in which a strip is a perfect row, and how many pieces it then has.
    pub fn of_row(strip: &Strip, alphabet: &Alphabet) -> Option<(Self, usize)> {
        // The last sign, because the first may be the dot of a label such as `8.`.
        let sign =
            Self::Sign(strip.characters().filter(|c| SIGNS.contains(c)).last().unwrap_or('.'));
        let between =
            strip.characters().filter_map(separator).min_by_key(|&between| between == '\t');
        [sign].into_iter().chain(between.map(Self::EmptyCells)).find_map(|style| {
            let squares = style.cut(strip, alphabet).squares;
            let pieces = squares.iter().filter(|cell| cell.piece(alphabet).is_some()).count();
            style.is_row(&squares, alphabet).then_some((style, pieces))
        })
    }

    pub fn cut(self, strip: &Strip, alphabet: &Alphabet) -> Cells {
        match self {
            Self::Sign(_) => Cells::by_symbols(&strip.glyphs),
            Self::EmptyCells(between) => {
                Cells::by_fields(&strip.glyphs, between, alphabet.shape.files.into())
            }
        }
    }

    pub fn is_row(self, squares: &[Cell], alphabet: &Alphabet) -> bool {
        squares.len() == usize::from(alphabet.shape.files)
            && squares.iter().all(|cell| self.is_square(cell, alphabet))
    }

    pub fn is_square(self, cell: &Cell, alphabet: &Alphabet) -> bool {
        let vacant = if let Self::Sign(sign) = self { sign } else { BLANK };
        cell.symbol == vacant || cell.piece(alphabet).is_some()
    }
}
