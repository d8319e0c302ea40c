//! Says how a rule is broken, as narrowly as a few more boards can show.

use super::shrink::extras;
use super::subject::Subject;
use super::wording;
use crate::attack::Pattern;
use crate::board::{Board, Color, Diagram, Piece, Role, Shape, Square, Step};
use crate::check::Position;
use crate::grade::cases::{Layout, Wrap, is_on_edge};
use crate::report::Vocabulary;

const SHAPE: Shape = Shape::CHESS;

/// A wrong answer about one king, on a board that cannot be made smaller.
pub(super) struct Case {
    pub board: Board,
    pub color: Color,
    pub kind: Kind,
    /// The piece whose rule explains it.
    pub culprit: Option<Square>,
}

pub(super) enum Kind {
    Missed,
    Invented,
    /// A check was seen through the piece on this square.
    PassedThrough(Square),
    /// Both kings are in check, and each would be told alone.
    OneOfTwo,
    /// The king has several attackers, and each would be seen alone.
    SeveralChecks,
    Silent,
}

impl Case {
    pub fn piece(&self) -> Option<Piece> {
        self.board.piece_at(self.culprit?)
    }
}

pub(super) fn name(case: &Case, subject: &mut Subject) -> String {
    let Case { board, color, .. } = case;
    let king = board.name_piece(board.king(*color));
    let silence = subject.known(board).map_or("", wording::silence);
    let (Some(from), Some(piece)) = (case.culprit, case.piece()) else {
        return match case.kind {
            Kind::OneOfTwo => {
                "quando i due re sono entrambi sotto scacco, il programma non lo dice di tutti e due"
                    .into()
            }
            Kind::SeveralChecks => "il programma non vede lo scacco quando lo danno più pezzi insieme".into(),
            Kind::Silent => format!("per {king} il programma {silence}"),
            Kind::Missed => format!("{king} è sotto scacco, ma il programma non lo vede"),
            _ => format!("{king} non è sotto scacco, ma il programma dice di sì"),
        };
    };
    let mut inquiry = Inquiry { subject, case, piece, from, king: board.king(*color) };
    let culprit = board.name_piece(from);
    let (habit, instance) = match case.kind {
        Kind::Silent => return format!("con {culprit} il programma {silence}"),
        Kind::Missed => {
            (inquiry.missed(), format!("{culprit} minaccia {king}, ma il programma non lo vede"))
        }
        Kind::PassedThrough(blocker) => (
            inquiry.passed_through(blocker),
            format!(
                "{culprit} non minaccia {king}, perché in mezzo c'è {}",
                board.name_piece(blocker)
            ),
        ),
        _ => (
            inquiry.invented(),
            format!("{culprit} non minaccia {king}, ma il programma dice di sì"),
        ),
    };
    match habit {
        Some(habit) => {
            format!("{} {habit}: {instance}", wording::pieces(piece, inquiry.only_this_colour()))
        }
        None => instance,
    }
}

/// Each finding is the rest of a sentence that starts with the pieces' name.
struct Inquiry<'a, 'b, 'c> {
    subject: &'a mut Subject<'b, 'c>,
    case: &'a Case,
    piece: Piece,
    from: Square,
    king: Square,
}

