//! The first pass: what each strip is.

use super::cells::{BLANK, Cell, Cells, is_padding};
use super::labels::{Viewpoint, viewpoint_of_files};
use super::strip::Strip;
use super::style::{SIGNS, Style};
use super::thresholds::{LEAST_SQUARES, SHARE_OF_SQUARES};
use crate::parse::alphabet::Alphabet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Row,
    /// A blank line or a border.
    Filler,
    FileLabels(Viewpoint),
    /// One slip away from a row, or a row of another style.
    NearlyRow,
    MostlySquares,
    Text,
}

pub(super) struct Sorted<'s, 'a> {
    pub strip: &'s Strip<'a>,
    pub cells: Cells,
    pub kind: LineKind,
}

pub(super) fn sort<'s, 'a>(
    strips: &'s [Strip<'a>],
    style: Style,
    alphabet: &Alphabet,
) -> Vec<Sorted<'s, 'a>> {
    let header = empty_markdown_header(strips);
    let sort_one = |(place, strip): (usize, &'s Strip<'a>)| {
        let cells = style.cut(strip, alphabet);
        let kind = match likeness(strip, &cells.squares, style, alphabet) {
            _ if Some(place) == header => LineKind::Filler,
            kind @ (LineKind::Row | LineKind::Filler) => kind,
            kind => viewpoint_of_files(&strip.text()).map_or(kind, LineKind::FileLabels),
        };
        Sorted { strip, cells, kind }
    };
    strips.iter().enumerate().map(sort_one).collect()
}

/// How much a strip looks like a row.
fn likeness(strip: &Strip, squares: &[Cell], style: Style, alphabet: &Alphabet) -> LineKind {
    if style.is_row(squares, alphabet) {
        return LineKind::Row;
    }
    let strays = || squares.iter().filter(|cell| !style.is_square(cell, alphabet));
    let good = squares.len() - strays().count();
    let is_filler = strip.characters().all(|c| is_padding(c) || is_border(c));
    if strip.line.is_blank() || is_filler && good == 0 {
        return LineKind::Filler;
    }

    // Signs of another style are one slip together; a word in a cell is more than a slip.
    let is_sign = |cell: &&Cell| cell.symbol == BLANK || SIGNS.contains(&cell.symbol);
    let others = strays().filter(|cell| !is_sign(cell));
    let slips = others.map(|cell| if cell.length > 2 { 2 } else { 1 }).sum::<usize>()
        + usize::from(strays().any(|cell| is_sign(&cell)));
    let surplus = squares.len() as isize - isize::from(alphabet.shape.files);
    let is_row_of_another_style = || {
        Style::of_row(strip, alphabet)
            .is_some_and(|(other, pieces)| pieces > 0 || matches!(other, Style::Sign(_)))
    };

    if matches!((surplus, slips), (-1 | 1, 0) | (0 | 1, 1)) {
        LineKind::NearlyRow
    } else if is_filler {
        LineKind::Filler
    } else if is_row_of_another_style() {
        LineKind::NearlyRow
    } else if good >= LEAST_SQUARES
        && SHARE_OF_SQUARES.1 * good >= SHARE_OF_SQUARES.0 * squares.len()
    {
        LineKind::MostlySquares
    } else {
        LineKind::Text
    }
}

/// A Markdown table must have a header, so one with nothing in it is no row.
fn empty_markdown_header(strips: &[Strip]) -> Option<usize> {
    let is_only = |strip: &Strip, signs: &str| {
        strip.characters().find(|&c| c != ' ') == Some('|')
            && strip.characters().all(|c| signs.contains(c))
    };
    let is_rule = |strip: &Strip| is_only(strip, "|-: \t") && strip.characters().any(|c| c == '-');
    let start = strips.iter().position(|strip| strip.characters().any(|c| c == '|'))?;
    let [header, rule, rest @ ..] = &strips[start..] else { return None };
    (is_only(header, "| \t") && is_rule(rule) && !rest.iter().any(is_rule)).then_some(start)
}

fn is_border(character: char) -> bool {
    matches!(character, '-' | '_' | '=' | '+' | '*' | '#' | '~' | ':' | '|' | '–' | '—' | '‾' | '¯')
        || ('─'..='╿').contains(&character)
}
