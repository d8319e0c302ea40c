//! The situations in which a program may be wrong. Each is a test on one piece and one king.

use crate::attack::Pattern;
use crate::board::{Board, Color, Piece, Role, Square, Step};
use crate::check::Position;
use crate::grade::cases::Wrap;

/// One piece of a board, seen from the king whose verdict is in question.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub board: &'a Board,
    pub defender: Color,
    pub from: Square,
    pub piece: Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grade) enum Situation {
    // A check goes unseen…
    Always,
    From(Edge),
    Onto(Edge),
    Towards(Step),
    Adjacent,
    Beyond(u8),
    /// …with a blocked line of the same side before or after it in the file.
    BlockedLine(Order),
    Twin(Order),
    /// …with at least so many pieces of its side before or after it.
    Comrades(Order, u8),
    BothInCheck,
    SeveralChecks,
    // A check is seen where there is none…
    Anywhere,
    Through(Blocker),
    /// …across an edge, going right or up or else the other way, within so many steps.
    Wraps {
        wrap: Wrap,
        is_forward: bool,
        reach: u8,
    },
    /// …along a clear line that the piece does not have.
    Along(Step),
    /// …at just this offset.
    At(Step),
    OwnKing,
    /// …because the other king is in check.
    Echo,
    // No pattern was found, so no more is claimed than the board shows.
    MissedInCompany,
    MissedSometimes,
    ImaginedSometimes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grade) enum Edge {
    Rank(u8),
    File(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grade) enum Order {
    Before,
    After,
}

/// Which pieces a line passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grade) enum Blocker {
    Any,
    Friend,
    Enemy,
    NextToPiece,
    NextToKing,
    Towards(Step),
    Kind(Role),
    KingInCheck,
}

/// Situations that one slip in a program could explain together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Absent,
    Edge,
    Direction,
    Distance,
    Reach,
    Blocking,
    Wrap,
    OwnKing,
    Company,
    Verdict,
    Unknown,
}

impl Situation {
    /// Those that could explain a wrong verdict because of this aim, the plainest first.
    pub(super) fn candidates(aim: Aim, is_miss: bool) -> Vec<Self> {
        let mut all = Vec::new();
        if is_miss {
            let edges = [Edge::Rank(7), Edge::Rank(0), Edge::File(0), Edge::File(7)];
            all.extend([Self::Always, Self::Towards(aim.direction()), Self::Adjacent]);
            all.extend(edges.map(Self::From).into_iter().chain(edges.map(Self::Onto)));
            all.extend((1..7).map(Self::Beyond).chain([Self::BothInCheck, Self::SeveralChecks]));
            for order in [Order::Before, Order::After] {
                all.extend([Self::BlockedLine(order), Self::Twin(order)]);
                all.extend((1..15).map(|least| Self::Comrades(order, least)));
            }
        } else {
            use Blocker::*;
            let blockers = [
                Any,
                Friend,
                Enemy,
                NextToPiece,
                NextToKing,
                Towards(aim.direction()),
                KingInCheck,
            ];
            all.extend([Self::Anywhere, Self::OwnKing, Self::Echo]);
            all.extend(blockers.into_iter().chain(Role::ALL.map(Kind)).map(Self::Through));
            for (wrap, reach) in Wrap::ALL.into_iter().flat_map(|wrap| [(wrap, 7), (wrap, 1)]) {
                all.extend([true, false].map(|is_forward| Self::Wraps { wrap, is_forward, reach }));
            }
            // A far offset is what a wrap looks like, not a slip in a table of steps.
            all.extend((aim.distance() <= 4).then_some(Self::At(aim.offset())));
            all.push(Self::Along(aim.direction()));
        }
        all
    }

    pub(super) fn family(self) -> Family {
        match self {
            Self::Always => Family::Absent,
            Self::From(_) | Self::Onto(_) => Family::Edge,
            Self::Towards(_) => Family::Direction,
            Self::Adjacent | Self::Beyond(_) => Family::Distance,
            Self::BlockedLine(_) | Self::Twin(_) | Self::Comrades(..) | Self::MissedInCompany => {
                Family::Company
            }
            Self::BothInCheck | Self::SeveralChecks | Self::Echo => Family::Verdict,
            Self::Anywhere | Self::Along(_) | Self::At(_) => Family::Reach,
            Self::Through(_) => Family::Blocking,
            Self::Wraps { .. } => Family::Wrap,
            Self::OwnKing => Family::OwnKing,
            Self::MissedSometimes | Self::ImaginedSometimes => Family::Unknown,
        }
    }

    /// Whether it is about a check that goes unseen, rather than one that is not there.
    pub(super) fn is_miss(self) -> bool {
        self < Self::Anywhere || matches!(self, Self::MissedInCompany | Self::MissedSometimes)
    }

