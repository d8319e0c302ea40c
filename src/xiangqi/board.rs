//! The xiangqi board, its pieces and its geography.

use crate::board::{Color, Diagram, Shape, Square};

/// Nine files and ten ranks of points.
pub const SHAPE: Shape = Shape { files: 9, ranks: 10 };

/// The side that moves first.
pub const RED: Color = Color::White;

/// A kind of xiangqi piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum Role {
    Advisor,
    Cannon,
    Elephant,
    General,
    Horse,
    Chariot,
    Soldier,
}

impl Role {
    /// Every role, in the order of [`Role::LETTERS`].
    pub const ALL: [Self; 7] = [
        Self::Advisor,
        Self::Cannon,
        Self::Elephant,
        Self::General,
        Self::Horse,
        Self::Chariot,
        Self::Soldier,
    ];

    /// Each role's letter in a diagram.
    pub const LETTERS: &str = "aceghrs";

    /// Whether its moves depend on which side is at the bottom.
    pub const fn knows_its_side(self) -> bool {
        !matches!(self, Self::Cannon | Self::Horse | Self::Chariot)
    }

    /// Its letter for one side.
    pub const fn letter(self, color: Color) -> u8 {
        color.letter(Self::LETTERS.as_bytes()[self as usize])
    }
}

/// A xiangqi piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    /// The piece that a diagram's letter stands for.
    pub fn from_letter(letter: u8) -> Option<Self> {
        let color = Color::of_letter(letter);
        Role::ALL
            .into_iter()
            .find(|role| role.letter(color) == letter)
            .map(|role| Self { color, role })
    }
}

/// Any pieces on any points. A side may have no general, or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Diagram);

impl Board {
    /// The piece on a point; `None` if the point is empty or off the board.
    pub fn piece_at(&self, point: Square) -> Option<Piece> {
        self.0.get(point).and_then(Piece::from_letter)
    }

    /// The board as the other side sees it.
    pub fn turned(&self) -> Self {
        Self(self.0.turned())
    }

    /// Whether each side has one general, and each stands in the other's palace.
    pub fn is_upside_down(&self) -> bool {
        self.0.kings(b'g').is_ok_and(|generals| {
            Color::ALL.iter().all(|&color| in_palace(!color, generals[color]))
        })
    }

    /// The board as it is written.
    pub fn diagram(&self) -> Diagram {
        self.0
    }

    #[inline]
    pub(crate) fn letter_at(&self, point: Square) -> Option<u8> {
        self.0.cells().get(SHAPE.index(point)).copied().filter(|&cell| cell != Diagram::VACANT)
    }

    /// The board after a piece has moved, whether or not it may.
    pub(super) fn after(mut self, from: Square, to: Square) -> Self {
        self.0.set(to, self.letter_at(from));
        self.0.set(from, None);
        self
    }
}

/// How many ranks a point is from a side's own edge.
#[inline]
fn depth(color: Color, point: Square) -> u8 {
    if color == RED { point.rank } else { SHAPE.ranks - 1 - point.rank }
}

#[inline]
pub(crate) fn in_palace(color: Color, point: Square) -> bool {
    (3..=5).contains(&point.file) && depth(color, point) < 3
}

pub(super) fn is_across_river(color: Color, point: Square) -> bool {
    depth(color, point) >= SHAPE.ranks / 2
}

/// Which way a side's soldiers go.
#[inline]
pub(super) fn forward(color: Color) -> i8 {
    if color == RED { 1 } else { -1 }
}
