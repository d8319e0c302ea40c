//! What a board can be testing.

use crate::board::{Color, Role};
use crate::grade::Rule;

/// What is asked about one king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) enum Topic {
    /// A lone enemy piece gives check.
    Check(Role),
    /// A lone enemy piece stands close by, and does not.
    NearMiss(Role),
    /// A piece aims at its own king.
    OwnKing(Role),
    /// A piece would give check if its step wrapped round an edge.
    Wrap(Role),
    /// A piece would give check if its line were clear.
    Blocked(Role),
    /// A piece gives check among others that do not.
    Company(Role),
    SeveralChecks,
    BothKings,
    Crowd,
    /// One of the lecturer's boards.
    Course,
    /// The king is there only because a board needs two.
    Nothing,
}

impl Topic {
    /// As part of a file's name, given whose king it is about.
    pub(super) fn name(self, defender: Color) -> Option<String> {
        let piece = |color: Color, role: Role, what: &str| {
            let color = if color == Color::White { "white" } else { "black" };
            let role = Rule::Piece(role).key();
            if role == "king" { format!("kings-{what}") } else { format!("{color}-{role}-{what}") }
        };
        Some(match self {
            Self::Check(role) => piece(!defender, role, "check"),
            Self::NearMiss(role) => piece(!defender, role, "near-miss"),
            Self::OwnKing(role) => piece(defender, role, "own-king"),
            Self::Wrap(role) => piece(!defender, role, "across-edge"),
            Self::Blocked(role) => piece(!defender, role, "blocked"),
            Self::Company(role) => piece(!defender, role, "check-in-company"),
            Self::SeveralChecks => "several-checks".to_owned(),
            Self::BothKings => "both-kings-in-check".to_owned(),
            Self::Crowd => "crowded".to_owned(),
            Self::Course => "course".to_owned(),
            Self::Nothing => return None,
        })
    }
}

/// What a board asks about one king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::grade) struct Query {
    pub topic: Topic,
    /// The board without the pieces that are there for the other king.
    pub alone: crate::Board,
}
