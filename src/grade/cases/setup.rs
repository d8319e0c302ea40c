//! A test board being put together, so that several probes share it and none spoils another.

use crate::attack::CHESS;
use crate::board::{Bitboard, Board, ByColor, Color, Diagram, Piece, Role, Shape, Square, Step};

const SHAPE: Shape = Shape::CHESS;

/// A few pieces around one king.
#[derive(Clone, Debug)]
pub(in crate::grade) struct Layout {
    defender: Color,
    king: Square,
    /// The king comes first.
    pieces: Vec<(Square, Piece)>,
    /// The pieces that are to give check.
    attackers: Bitboard,
}

impl Layout {
    /// A lone king, which is to be safe.
    pub fn new(defender: Color, king: Square) -> Self {
        Self {
            defender,
            king,
            pieces: vec![(king, Role::King.of(defender))],
            attackers: Bitboard::EMPTY,
        }
    }

    /// Adds a piece on a free square.
    pub fn with(mut self, piece: Piece, square: Square) -> Option<Self> {
        let is_free = self.pieces.iter().all(|&(taken, _)| taken != square);
        self.pieces.push((square, piece));
        is_free.then_some(self)
    }

    /// Adds a piece from which the king lies so many times `step` away.
    pub fn with_aimed(self, piece: Piece, step: Step, times: i8) -> Option<Self> {
        let square = SHAPE.step(self.king, (-step.0 * times, -step.1 * times))?;
        self.with(piece, square)
    }

    /// Says that the piece added last gives check.
    pub fn checking(self) -> Self {
        Self { attackers: self.attackers | Bitboard::only(SHAPE.index(self.last())), ..self }
    }

    pub fn king(&self) -> Square {
        self.king
    }

    /// Where the piece added last stands.
    pub fn last(&self) -> Square {
        self.pieces[self.pieces.len() - 1].0
    }

    /// On a board of its own, with the other king out of the way.
    pub fn alone(&self) -> Option<Board> {
        let mut squares: Vec<_> = SHAPE.squares().collect();
        squares
            .sort_by_key(|square| (2 * square.file).abs_diff(7).max((2 * square.rank).abs_diff(7)));
        let mut setup = Setup::default();
        setup.add(self).then(|| setup.complete(&squares))?
    }
}

#[derive(Clone, Default)]
pub(super) struct Setup {
    pieces: Vec<(Square, Piece)>,
    kings: ByColor<Option<Square>>,
    /// The squares between a probe's pieces and its king, which must stay as that probe has them.
    reserved: Bitboard,
    /// For each king that has a probe, who is to give check.
    claims: ByColor<Option<Bitboard>>,
}

impl Setup {
    /// Adds the layout if it fits, and says whether it did.
    pub fn add(&mut self, layout: &Layout) -> bool {
        // What one king does to the other, the other does back: such a layout tries them both.
        let [_, (other, Piece { role: Role::King, color })] = layout.pieces[..] else {
            return self.add_for_its_king(layout);
        };
        let back = Layout::new(color, other).with(Role::King.of(!color), layout.king);
        let back =
            back.map(|back| if layout.attackers.is_empty() { back } else { back.checking() });
        let mut next = self.clone();
        let fits =
            next.add_for_its_king(layout) && back.is_some_and(|back| next.add_for_its_king(&back));
        if fits {
            *self = next;
        }
        fits
    }

    fn add_for_its_king(&mut self, layout: &Layout) -> bool {
        let (color, attackers) = (layout.defender, layout.attackers);
        let is_open = self.claims[color].is_none_or(|claim| (claim | attackers).is_empty());
        if !is_open || self.kings[color].is_some_and(|king| king != layout.king) {
            return false;
        }
        let own: Bitboard = layout.pieces.iter().map(|&(square, _)| SHAPE.index(square)).collect();
        let lines = layout.pieces.iter().flat_map(|&(square, _)| square.between(layout.king));
        let clear = lines.map(|square| SHAPE.index(square)).collect::<Bitboard>() & !own;

        let mut next = self.clone();
        next.claims[color] = Some(attackers);
        next.reserved |= clear;
        let fits = layout.pieces.iter().all(|&(square, piece)| next.put(square, piece))
            && (next.occupied() & next.reserved).is_empty()
            && next.keeps_its_claims();
        if fits {
            *self = next;
        }
        fits
    }

    /// Puts a king that is still missing on the first of `squares` where nothing happens.
    pub fn complete(mut self, squares: &[Square]) -> Option<Board> {
        for color in Color::ALL {
            if self.kings[color].is_none() {
                let other = self.kings[!color]?;
                let is_aside = |square: &&Square| {
                    let (files, ranks) = square.offset_to(other);
                    files.abs().max(ranks.abs()) > 2 && square.between(other).next().is_none()
                };
                squares.iter().filter(is_aside).find(|&&at| self.add(&Layout::new(color, at)))?;
            }
        }
        let mut diagram = Diagram::empty(SHAPE);
        self.pieces.iter().for_each(|&(square, piece)| diagram.set(square, Some(piece.letter())));
        Board::new(&diagram).ok()
    }

    fn put(&mut self, square: Square, piece: Piece) -> bool {
        if let Some(&(_, there)) = self.pieces.iter().find(|&&(taken, _)| taken == square) {
            return there == piece;
        }
        self.pieces.push((square, piece));
        piece.role != Role::King || self.kings[piece.color].replace(square).is_none()
    }

    fn occupied(&self) -> Bitboard {
        self.pieces.iter().map(|&(square, _)| SHAPE.index(square)).collect()
    }

    fn keeps_its_claims(&self) -> bool {
        let occupied = self.occupied();
        Color::ALL.into_iter().all(|color| {
            let (Some(king), Some(claim)) = (self.kings[color], self.claims[color]) else {
                return true;
            };
            let checks = |&&(from, piece): &&(Square, Piece)| {
                piece.color != color
                    && CHESS.threats(piece, SHAPE.index(from), occupied).contains(SHAPE.index(king))
            };
            self.pieces
                .iter()
                .filter(checks)
                .map(|&(from, _)| SHAPE.index(from))
                .collect::<Bitboard>()
                == claim
        })
    }
}
