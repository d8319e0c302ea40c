//! Turns a FEN placement into rows of one byte a square, with no branch.
//!
//! The plain way tests each byte: a letter is written, a digit writes so many dots. Which comes next
//! cannot be predicted, and each wrong guess costs the processor more than a whole rank. So every
//! byte does the same two things, which a table gives: write one cell, and move on by some width.
//!
//! ```text
//! rows = all dots; at = 0
//! for byte in placement:
//!     rows[at] = table[byte].cell      # a letter, '/', '.' for a digit, 0 for anything else
//!     at += table[byte].width          # 1, or the digit's value
//! ```
//!
//! A digit only writes its first dot and jumps over the others, which are there already:
//!
//! ```text
//! placement   r 3   k 2  r / 8        / …
//! rows        r ... k .. r / ........ / …
//! ```
//!
//! Nothing is checked on the way. A rank of the wrong length puts a `/` in the wrong place and a
//! stray byte leaves a 0, and the caller looks for both afterwards.

use crate::board::{Diagram, Shape};

/// What ends a placement in bulk, besides the line's end. The careful reader knows more.
pub(super) const TERMINATORS: [u8; 5] = *b" \t;,\"";
/// The cell that any of those writes.
const END: u8 = b' ';

#[derive(Clone, Copy, Debug)]
struct Effect {
    cell: u8,
    width: u8,
}

#[derive(Debug)]
pub(super) struct Spreader([Effect; 256]);

impl Spreader {
    /// `meanings` has, for each byte, a diagram's letter or 0.
    pub const fn new(meanings: &[u8; 256], files: u8) -> Self {
        let mut table = [Effect { cell: 0, width: 1 }; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte].cell = meanings[byte];
            byte += 1;
        }
        let mut width = 1;
        while width <= files {
            table[(b'0' + width) as usize] = Effect { cell: Diagram::VACANT, width };
            width += 1;
        }
        table[b'/' as usize].cell = b'/';
        let mut ends: &[u8] = &TERMINATORS;
        while let [end, others @ ..] = ends {
            table[*end as usize].cell = END;
            ends = others;
        }
        table[b'\n' as usize].cell = END;
        table[b'\r' as usize].cell = END;
        Self(table)
    }

    /// Fills `rows`, which must be all dots, and says whether the placement ended where the last
    /// rank does. Every row is then followed by `/`. `text` runs on past the placement's end to a
    /// whole number of groups of eight bytes.
    #[inline(always)] // It is part of the bulk reader.
    pub fn spread(&self, text: &[u8], shape: Shape, rows: &mut [u8; 256]) -> bool {
        let mut at = 0;
        for group in text.as_chunks::<8>().0 {
            for &byte in group {
                let effect = &self.0[usize::from(byte)];
                rows[at % 256] = effect.cell;
                at += usize::from(effect.width);
            }
        }
        let last = &mut rows[shape.area() + usize::from(shape.ranks) - 1];
        at <= 256 && std::mem::replace(last, b'/') == END
    }
}