    /// The aims of a board that are in this situation. For a whole verdict, the other king's.
    pub(super) fn aims(self, board: &Board, defender: Color) -> Vec<Aim<'_>> {
        let is_suspect = |aim: &Aim| match self.family() {
            Family::Verdict => aim.piece.role == Role::King,
            _ => !self.is_miss() || board.attackers(defender).any(|from| from == aim.from),
        };
        if self.is_miss() != board.in_check(defender) {
            return Vec::new();
        }
        Aim::all(board, defender).filter(|aim| is_suspect(aim) && self.fits(*aim)).collect()
    }

    pub(super) fn fits(self, aim: Aim) -> bool {
        let Aim { board, defender, from, piece } = aim;
        let (king, pattern) = (aim.king(), Pattern::of(piece));
        let is_enemy = piece.color != defender;
        let is_on = |square: Square, edge| {
            edge == Edge::Rank(square.rank) || edge == Edge::File(square.file)
        };
        let lies = |square: Square, order| {
            let is_before = (from.rank, square.file) < (square.rank, from.file);
            square != from && is_before == (order == Order::Before)
        };
        let comrades = |order| {
            board.pieces().filter(move |&(at, other)| other.color == piece.color && lies(at, order))
        };
        match self {
            Self::Always
            | Self::MissedInCompany
            | Self::MissedSometimes
            | Self::ImaginedSometimes => true,
            Self::From(edge) => is_on(from, edge),
            Self::Onto(edge) => is_on(king, edge),
            Self::Towards(step) => aim.direction() == step,
            Self::Adjacent => pattern.repeats && aim.distance() == 1,
            Self::Beyond(most) => pattern.repeats && aim.distance() > most,
            Self::BlockedLine(order) => {
                board.blocked_threats(defender).iter().any(|line| lies(line.from, order))
            }
            Self::Twin(order) => comrades(order).any(|(_, other)| other == piece),
            Self::Comrades(order, least) => comrades(order).count() >= least.into(),
            Self::BothInCheck | Self::Echo => board.in_check(!defender),
            Self::SeveralChecks => board.attackers(defender).count() > 1,
            Self::Anywhere => is_enemy,
            Self::Through(blocker) => {
                let lets_by = |at: Square| aim.lets_by(blocker, at);
                is_enemy
                    && aim.is_on_own_line()
                    && aim.blockers().next().is_some()
                    && aim.blockers().all(lets_by)
            }
            Self::Wraps { wrap, is_forward, reach } => {
                let heading =
                    |&(right, up): &Step| if wrap == Wrap::Ranks { up > 0 } else { right > 0 };
                let mut steps = pattern.steps.iter().filter(|step| heading(step) == is_forward);
                let reach = if pattern.repeats { reach } else { 1 };
                is_enemy && steps.any(|&step| aim.arrives_round_the_back(step, wrap, reach))
            }
            Self::Along(step) => {
                is_enemy
                    && aim.direction() == step
                    && aim.is_in_line()
                    && aim.blockers().next().is_none()
            }
            Self::At(offset) => {
                is_enemy && aim.offset() == offset && aim.blockers().next().is_none()
            }
            Self::OwnKing => !is_enemy && aim.is_on_own_line() && aim.blockers().next().is_none(),
        }
    }
}

impl<'a> Aim<'a> {
    /// Every piece but the king in question.
    pub fn all(board: &'a Board, defender: Color) -> impl Iterator<Item = Self> {
        let others = board.pieces().filter(move |&(_, piece)| piece != Role::King.of(defender));
        others.map(move |(from, piece)| Self { board, defender, from, piece })
    }

    pub fn king(&self) -> Square {
        self.board.king(self.defender)
    }

    fn offset(&self) -> Step {
        self.from.offset_to(self.king())
    }

    fn distance(&self) -> u8 {
        self.offset().0.unsigned_abs().max(self.offset().1.unsigned_abs())
    }

    fn is_in_line(&self) -> bool {
        let (right, up) = self.offset();
        right == 0 || up == 0 || right.abs() == up.abs()
    }

    /// One step of the line to the king, or the whole offset if there is no line.
    fn direction(&self) -> Step {
        let (right, up) = self.offset();
        if self.is_in_line() { (right.signum(), up.signum()) } else { (right, up) }
    }

    /// Whether the piece would threaten the king on an empty board.
    pub fn is_on_own_line(&self) -> bool {
        let Pattern { steps, repeats } = Pattern::of(self.piece);
        steps.contains(&if repeats { self.direction() } else { self.offset() })
    }

    pub fn blockers(&self) -> impl Iterator<Item = Square> {
        self.from.between(self.king()).filter(|&at| self.board.piece_at(at).is_some())
    }

    /// Whether a walk that wraps at the edge meets the king first, and only after wrapping.
    fn arrives_round_the_back(&self, step: Step, wrap: Wrap, reach: u8) -> bool {
        let (mut here, mut has_wrapped) = (self.from, false);
        for _ in 0..reach {
            let plain = Board::SHAPE.step(here, step);
            let Some(next) = plain.or(wrap.step(here, step)) else { return false };
            (here, has_wrapped) = (next, has_wrapped || plain.is_none());
            if self.board.piece_at(here).is_some() {
                break;
            }
        }
        has_wrapped && here == self.king()
    }

    fn lets_by(&self, blocker: Blocker, at: Square) -> bool {
        let Some(there) = self.board.piece_at(at) else { return true };
        match blocker {
            Blocker::Any => true,
            Blocker::Friend => there.color == self.piece.color,
            Blocker::Enemy => there.color != self.piece.color,
            Blocker::NextToPiece => self.from.between(at).next().is_none(),
            Blocker::NextToKing => self.king().between(at).next().is_none(),
            Blocker::Towards(step) => self.direction() == step,
            Blocker::Kind(role) => there.role == role,
            Blocker::KingInCheck => there.role == Role::King && self.board.in_check(there.color),
        }
    }
}
