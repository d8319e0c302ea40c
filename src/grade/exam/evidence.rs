//! Runs the fixed suite, and sorts the answers into one observation for each king of each board.

use super::subject::Subject;
use super::transcript::Failure;
use crate::board::{Board, Color, Piece};
use crate::check::Position;
use crate::grade::Suite;
use crate::grade::cases::Topic;

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub board: Board,
    pub color: Color,
    pub topic: Topic,
    /// `None` also if the board was left out for being like one that hit a limit.
    pub said: Option<bool>,
    /// Whether the run went out of bounds, so that its answer may be spoilt.
    pub is_tainted: bool,
}

impl Observation {
    pub fn new(subject: &Subject, board: Board, color: Color, topic: Topic) -> Option<Self> {
        let Some(answer) = subject.sheet.answer(&board) else {
            return subject.sheet.avoids(&board).then_some(Self {
                board,
                color,
                topic,
                said: None,
                is_tainted: false,
            });
        };
        let taints = |failure: &Failure| {
            matches!(failure, Failure::OutOfBounds | Failure::Dangling | Failure::Unset)
        };
        let is_tainted = answer.transcript.defects.iter().any(|defect| taints(&defect.failure));
        Some(Self { board, color, topic, said: answer.said[color], is_tainted })
    }

    pub fn is_right(&self) -> bool {
        self.said == Some(self.board.in_check(self.color))
    }

    /// Whether it has a verdict, and the wrong one.
    pub fn is_mistake(&self) -> bool {
        self.said == Some(!self.board.in_check(self.color))
    }

    /// The piece whose plain check this is.
    pub fn plain_check(&self) -> Option<Piece> {
        if let Topic::Check(role) = self.topic { Some(role.of(!self.color)) } else { None }
    }
}

pub(super) fn gather(suite: &Suite, subject: &mut Subject) -> Vec<Observation> {
    let cases = || suite.fixed().iter().zip(&suite.questions);
    subject.ask_all(suite.fixed());
    subject.compare_with_twin(suite.fixed());

    // A board holds a question for each king. Where anything went wrong, each is asked alone.
    let is_settled = |subject: &Subject, board: &Board, color| {
        let answer = subject.sheet.answer(board);
        answer.is_some_and(|answer| !answer.is_wrong_on(board, color))
    };
    let mut alone = Vec::new();
    for (board, questions) in cases() {
        let open = Color::ALL.into_iter().filter(|&color| !is_settled(subject, board, color));
        alone.extend(open.map(|color| questions[color].alone));
    }
    subject.ask_all(&alone);
    subject.compare_with_twin(&alone);

    let mut observations = Vec::new();
    // A program that was stopped early has at least met every piece on the plain boards.
    for (&board, color) in
        suite.plain.iter().flat_map(|board| Color::ALL.map(|color| (board, color)))
    {
        let attacker = board.attackers(color).find_map(|from| board.piece_at(from));
        let check =
            attacker.filter(|_| subject.was_given_up()).map(|piece| Topic::Check(piece.role));
        observations.extend(check.and_then(|topic| Observation::new(subject, board, color, topic)));
    }
    for (&board, questions) in cases() {
        for color in Color::ALL {
            let question = questions[color];
            let together = Observation::new(subject, board, color, question.topic);
            let alone = Observation::new(subject, question.alone, color, question.topic);
            match (together, alone) {
                (Some(together), Some(alone)) if !together.is_right() && alone.is_right() => {
                    observations.extend([alone, Observation { topic: Topic::Nothing, ..together }]);
                }
                (Some(together), _) if together.is_right() => observations.push(together),
                (together, alone) => observations.extend(alone.or(together)),
            }
        }
    }
    observations
}
