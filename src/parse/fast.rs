//! Recognises runs of clean boards in bulk, and stops at anything else.
//!
//! It defines no format and words no error: whatever it does not take, the careful reader does.
//!
//! `dispatch!` compiles a function once for each instruction set, and only what is inlined into it
//! gets those instructions. That is the reason for every `#[inline(always)]` on this path.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::game::Game;
use super::spread::TERMINATORS;
use super::{Format, Reader, fen};
use crate::board::{Color, Diagram};
use crate::text::Lines;

/// Takes the boards, each with its text. It is a trait, not a closure, so that it can be inlined.
pub(crate) trait Visitor<B> {
    fn visit(&mut self, line: u64, board: &B, text: &[u8]);
}

impl<B: Game> Reader<B> {
    /// Visits the clean boards at the start of `lines`, and leaves the rest.
    pub(crate) fn take_clean(
        &self,
        level: Level,
        lines: &mut Lines,
        visitor: &mut impl Visitor<B>,
    ) {
        if self.format == Format::Fen {
            return dispatch!(level, simd => self.take_records(simd, lines, visitor));
        }
        if self.alphabet.rivals.is_some() {
            return;
        }
        dispatch!(level, simd => self.take_blocks(simd, lines, visitor, b"\n"));
        dispatch!(level, simd => self.take_blocks(simd, lines, visitor, b"\r\n"));
        dispatch!(level, simd => self.take_ragged_blocks::<_, 1>(simd, lines, visitor));
        if self.format == Format::Loose {
            dispatch!(level, simd => self.take_ragged_blocks::<_, 2>(simd, lines, visitor));
        }
    }

    /// Takes boards whose rows all have this ending, and that are followed by an empty line.
    #[inline(always)]
    fn take_blocks<S: Simd, const N: usize>(
        &self,
        simd: S,
        lines: &mut Lines,
        visitor: &mut impl Visitor<B>,
        ending: &[u8; N],
    ) {
        let length = B::SIZE.area() + usize::from(B::SIZE.ranks) * N;
        let (translates, doubts) = (self.alphabet.needs_translation(), self.doubts_the_view());
        let is_plain = !translates && !self.turns_or_swaps();
        let Lines { mut rest, mut next_number } = *lines;
        loop {
            while let Some(after) = rest.strip_prefix(ending) {
                (rest, next_number) = (after, next_number + 1);
            }
            let Some((rows, after)) = rest.split_at_checked(length) else { break };
            let Some(after) = after.strip_prefix(ending) else { break };
            let Some(mut diagram) = pack::<B, N>(rows, ending) else { break };
            if !is_plain {
                diagram = self.adjusted(diagram, translates);
            }
            let Some(board) = B::recognise(simd, &diagram) else { break };
            if doubts && board.looks_upside_down() {
                break;
            }
            visitor.visit(next_number, &board, rows);
            (rest, next_number) = (after, next_number + u64::from(B::SIZE.ranks) + 1);
        }
        *lines = Lines { rest, next_number };
    }

    /// The same, a little slower, for rows with spaces or tabs after them and any line endings.
    /// With a `STRIDE` of 2, there is a space between each two squares, and rows may be indented.
    #[inline(always)]
    fn take_ragged_blocks<S: Simd, const STRIDE: usize>(
        &self,
        simd: S,
        lines: &mut Lines,
        visitor: &mut impl Visitor<B>,
    ) -> Option<()> {
        let files = usize::from(B::SIZE.files);
        let (translates, doubts) = (self.alphabet.needs_translation(), self.doubts_the_view());
        let is_plain = !translates && !self.turns_or_swaps();
        loop {
            while let Some(rest) = after_blank_line(lines.rest) {
                *lines = Lines { rest, next_number: lines.next_number + 1 };
            }
            let (mut rest, mut diagram) = (lines.rest, Diagram::empty(B::SIZE));
            for row in diagram.cells_mut()[..B::SIZE.area()].rchunks_exact_mut(files) {
                while let (2, [b' ', after @ ..]) = (STRIDE, rest) {
                    rest = after;
                }
                let (written, after) = rest.split_at_checked(STRIDE * (files - 1) + 1)?;
                let mut is_spaced = true;
                for (file, cell) in row.iter_mut().enumerate() {
                    *cell = written[STRIDE * file];
                    is_spaced &= STRIDE == 1 || file == 0 || written[STRIDE * file - 1] == b' ';
                }
                if !is_spaced {
                    return None;
                }
                rest = after_blank_line(after)?;
            }
            let rows = &lines.rest[..lines.rest.len() - rest.len()];
            rest = after_blank_line(rest)?;
            if !is_plain {
                diagram = self.adjusted(diagram, translates);
            }
            let board = B::recognise(simd, &diagram)?;
            if doubts && board.looks_upside_down() {
                return None;
            }
            visitor.visit(lines.next_number, &board, rows);
            *lines = Lines { rest, next_number: lines.next_number + u64::from(B::SIZE.ranks) + 1 };
        }
    }

