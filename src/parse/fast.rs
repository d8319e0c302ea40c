//! Recognises runs of clean boards in bulk, and stops at anything else.
//!
//! It defines no format and words no error: whatever it does not take, the careful reader does.
//! Everything here is inlined into one function that is compiled once for each instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::game::Game;
use super::{Alphabet, Format, Reader, fen};
use crate::board::Diagram;
use crate::text::Lines;

/// Takes the boards. It is a trait, not a closure, so that it can be inlined too.
pub(crate) trait Visitor<B> {
    fn visit(&mut self, line: u64, board: &B);
}

impl<B: Game> Reader<B> {
    /// Visits the clean boards at the start of `lines`, and leaves the rest.
    pub(crate) fn take_clean(
        &self,
        level: Level,
        lines: &mut Lines,
        visitor: &mut impl Visitor<B>,
    ) {
        let alphabet = self.alphabet;
        if self.format == Format::Fen {
            dispatch!(level, simd => take_records(simd, alphabet, lines, visitor));
        } else {
            dispatch!(level, simd => take_blocks(simd, alphabet, lines, visitor, b"\n"));
            dispatch!(level, simd => take_blocks(simd, alphabet, lines, visitor, b"\r\n"));
            dispatch!(level, simd => take_ragged_blocks(simd, alphabet, lines, visitor));
        }
    }
}

/// Takes boards whose rows all have this ending, and that are followed by an empty line.
#[inline(always)]
fn take_blocks<S: Simd, B: Game, const N: usize>(
    simd: S,
    alphabet: &Alphabet,
    lines: &mut Lines,
    visitor: &mut impl Visitor<B>,
    ending: &[u8; N],
) {
    let length = B::SIZE.area() + usize::from(B::SIZE.ranks) * N;
    let translate = alphabet.needs_translation();
    let Lines { mut rest, mut next_number } = *lines;
    loop {
        while let Some(after) = rest.strip_prefix(ending) {
            (rest, next_number) = (after, next_number + 1);
        }
        let Some((rows, after)) = rest.split_at_checked(length) else { break };
        let Some(after) = after.strip_prefix(ending) else { break };
        let Some(mut diagram) = pack::<B, N>(rows, ending) else { break };
        if translate {
            diagram = translated(diagram, alphabet);
        }
        let Some(board) = B::recognise(simd, &diagram) else { break };
        visitor.visit(next_number, &board);
        (rest, next_number) = (after, next_number + u64::from(B::SIZE.ranks) + 1);
    }
    *lines = Lines { rest, next_number };
}

/// The same, a little slower, for rows with spaces or tabs after them and any line endings.
#[inline(always)]
fn take_ragged_blocks<S: Simd, B: Game>(
    simd: S,
    alphabet: &Alphabet,
    lines: &mut Lines,
    visitor: &mut impl Visitor<B>,
) -> Option<()> {
    let (files, translate) = (usize::from(B::SIZE.files), alphabet.needs_translation());
    loop {
        let (mut rest, mut diagram) = (lines.rest, Diagram::empty(B::SIZE));
        for row in diagram.cells_mut()[..B::SIZE.area()].rchunks_exact_mut(files) {
            row.copy_from_slice(rest.get(..files)?);
            rest = after_blank_line(&rest[files..])?;
        }
        rest = after_blank_line(rest)?;
        let diagram = if translate { translated(diagram, alphabet) } else { diagram };
        visitor.visit(lines.next_number, &B::recognise(simd, &diagram)?);
        *lines = Lines { rest, next_number: lines.next_number + u64::from(B::SIZE.ranks) + 1 };
        while let Some(rest) = after_blank_line(lines.rest) {
            *lines = Lines { rest, next_number: lines.next_number + 1 };
        }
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

/// Puts the rows side by side, if each is followed by `ending`.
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

#[inline(never)]
fn translated(mut diagram: Diagram, alphabet: &Alphabet) -> Diagram {
    for cell in diagram.cells_mut() {
        let vacant = u8::from(*cell == Diagram::VACANT) * Diagram::VACANT;
        *cell = alphabet.meanings[usize::from(*cell)] | vacant;
    }
    diagram
}

/// Takes FEN records that start their lines.
#[inline(always)]
fn take_records<S: Simd, B: Game>(
    simd: S,
    alphabet: &Alphabet,
    lines: &mut Lines,
    visitor: &mut impl Visitor<B>,
) {
    let Lines { mut rest, mut next_number } = *lines;
    while let Some(placement_end) = find(simd, rest, &fen::TERMINATORS) {
        let Some(line_end) = find(simd, rest, &[]) else { break };
        if let Some([one, other]) = alphabet.rivals
            && find(simd, rest, &[one, one.to_ascii_uppercase()]) < Some(placement_end)
            && find(simd, rest, &[other, other.to_ascii_uppercase()]) < Some(placement_end)
        {
            break;
        }
        let Some(diagram) = spread::<B>(&rest[..(placement_end + 1).next_multiple_of(8)], alphabet)
        else {
            break;
        };
        let Some(board) = B::recognise(simd, &diagram) else { break };
        visitor.visit(next_number, &board);
        let ending = if rest[line_end..].starts_with(b"\r\n") { 2 } else { 1 };
        (rest, next_number) = (&rest[line_end + ending..], next_number + 1);
    }
    *lines = Lines { rest, next_number };
}

/// The first line ending or byte of `others`, unless it is too near the end of `text` to load.
#[inline(always)]
fn find<S: Simd, const N: usize>(simd: S, text: &[u8], others: &[u8; N]) -> Option<usize> {
    for (number, window) in text.chunks_exact(128).enumerate() {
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

/// Writes a placement out as rows of one byte a square, each ended by its `/`, and packs those.
/// `text` runs on past the placement's end to a whole number of groups of eight bytes.
#[inline(always)]
fn spread<B: Game>(text: &[u8], alphabet: &Alphabet) -> Option<Diagram> {
    let mut rows = [Diagram::VACANT; 256];
    let mut length = 0;
    for group in text.as_chunks::<8>().0 {
        // All the look-ups come first, so that none has to wait for a write.
        for Spread { cell, width } in group.map(|byte| alphabet.spreads[usize::from(byte)]) {
            rows[length % 256] = cell;
            length += usize::from(width);
        }
    }
    let last = &mut rows[B::SIZE.area() + usize::from(B::SIZE.ranks) - 1];
    let ends_in_place = length <= 256 && std::mem::replace(last, b'/') == Spread::END;
    if ends_in_place { pack::<B, 1>(&rows, b"/") } else { None }
}

/// What one byte of a placement writes, and how far it then moves on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    cell: u8,
    width: u8,
}

impl Spread {
    /// The cell for whatever ends a placement.
    const END: u8 = b' ';

    pub(super) const fn table(meanings: &[u8; 256], files: u8) -> [Self; 256] {
        let mut table = [Self { cell: 0, width: 1 }; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte].cell = meanings[byte];
            byte += 1;
        }
        let mut width = 1;
        while width <= files {
            table[(b'0' + width) as usize] = Self { cell: Diagram::VACANT, width };
            width += 1;
        }
        table[b'/' as usize].cell = b'/';
        let mut ends: &[u8] = &fen::TERMINATORS;
        while let [end, others @ ..] = ends {
            table[*end as usize].cell = Self::END;
            ends = others;
        }
        table[b'\n' as usize].cell = Self::END;
        table[b'\r' as usize].cell = Self::END;
        table
    }
}
