use ethnum::U256;

use super::error::QuestionError;
use super::geometry::home;
use super::material::{Group, Material};
use super::ways::binomial;
use crate::board::{Color, Piece, Role, Shape};

/// Which threats are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// No piece is threatened by an enemy. A line ends at the first piece, of either colour.
    #[default]
    Enemies,
    /// Neither king is in check.
    Check,
    /// No piece threatens any other, whatever their colours.
    All,
}

impl Rule {
    /// The rule meant when none is named. One colour alone has no enemies, so it gets [`Rule::All`].
    pub fn default_for(material: &Material) -> Self {
        let is_present = |color| material.groups().any(|group| group.piece.color == color);
        if Color::ALL.into_iter().all(is_present) { Self::Enemies } else { Self::All }
    }

    /// The name by which scripts know it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Enemies => "enemies",
            Self::Check => "check",
            Self::All => "all",
        }
    }

    /// Whether the one piece may not threaten the other.
    pub(super) fn forbids(self, attacker: Piece, victim: Piece) -> bool {
        match self {
            Self::Enemies => attacker.color != victim.color,
            Self::Check => attacker.color != victim.color && victim.role == Role::King,
            Self::All => true,
        }
    }
}

/// Reads `8x8`: files, then ranks.
pub fn parse_shape(text: &str) -> Result<Shape, QuestionError> {
    let (files, ranks) = text.split_once(['x', 'X', '×']).ok_or(QuestionError::MalformedShape)?;
    let side = |text: &str| match text.trim().parse::<u8>() {
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Err(QuestionError::OversizedShape)
        }
        side => side.map_err(|_| QuestionError::MalformedShape),
    };
    checked(Shape { files: side(files)?, ranks: side(ranks)? })
}

fn checked(shape: Shape) -> Result<Shape, QuestionError> {
    let fits = (1..=64).contains(&shape.area()) && shape.files <= 26;
    if fits { Ok(shape) } else { Err(QuestionError::OversizedShape) }
}

/// What is to be counted. Identical pieces are not told apart, and no pawn is on the first or last rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub(crate) material: Material,
    pub(crate) rule: Rule,
    pub(crate) shape: Shape,
    pub(crate) by: Option<Piece>,
}

impl Question {
    /// The board may have up to 64 squares and 26 files.
    pub fn new(material: Material, rule: Rule, shape: Shape) -> Result<Self, QuestionError> {
        if rule == Rule::Check
            && Color::ALL.iter().any(|&color| material.number_of(Role::King.of(color)) != 1)
        {
            return Err(QuestionError::KingsNeeded);
        }
        Ok(Self { material, rule, shape: checked(shape)?, by: None })
    }

    /// Also asks, for each square, how many of the placements have such a piece there.
    pub fn by(self, piece: Piece) -> Result<Self, QuestionError> {
        let is_present = self.material.number_of(piece) > 0;
        if is_present {
            Ok(Self { by: Some(piece), ..self })
        } else {
            Err(QuestionError::AbsentPiece)
        }
    }

    /// How many placements there are with no rule applied.
    pub fn placements(&self) -> U256 {
        placements(self.shape, self.material.groups())
    }
}

/// The pawns choose first, since every square of theirs is open to the others too.
pub(super) fn placements(shape: Shape, groups: impl Iterator<Item = Group>) -> U256 {
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| group.piece.role != Role::Pawn);
    let (mut ways, mut taken) = (U256::ONE, 0);
    for Group { piece, size } in groups {
        ways *= U256::from(binomial(home(shape, piece).len().saturating_sub(taken), size));
        taken += size;
    }
    ways
}