    /// Takes FEN records whose placement starts its line, or a column of a table.
    #[inline(always)]
    fn take_records<S: Simd>(&self, simd: S, lines: &mut Lines, visitor: &mut impl Visitor<B>) {
        let Lines { mut rest, mut next_number } = *lines;
        let is_plain = !self.turns_or_swaps();
        // Lines are mostly like the one before, so where the last placement was is tried first.
        let mut is_in_a_column = false;
        while let Some(line_end) = find(simd, rest, &[]) {
            let start = if is_in_a_column {
                self.column_with_placement(simd, rest, line_end)
            } else {
                Some(0)
            };
            let diagram = match start {
                Some(start) => self.placement(simd, &rest[start..]),
                None => None,
            };
            let Some(mut diagram) = diagram else {
                if std::mem::replace(&mut is_in_a_column, true) {
                    break;
                }
                continue;
            };
            if !is_plain {
                diagram = self.adjusted(diagram, false);
            }
            let Some(board) = B::recognise(simd, &diagram) else { break };
            let ending = if rest[line_end..].starts_with(b"\r\n") { 2 } else { 1 };
            let (line, after) = rest.split_at(line_end + ending);
            visitor.visit(next_number, &board, line);
            (rest, next_number) = (after, next_number + 1);
        }
        *lines = Lines { rest, next_number };
    }

    /// Where the column with the line's first slash starts, if no placement can follow it.
    #[inline(always)]
    fn column_with_placement<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        line_end: usize,
    ) -> Option<usize> {
        let slash = find(simd, text, b"/%")?;
        let before = text[..slash].iter().rposition(|byte| !byte.is_ascii_alphanumeric())?;
        let could_be_comment = !text[0].is_ascii_graphic() || text[0] == b'#';
        if could_be_comment || !b",;\t\"".contains(&text[before]) {
            return None;
        }
        let end = slash + find(simd, &text[slash..], &TERMINATORS)?;
        let has_more_slashes = end + find(simd, &text[end..], b"/%")? < line_end;
        (!has_more_slashes || !fen::has_placement(&text[end..line_end], self.alphabet))
            .then_some(before + 1)
    }

    /// The squares of the placement with which `text` starts, if its ranks have the right lengths.
    #[inline(always)]
    fn placement<S: Simd>(&self, simd: S, text: &[u8]) -> Option<Diagram> {
        let end = find(simd, text, &TERMINATORS)?;
        if let Some([one, other]) = self.alphabet.rivals
            && find(simd, text, &[one, one.to_ascii_uppercase()]) < Some(end)
            && find(simd, text, &[other, other.to_ascii_uppercase()]) < Some(end)
        {
            return None;
        }
        let mut rows = [Diagram::VACANT; 256];
        if !self.alphabet.spreader.spread(
            &text[..(end + 1).next_multiple_of(8)],
            B::SIZE,
            &mut rows,
        ) {
            return None;
        }
        pack::<B, 1>(&rows, b"/")
    }

    fn turns_or_swaps(&self) -> bool {
        self.view == Some(Color::Black) || self.swaps_colors
    }

    /// The rarer options, kept out of the loops. A byte that is no square stays none.
    #[inline(never)]
    fn adjusted(&self, mut diagram: Diagram, translates: bool) -> Diagram {
        for cell in diagram.cells_mut() {
            if translates && *cell != Diagram::VACANT {
                *cell = self.alphabet.meanings[usize::from(*cell)];
            }
            if self.swaps_colors {
                *cell = (!Color::of_letter(*cell)).letter(*cell);
            }
        }
        if self.view == Some(Color::Black) { diagram.turned() } else { diagram }
    }
}

#[inline(always)]
fn after_blank_line(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match text {
            [b' ' | b'\t', rest @ ..] => text = rest,
            [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => return Some(rest),
            _ => return None,
        }
    }
}

/// Puts the rows side by side, bottom row first, if each is followed by `ending`.
#[inline(always)]
fn pack<B: Game, const N: usize>(rows: &[u8], ending: &[u8; N]) -> Option<Diagram> {
    let (files, ranks) = (usize::from(B::SIZE.files), usize::from(B::SIZE.ranks));
    let mut diagram = Diagram::empty(B::SIZE);
    for rank in 0..ranks {
        let row = &rows[(ranks - 1 - rank) * (files + N)..][..files + N];
        diagram.cells_mut()[rank * files..][..files].copy_from_slice(&row[..files]);
        if row[files..] != *ending {
            return None;
        }
    }
    Some(diagram)
}

/// The first line ending or byte of `others`, unless it is too near the end of `text` to load.
#[inline(always)]
fn find<S: Simd, const N: usize>(simd: S, text: &[u8], others: &[u8; N]) -> Option<usize> {
    for (number, window) in text.as_chunks::<128>().0.iter().enumerate() {
        let mut places = 0;
        for half in 0..2 {
            let bytes = u8x64::from_slice(simd, &window[half * 64..][..64]);
            let mut found = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
            for &other in others {
                found |= bytes.simd_eq(other);
            }
            places |= u128::from(found.to_bitmask()) << (half * 64);
        }
        if places != 0 {
            return Some(number * 128 + places.trailing_zeros() as usize);
        }
    }
    None
}
