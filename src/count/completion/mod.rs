//! With some pieces fixed, counts the placements of the free ones, without listing them.
//!
//! The fixed pieces are one whole army (rule `enemies`) or the two kings (rule `check`), so every
//! forbidden threat is between a fixed piece and a free one.
//!
//! - A fixed piece's threats are final: a free piece that blocked one would be threatened itself.
//! - A free leaper is barred from the squares from which it would threaten, whatever else happens.
//! - A free slider on a line to a fixed enemy needs another piece on each such line. That is
//!   `∏ (1 − [the line is clear])`, and multiplied out over all sliders it is a sum of terms, each
//!   with some sliders pinned to squares and some lines kept clear. Within a term the other pieces
//!   only have to take different squares, which `ways` counts.
//!
//! What counts or scans bits is always inlined, to get the instruction set chosen by `Tree::visit`.

mod prepare;
mod sum;
mod terms;

use std::marker::PhantomData;

use self::terms::Term;
use super::geometry::{Geometry, home, slides};
use super::material::Group;
use super::question::Rule;
use super::ways::Demand;
use crate::board::{Bitboard, Piece, Role};

/// At most ten kinds of piece are free: all but the kings.
const MOST_FREE: usize = 10;

pub(super) struct Completion<'a, N> {
    geometry: &'a Geometry,
    rule: Rule,
    fixed: Vec<Piece>,
    /// Leapers, then sliders from the weakest to the strongest.
    free: Vec<Free>,
    first_slider: usize,
    between: Vec<[Bitboard; 64]>,
    by_fixed: Option<usize>,
    by_free: Option<usize>,
    number: PhantomData<fn() -> N>,
}

struct Free {
    piece: Piece,
    size: usize,
    home: Bitboard,
    /// The fixed groups that it may not threaten.
    victims: Vec<usize>,
    lines: Vec<Rays>,
}

/// A slider's straight or diagonal lines.
struct Rays {
    /// The rook or the bishop.
    like: Piece,
    /// The victims that do not threaten along such lines themselves.
    victims: Vec<usize>,
    /// The free groups that can be first on such a line without doing harm.
    shields: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct TermBuffers {
    demands: [Demand; MOST_FREE],
    terms: [Vec<Term>; MOST_FREE],
}

impl<'a, N> Completion<'a, N> {
    pub fn new(
        geometry: &'a Geometry,
        rule: Rule,
        fixed: &[Group],
        free: &[Group],
        by: Option<Piece>,
    ) -> Self {
        let fixed: Vec<_> = fixed.iter().map(|group| group.piece).collect();
        let mut groups = free.to_vec();
        groups.sort_by_key(|group| (slides(group.piece), std::cmp::Reverse(group.piece.role)));
        let moves_like = |piece: Piece, like: Role| piece.role == like || piece.role == Role::Queen;

        let describe = |&Group { piece, size }: &Group| {
            let victims: Vec<_> =
                (0..fixed.len()).filter(|&group| rule.forbids(piece, fixed[group])).collect();
            let lines = |like: Role| {
                let is_exposed = |&group: &usize| {
                    !(moves_like(fixed[group], like) && rule.forbids(fixed[group], piece))
                };
                let is_harmless =
                    |other: Piece| other.color != piece.color || !moves_like(other, like);
                Rays {
                    like: like.of(piece.color),
                    victims: victims.iter().copied().filter(is_exposed).collect(),
                    shields: (0..groups.len())
                        .filter(|&group| is_harmless(groups[group].piece))
                        .collect(),
                }
            };
            let lines = [Role::Rook, Role::Bishop]
                .into_iter()
                .filter(|&like| moves_like(piece, like))
                .map(lines)
                .collect();
            Free { piece, size, home: home(geometry.shape, piece), victims, lines }
        };

        let shape = geometry.shape;
        let first_slider = groups.iter().take_while(|group| !slides(group.piece)).count();
        let mut between =
            vec![[Bitboard::EMPTY; 64]; if first_slider < groups.len() { 64 } else { 0 }];
        for (from, row) in between.iter_mut().enumerate().take(shape.area()) {
            for to in geometry
                .tables
                .threats(Role::Queen.of(groups[0].piece.color), from, Bitboard::EMPTY)
                .indices()
            {
                row[to] = shape
                    .square(from)
                    .between(shape.square(to))
                    .map(|square| shape.index(square))
                    .collect();
            }
        }
        Self {
            geometry,
            rule,
            free: groups.iter().map(describe).collect(),
            first_slider,
            between,
            by_fixed: fixed.iter().position(|&piece| Some(piece) == by),
            by_free: groups.iter().position(|group| Some(group.piece) == by),
            fixed,
            number: PhantomData,
        }
    }
}
