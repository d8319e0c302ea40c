//! What a picture of a board shows, whatever it is drawn with.

use crate::board::{Diagram, Square};
use crate::xiangqi::Point;

/// A board with marked squares, lines between them and a caption.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) diagram: Diagram,
    pub(super) surface: Surface,
    marks: Vec<(Square, Mark)>,
    pub(super) lines: Vec<(Square, Square, Stroke)>,
    pub(super) captions: Vec<String>,
}

/// What the pieces stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Light and dark squares.
    Squares,
    /// The same, as Black sees them.
    TurnedSquares,
    /// The crossings of xiangqi's lines.
    Lines,
}

/// A square's part in the story. Where it has several, the first in this list is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    InCheck,
    Attacker,
    Blocker,
    Blocked,
    Mover,
    Capture,
    Move,
    Threatening,
    Threatened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stroke {
    Check,
    Blocked,
}

impl Figure {
    pub(crate) fn new(diagram: Diagram, surface: Surface) -> Self {
        Self { diagram, surface, marks: Vec::new(), lines: Vec::new(), captions: Vec::new() }
    }

    pub(super) fn mark(&mut self, square: Square, mark: Mark) {
        self.marks.push((square, mark));
    }

    pub(super) fn join(&mut self, from: Square, to: Square, stroke: Stroke) {
        self.lines.push((from, to, stroke));
    }

    pub(super) fn caption(&mut self, line: &str) {
        self.captions.push(line.to_owned());
    }

    pub(super) fn mark_at(&self, square: Square) -> Option<Mark> {
        self.marks.iter().filter(|(at, _)| *at == square).map(|&(_, mark)| mark).min()
    }

    /// The kinds of mark that can be seen, for a legend.
    pub(super) fn visible_marks(&self) -> Vec<Mark> {
        let mut marks: Vec<_> = self.marks.iter().filter_map(|&(at, _)| self.mark_at(at)).collect();
        marks.sort();
        marks.dedup();
        marks
    }
}

impl Mark {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::InCheck => "sotto scacco",
            Self::Attacker => "dà scacco",
            Self::Blocker => "fa da scudo",
            Self::Blocked => "minaccia bloccata",
            Self::Mover => "pezzo che muove",
            Self::Capture => "cattura",
            Self::Move => "mossa",
            Self::Threatening => "pezzo che minaccia",
            Self::Threatened => "casella minacciata",
        }
    }
}

impl Surface {
    pub(super) fn file_label(self, file: u8) -> String {
        match self {
            Self::Squares => char::from(b'a' + file).to_string(),
            Self::TurnedSquares => char::from(b'h' - file).to_string(),
            Self::Lines => file.to_string(),
        }
    }

    pub(super) fn rank_label(self, rank: u8) -> String {
        match self {
            Self::Squares => (rank + 1).to_string(),
            Self::TurnedSquares => (8 - rank).to_string(),
            Self::Lines => Point(Square::new(0, rank)).coordinates()[1].to_string(),
        }
    }

    pub(super) fn name(self, square: Square) -> String {
        match self {
            Self::Squares | Self::TurnedSquares => square.to_string(),
            Self::Lines => Point(square).to_string(),
        }
    }
}

/// `a1` is dark.
pub(super) fn is_dark(square: Square) -> bool {
    (square.file + square.rank).is_multiple_of(2)
}
