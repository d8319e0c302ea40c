//! Sums of placements, in all and by square.

use std::ops::{Add, Mul};

use ethnum::I256;

use crate::board::Bitboard;

/// A machine word where the material is small enough, and a wide integer where it is not.
pub(super) trait Number:
    Copy + PartialEq + From<i64> + Into<I256> + Add<Output = Self> + Mul<Output = Self>
{
    fn wrapping_add(self, other: Self) -> Self;

    /// Adds itself to each of the squares.
    fn credit(self, squares: Bitboard, sums: &mut Sums);
}

impl Number for i64 {
    #[inline]
    fn wrapping_add(self, other: Self) -> Self {
        i64::wrapping_add(self, other)
    }

    #[inline]
    fn credit(self, squares: Bitboard, sums: &mut Sums) {
        for (row, byte) in sums.by_byte.iter_mut().zip(squares.0.to_le_bytes()) {
            row[usize::from(byte)] += i128::from(self);
        }
    }
}

impl Number for I256 {
    fn wrapping_add(self, other: Self) -> Self {
        I256::wrapping_add(self, other)
    }

    fn credit(self, squares: Bitboard, sums: &mut Sums) {
        squares.indices().for_each(|square| sums.by_square[square] += self);
    }
}

#[derive(Clone)]
pub(super) struct Sums {
    pub total: I256,
    by_square: [I256; 64],
    /// A sum for each value of each byte of a bitboard, so crediting any set takes eight additions.
    by_byte: Vec<[i128; 256]>,
}

impl Sums {
    pub fn new(by_square: bool) -> Self {
        let by_byte = if by_square { vec![[0; 256]; 8] } else { Vec::new() };
        Self { total: I256::ZERO, by_square: [I256::ZERO; 64], by_byte }
    }

    pub fn at(&self, square: usize) -> I256 {
        let sums = self.by_byte.get(square / 8).into_iter().flatten().enumerate();
        let with_square = sums.filter(|(byte, _)| byte >> (square % 8) & 1 != 0);
        self.by_square[square] + with_square.map(|(_, sum)| sum).sum::<i128>()
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.total += other.total;
        (0..64).for_each(|square| self.by_square[square] += other.at(square));
        self
    }
}
