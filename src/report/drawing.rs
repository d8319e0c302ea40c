//! Pictures that give no verdict: a diagram, and what one of its pieces threatens.

use super::figure::{Figure, Mark, Surface};
use super::vocabulary::Vocabulary;
use crate::attack::threats;
use crate::board::{Bitboard, Board, Color, Piece, Shape, Square};
use crate::italian::{capitalised, counted};
use crate::parse::{Error, ErrorKind, Sketch, Variant};
use crate::xiangqi;

impl Figure {
    /// A chess diagram with `viewer` at the bottom, and the threats of the piece on `threatening`.
    ///
    /// # Errors
    /// If that square is empty.
    pub fn of_sketch(
        sketch: &Sketch,
        viewer: Color,
        threatening: Option<Square>,
    ) -> Result<Self, Error> {
        let (diagram, is_turned) = (sketch.diagram(), viewer == Color::Black);
        let mut figure = if is_turned {
            Self::new(diagram.turned(), Surface::TurnedSquares)
        } else {
            Self::new(diagram, Surface::Squares)
        };
        let Some(from) = threatening else { return Ok(figure) };
        let piece = diagram.get(from).and_then(Piece::from_letter);
        let piece = piece.ok_or(ErrorKind::NoPiece(Variant::Chess, from))?;
        let occupied = diagram.pieces().fold(Bitboard::EMPTY, |all, (at, _)| all | at.into());
        let threatened = threats(Shape::CHESS, piece, from, occupied);

        let as_drawn = |square| if is_turned { Shape::CHESS.opposite(square) } else { square };
        figure.mark(as_drawn(from), Mark::Threatening);
        threatened.squares().for_each(|square| figure.mark(as_drawn(square), Mark::Threatened));
        let deed = match threatened.len() {
            0 => "non minaccia nessuna casella".to_owned(),
            number => format!("minaccia {}", counted(number, "casella", "caselle")),
        };
        figure.caption(&format!("{} in {from} {deed}", capitalised(&Board::name(piece.letter()))));
        Ok(figure)
    }

    /// A xiangqi diagram.
    pub fn of_xiangqi(board: &xiangqi::Board) -> Self {
        Self::new(board.diagram(), Surface::Lines)
    }
}
