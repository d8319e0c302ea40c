//! Moves out of check. A side in check is taken to be on the move, and no move captures a king.

use super::Position;
use crate::attack::{CHESS, Pattern};
use crate::board::{Bitboard, Board, Color, Piece, Role, Shape, Square};
use crate::xiangqi::PlayableBoard;

/// A move. A pawn's promotion is one move, whatever it becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

/// Whether a pawn can be taken en passant. A diagram cannot say; a whole FEN record does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EnPassant {
    /// The input does not say.
    #[default]
    Unknown,
    /// No pawn can.
    No,
    /// The pawn that has just passed over this square can.
    On(Square),
}

/// A position whose checks can be answered.
///
/// ```
/// use scacco::check::{EnPassant, Escapes};
/// use scacco::{Board, Color};
///
/// let board = Board::from_fen("R5k1/5ppp/8/8/8/8/8/6K1")?;
/// assert_eq!(board.is_mate(Color::Black, || EnPassant::Unknown), Some(true));
/// # Ok::<(), scacco::Error>(())
/// ```
pub trait Escapes: Position {
    /// Whether `is_wanted` accepts any move that leaves the side's king safe, en passant aside.
    fn any_safe_move(&self, color: Color, is_wanted: impl FnMut(Move) -> bool) -> bool;

    /// The captures en passant that would leave the side's king safe, if they were allowed.
    fn safe_en_passant(&self, _color: Color) -> Vec<Move> {
        Vec::new()
    }

    /// The moves that get a side out of check, sorted. One that is not in check has none.
    fn escapes(&self, color: Color, en_passant: EnPassant) -> Vec<Move> {
        if !self.in_check(color) {
            return Vec::new();
        }
        let mut escapes = self.safe_en_passant(color);
        escapes.retain(|capture| en_passant == EnPassant::On(capture.to));
        self.any_safe_move(color, |escape| {
            escapes.push(escape);
            false
        });
        escapes.sort_unstable();
        escapes
    }

    /// Whether a side is mated; `None` if that depends on an unknown right to capture en passant.
    /// That right is asked for only when it matters.
    fn is_mate(&self, color: Color, en_passant: impl FnOnce() -> EnPassant) -> Option<bool> {
        if !self.in_check(color) || self.any_safe_move(color, |_| true) {
            return Some(false);
        }
        let captures = self.safe_en_passant(color);
        if captures.is_empty() {
            return Some(true);
        }
        match en_passant() {
            EnPassant::Unknown => None,
            known => Some(captures.iter().all(|capture| known != EnPassant::On(capture.to))),
        }
    }
}

impl Escapes for Board {
    fn any_safe_move(&self, color: Color, mut is_wanted: impl FnMut(Move) -> bool) -> bool {
        let mut offer = |piece, from, within| {
            (self.destinations(piece, from) & within).squares().any(|to| {
                self.is_safe_after(color, Move { from, to }, to) && is_wanted(Move { from, to })
            })
        };
        // The king comes first, and most checks end there.
        let king = self.king(color);
        if offer(Role::King.of(color), king, !Bitboard::EMPTY) {
            return true;
        }
        // Any other piece must capture or block every attacker at once.
        let attackers = self.aiming_by_table(Shape::CHESS.index(king), !color, self.occupied);
        let remedies = attackers.squares().fold(!Bitboard::EMPTY, |remedies, attacker| {
            remedies
                & king.between(attacker).fold(attacker.into(), |way: Bitboard, at| way | at.into())
        });
        let mut others = Role::ALL[1..].iter().map(|role| role.of(color));
        !remedies.is_empty()
            && others.any(|piece| {
                self.squares_of(piece).squares().any(|from| offer(piece, from, remedies))
            })
    }

    fn safe_en_passant(&self, color: Color) -> Vec<Move> {
        let pawn = Role::Pawn.of(color);
        let mut captures = Vec::new();
        for from in self.squares_of(pawn).squares().filter(|&from| ranks_gone(color, from) == 4) {
            for &(right, up) in Pattern::of(pawn).steps {
                // The victim stands beside the pawn, and the two squares that it came over are empty.
                let way = [0, up, 2 * up].map(|up| Shape::CHESS.step(from, (right, up)));
                if let [Some(victim), Some(to), Some(start)] = way
                    && [victim, to, start].map(|at| self.piece_at(at))
                        == [Some(Role::Pawn.of(!color)), None, None]
                    && self.is_safe_after(color, Move { from, to }, victim)
                {
                    captures.push(Move { from, to });
                }
            }
        }
        captures
    }
}

impl Board {
    /// Where a piece can go. Every piece but the pawn moves as it threatens.
    fn destinations(&self, piece: Piece, from: Square) -> Bitboard {
        let capturable =
            self.sets[!piece.color][1..].iter().fold(Bitboard::EMPTY, |all, &set| all | set);
        let threatened = CHESS.threats(piece, Shape::CHESS.index(from), self.occupied);
        if piece.role != Role::Pawn {
            return threatened & (capturable | !self.occupied);
        }
        let forward = (0, Pattern::of(piece).steps[0].1);
        let ahead = std::iter::successors(Shape::CHESS.step(from, forward), |&at| {
            Shape::CHESS.step(at, forward)
        });
        let ahead =
            ahead.take(if ranks_gone(piece.color, from) == 1 { 2 } else { 1 }).map(Bitboard::from);
        let free = ahead.take_while(|&square| (square & self.occupied).is_empty());
        free.fold(threatened & capturable, |all, square| all | square)
    }

    /// Whether a side's king is safe after a move that takes whatever stands on `captured`.
    fn is_safe_after(&self, color: Color, Move { from, to }: Move, captured: Square) -> bool {
        let survivors = !Bitboard::from(captured);
        let occupied = self.occupied & survivors & !Bitboard::from(from) | Bitboard::from(to);
        let king = if self.king(color) == from { to } else { self.king(color) };
        (self.aiming_by_table(Shape::CHESS.index(king), !color, occupied) & survivors).is_empty()
    }
}

/// How many ranks a square is from a side's own edge.
fn ranks_gone(color: Color, square: Square) -> u8 {
    if color == Color::White { square.rank } else { 7 - square.rank }
}

impl Escapes for PlayableBoard {
    fn any_safe_move(&self, color: Color, mut is_wanted: impl FnMut(Move) -> bool) -> bool {
        let diagram = self.board().diagram();
        let mut own = diagram.pieces().filter(|&(_, letter)| Color::of_letter(letter) == color);
        own.any(|(from, _)| {
            self.legal_moves(from)
                .into_iter()
                .any(|to| to != self.king(!color) && is_wanted(Move { from, to }))
        })
    }
}