impl Inquiry<'_, '_, '_> {
    fn missed(&mut self) -> Option<String> {
        if extras(&self.case.board).len() > 1 {
            return Some("non danno scacco in presenza di certi altri pezzi".into());
        }
        let Pattern { steps, repeats } = Pattern::of(self.piece);
        let (step, distance) = self.line();
        if repeats && self.misses(step, 1) && !self.misses(step, 2) {
            return Some("non minacciano la casella accanto".into());
        }
        let lost: Vec<Step> = steps.iter().copied().filter(|&step| self.misses(step, 1)).collect();
        if lost.len() == steps.len() {
            return Some(self.reversed().unwrap_or_else(|| match self.piece.role {
                Role::King => "non minacciano le caselle vicine".into(),
                _ => "non danno mai scacco".into(),
            }));
        }
        if lost.contains(&step) {
            return Some(format!("non minacciano {}", wording::directions(&lost)));
        }
        if let Some(edge) = self.missed_at_an_edge() {
            return Some(edge);
        }
        let reach = (2..=distance).find(|&far| self.misses(step, far))?;
        let opposite = (-step.0, -step.1);
        let way = if self.misses(opposite, reach) {
            String::new()
        } else {
            format!(" {}", wording::direction(step))
        };
        Some(format!("non arrivano a {reach} caselle di distanza{way}"))
    }

    /// Tries one end of a single step on an edge, and the other end clear of all edges.
    fn missed_at_an_edge(&mut self) -> Option<String> {
        let piece = self.piece;
        for (edge, is_on) in wording::EDGES {
            for (onto, words) in [(true, "le caselle della"), (false, "dalla")] {
                if !is_on(if onto { self.king } else { self.from }) {
                    continue;
                }
                let fits = |from, king| {
                    let (outer, inner) = if onto { (king, from) } else { (from, king) };
                    wording::EDGES.iter().filter(|(_, is_on)| is_on(outer)).count() == 1
                        && is_on(outer)
                        && !is_on_edge(inner)
                };
                let tried = Pattern::of(piece).steps.iter().filter_map(|&step| {
                    let build =
                        |layout: Layout| Some(layout.with_aimed(piece, step, 1)?.checking());
                    Some((step, self.errs_on(build, fits)?))
                });
                let (lost, seen): (Vec<_>, Vec<_>) = tried.partition(|&(_, errs)| errs);
                let lost: Vec<_> = lost.into_iter().map(|(step, _)| step).collect();
                if !lost.is_empty() {
                    let ways = if seen.is_empty() {
                        String::new()
                    } else {
                        format!(" {}", wording::directions(&lost))
                    };
                    return Some(format!("non minacciano {words} {edge}{ways}"));
                }
            }
        }
        None
    }

    fn invented(&mut self) -> Option<String> {
        if self.piece.color == self.case.color {
            return Some("danno scacco al proprio re".into());
        }
        let pawn_forward = Pattern::of(self.piece).steps[0].1;
        let habit = match (self.piece.role, self.from.offset_to(self.king)) {
            (Role::Pawn, (-1 | 1, up)) if up == -pawn_forward => {
                return self.reversed().or(Some("minacciano anche all'indietro".into()));
            }
            (Role::Pawn, (0, -2..=2)) => "minacciano anche lungo la colonna",
            (Role::Rook, (right, up))
                if right.abs() == up.abs() && self.also_threatens([(1, 1), (1, -1)]) =>
            {
                "minacciano anche in diagonale"
            }
            (Role::Bishop, (0, _) | (_, 0)) if self.also_threatens([(1, 0), (0, 1)]) => {
                "minacciano anche in linea retta"
            }
            _ if self.wraps() => WRAPS,
            _ => "minacciano caselle che non possono raggiungere",
        };
        Some(habit.into())
    }

    fn passed_through(&mut self, blocker: Square) -> Option<String> {
        let (piece, (step, _)) = (self.piece, self.line());
        // A piece behind the king stops a line that comes round the back of the board.
        let mut passes_along = |step: Step, blocker: Piece| {
            let build = |layout: Layout| {
                let layout = layout.with_aimed(Role::Knight.of(!piece.color), step, -1)?;
                layout.with_aimed(blocker, step, 2)?.with_aimed(piece, step, 5)
            };
            self.errs_on(build, |_, _| true)
        };
        let knight = Role::Knight.of(!piece.color);
        let is_one_way = passes_along(step, knight) == Some(true)
            && passes_along((-step.0, -step.1), knight) == Some(false);
        let mut passes = |blocker| passes_along(step, blocker);
        let mut kinds = |color: Color| {
            let tried =
                Role::ALL.into_iter().filter_map(|role| Some((role, passes(role.of(color))?)));
            let tried: Vec<_> =
                tried.filter(|&(role, passes)| passes || role != Role::King).collect();
            (tried.iter().all(|&(_, passes)| passes), tried.iter().any(|&(_, passes)| passes))
        };
        let what = match (kinds(piece.color), kinds(!piece.color)) {
            ((true, _), (true, _)) => "gli altri pezzi".to_owned(),
            ((true, _), _) => "i pezzi del proprio colore".to_owned(),
            (_, (true, _)) => "i pezzi avversari".to_owned(),
            ((_, true), _) | (_, (_, true)) => {
                wording::pieces(self.case.board.piece_at(blocker)?, false)
            }
            _ if self.wraps() => return Some(WRAPS.into()),
            _ => return Some("in certi casi non si fermano al primo pezzo".into()),
        };
        let way = if is_one_way { format!(" {}", wording::direction(step)) } else { String::new() };
        Some(format!("passano attraverso {what}{way}"))
    }

    /// For pawns that miss ahead and threaten behind.
    fn reversed(&mut self) -> Option<String> {
        let (piece, (right, up)) = (self.piece, Pattern::of(self.piece).steps[0]);
        let is_reversed = piece.role == Role::Pawn
            && self.misses((right, up), 1)
            && self.errs_on(|layout| layout.with_aimed(piece, (right, -up), 1), |_, _| true)?;
        let way = if self.only_this_colour() {
            wording::direction((0, -up))
        } else {
            "all'indietro".into()
        };
        is_reversed.then(|| format!("minacciano {way}"))
    }

    fn wraps(&self) -> bool {
        let Pattern { steps, repeats } = Pattern::of(self.piece);
        let reach = if repeats { 7 } else { 1 };
        let mut moves =
            steps.iter().flat_map(|&(right, up)| (1..=reach).map(move |n| (n * right, n * up)));
        let lands = |step: Step| {
            let round = |start: u8, step: i8| (start as i8 + step).rem_euclid(8) as u8;
            let on_a_torus =
                Square::new(round(self.from.file, step.0), round(self.from.rank, step.1));
            SHAPE.step(self.from, step).is_none()
                && (on_a_torus == self.king
                    || Wrap::NextRow.step(self.from, step) == Some(self.king))
        };
        moves.any(lands)
    }

    /// Whether the same board with the colours changed over is answered rightly.
    fn only_this_colour(&mut self) -> bool {
        let mut mirror = Diagram::empty(SHAPE);
        for (square, letter) in self.case.board.diagram().pieces() {
            // Only pawns care which way is up.
            let rank = if self.piece.role == Role::Pawn { 7 - square.rank } else { square.rank };
            mirror.set(Square { rank, ..square }, Some((!Color::of_letter(letter)).letter(letter)));
        }
        Board::new(&mirror).is_ok_and(|mirror| !self.subject.errs(&mirror, !self.case.color))
    }

    /// The step from the culprit to the king, and how many times it is taken.
    fn line(&self) -> (Step, i8) {
        let (right, up) = self.from.offset_to(self.king);
        let distance = 1 + self.from.between(self.king).count() as i8;
        ((right / distance, up / distance), distance)
    }

    fn also_threatens(&mut self, steps: [Step; 2]) -> bool {
        let piece = self.piece;
        steps.into_iter().all(|step| {
            self.errs_on(|layout| layout.with_aimed(piece, step, 1), |_, _| true) == Some(true)
        })
    }

    fn misses(&mut self, step: Step, distance: i8) -> bool {
        let piece = self.piece;
        let build = |layout: Layout| Some(layout.with_aimed(piece, step, distance)?.checking());
        self.errs_on(build, |_, _| true) == Some(true)
    }

    /// Tries a layout, as far from the edges as `fits` allows; `None` if it cannot be set up.
    fn errs_on(
        &mut self,
        build: impl Fn(Layout) -> Option<Layout>,
        fits: impl Fn(Square, Square) -> bool,
    ) -> Option<bool> {
        let color = !self.piece.color;
        let layouts = SHAPE.squares().filter_map(|king| build(Layout::new(color, king)));
        let edges = |layout: &Layout| {
            u8::from(is_on_edge(layout.king())) + u8::from(is_on_edge(layout.last()))
        };
        let layout =
            layouts.filter(|layout| fits(layout.last(), layout.king())).min_by_key(edges)?;
        Some(self.subject.errs(&layout.alone()?, color))
    }
}

const WRAPS: &str = "escono da un bordo della scacchiera e rientrano dall'altro";
