//! What the boards cover. Each probe is one situation, with every place where it can stand.
//!
//! Real faults are partial, so every piece is tried in each colour and direction. A check is the
//! only one on its king, or another would hide it; near misses can share a king.

use super::Layout;
use crate::attack::Pattern;
use crate::board::{Color, Piece, Role, Shape, Square, Step};

const SHAPE: Shape = Shape::CHESS;

type Probe = Vec<Layout>;

pub(super) fn all() -> Vec<Probe> {
    let mut probes = Vec::new();
    for piece in Piece::all() {
        // A probe of one king is a probe of the other too.
        if piece == Role::King.of(Color::Black) {
            continue;
        }
        let mut of_piece = Probes { piece, pattern: Pattern::of(piece), found: &mut probes };
        of_piece.checks();
        of_piece.checks_among_others();
        of_piece.blocked_lines();
        of_piece.near_misses();
        of_piece.wraps();
        match piece.role {
            Role::Rook => of_piece.several_checks(),
            Role::Pawn => of_piece.opening_steps(),
            _ => {}
        }
    }
    probes
}

struct Probes<'a> {
    piece: Piece,
    pattern: Pattern,
    found: &'a mut Vec<Probe>,
}

impl Probes<'_> {
    /// Adds the probe that `build` makes around the enemy king, wherever that works.
    fn add(&mut self, build: impl Fn(Layout) -> Option<Layout>) {
        let kings = SHAPE.squares().map(|king| Layout::new(!self.piece.color, king));
        let works = |layout: &Layout| super::Setup::default().add(layout);
        let layouts: Probe = kings.filter_map(build).filter(works).collect();
        // Some combinations cannot exist: no queen can shield a king from her own side's rook.
        if !layouts.is_empty() {
            self.found.push(layouts);
        }
    }

    fn add_check(&mut self, step: Step, distance: i8, fits: impl Fn(Square, Square) -> bool) {
        let piece = self.piece;
        self.add(|layout| {
            let layout = layout.with_aimed(piece, step, distance)?.checking();
            fits(layout.last(), layout.king()).then_some(layout)
        });
    }

    /// Each direction, at its nearest and farthest, from and onto the edges that it runs between.
    fn checks(&mut self) {
        for &step in self.pattern.steps {
            let (right, up) = step;
            if self.pattern.repeats {
                self.add_check(step, 7, |_, _| true);
                // A straight step runs along the edge on its left.
                let is_straight = right == 0 || up == 0;
                self.add_check(step, 1, |_, king| !is_straight || is_against(king, (-up, right)));
            } else {
                self.add_check(step, 1, |_, king| is_against(king, step));
                self.add_check(step, 1, |from, _| is_against(from, (-right, -up)));
            }
            if self.piece.role == Role::Pawn {
                self.add_check(step, 1, |from, king| !is_on_edge(from) && !is_on_edge(king));
            }
        }
    }

    /// A check that other pieces must not hide: idle twins, and a king hemmed in by its own men.
    fn checks_among_others(&mut self) {
        let (piece, Pattern { steps, repeats }) = (self.piece, self.pattern);
        if piece.role == Role::King {
            return;
        }
        self.add(|layout| {
            let layout =
                layout.with_aimed(piece, steps[0], if repeats { 3 } else { 1 })?.checking();
            let mut corners = [(0, 7), (1, 7), (6, 0), (7, 0)].into_iter();
            corners.try_fold(layout, |layout, (file, rank)| {
                layout.with(piece, Square::new(file, rank))
            })
        });
        let ends = [steps[1], (-steps[1].0, -steps[1].1)];
        for &step in &ends[..if repeats { 2 } else { 1 }] {
            self.add(|layout| {
                let layout =
                    layout.with_aimed(piece, step, if repeats { 2 } else { 1 })?.checking();
                let mut around = Pattern::of(Role::King.of(piece.color)).steps.iter();
                around.try_fold(layout, |layout, &side| match side == step {
                    true => Some(layout),
                    false => layout.with_aimed(Role::Pawn.of(!piece.color), side, 1),
                })
            });
        }
    }

    /// Two, three and five checks at once, for solutions that count them or toggle a flag.
    fn several_checks(&mut self) {
        let color = self.piece.color;
        let forward = Pattern::of(Role::Pawn.of(color)).steps[0].1;
        let checks = [
            (Role::Rook, (1, 0), 2),
            (Role::Knight, (1, 2), 1),
            (Role::Bishop, (1, -forward), 2),
            (Role::Queen, (0, 1), 2),
            (Role::Pawn, (-1, forward), 1),
        ];
        for number in [2, 3, 5] {
            self.add(|layout| {
                checks[..number].iter().try_fold(layout, |layout, &(role, step, distance)| {
                    Some(layout.with_aimed(role.of(color), step, distance)?.checking())
                })
            });
        }
    }

    /// A pawn on its starting rank may move two squares, but threatens no farther for that.
    fn opening_steps(&mut self) {
        let (piece, forward) = (self.piece, self.pattern.steps[0].1);
        for (right, up) in [(0, 1), (0, 2), (-1, 2), (1, 2), (-2, 2), (2, 2)] {
            self.add(|layout| {
                let layout = layout.with_aimed(piece, (right, up * forward), 1)?;
                (layout.last().rank == if forward > 0 { 1 } else { 6 }).then_some(layout)
            });
        }
    }

    /// Each direction with a blocker of each colour, and each kind of line with each kind of
    /// blocker, next to the king, next to the slider or next to both.
    fn blocked_lines(&mut self) {
        let (piece, slides) = (self.piece, self.pattern.repeats);
        for is_straight in [true, false].into_iter().filter(|_| slides) {
            let steps =
                self.pattern.steps.iter().filter(|step| (step.0 * step.1 == 0) == is_straight);
            let steps: Vec<Step> = steps.copied().collect();
            for color in Color::ALL.into_iter().filter(|_| !steps.is_empty()) {
                let idle_slider = if is_straight { Role::Bishop } else { Role::Rook };
                let roles = match color == piece.color {
                    true => vec![Role::Knight, Role::Pawn, idle_slider, Role::King],
                    false => vec![Role::Knight, Role::Pawn, Role::Rook, Role::Bishop, Role::Queen],
                };
                for (number, role) in roles.into_iter().enumerate() {
                    let step = steps[(number + piece.role as usize) % 4];
                    let (blocker_at, slider_at) = match (color == piece.color, role) {
                        (true, Role::King | Role::Pawn) => (2, 3),
                        (true, _) => (1, 3),
                        (false, Role::Queen) => (2, 4),
                        (false, _) => (1, 2),
                    };
                    self.add(|layout| {
                        layout
                            .with_aimed(role.of(color), step, blocker_at)?
                            .with_aimed(piece, step, slider_at)
                    });
                }
            }
        }
    }

    /// The piece where another kind of piece would give check, and where it would as a friend.
    fn near_misses(&mut self) {
        let (piece, own_step) = (self.piece, self.pattern.steps[0]);
        let around = Pattern::of(Role::King.of(piece.color)).steps;
        let jumps = Pattern::of(Role::Knight.of(piece.color)).steps;
        let forward = own_step.1;
        let steps: Vec<Step> = match piece.role {
            Role::King => {
                around.iter().map(|&(x, y)| (2 * x, 2 * y)).chain([(1, 2), (2, -1)]).collect()
            }
            Role::Queen => jumps.iter().step_by(2).copied().chain([(3, 2), (1, -3)]).collect(),
            Role::Rook | Role::Bishop => around.iter().copied().chain([(1, 2), (-2, -1)]).collect(),
            Role::Knight => {
                vec![(1, 1), (0, -1), (2, 0), (-2, 2), (2, -2), (0, 3), (-3, 0), (3, 1), (2, 4)]
            }
            Role::Pawn => {
                let others =
                    [(2, 2), (-2, 2), (0, 2), (2, 1), (-1, 2)].map(|(x, y)| (x, y * forward));
                around.iter().copied().chain(others).collect()
            }
        };
        for step in steps {
            self.add(|layout| layout.with_aimed(piece, step, 1));
        }
        if piece.role != Role::King {
            let friend = piece.role.of(!piece.color);
            self.add(|layout| layout.with_aimed(friend, own_step, 1));
            if piece.role == Role::Pawn {
                self.add(|layout| layout.with_aimed(friend, (own_step.0, -forward), 1));
            }
        }
    }

    /// A step off the board that lands on the king if an index wraps round.
    fn wraps(&mut self) {
        let piece = self.piece;
        for &step in self.pattern.steps {
            for wrap in Wrap::ALL {
                self.add(|layout| {
                    let king = layout.king();
                    let from = wrap.step(king, (-step.0, -step.1))?;
                    let layout = layout.with(piece, from)?;
                    // Round the back, a slider meets a king that it also faces directly.
                    match from.between(king).nth(3).filter(|_| Pattern::of(piece).repeats) {
                        Some(midway) => layout.with(Role::Knight.of(!piece.color), midway),
                        None => Some(layout),
                    }
                });
            }
        }
    }
}

/// How a step that leaves the board comes back on it.
#[derive(Clone, Copy)]
pub(in crate::grade) enum Wrap {
    /// On the other side, as a negative index does in Python.
    Files,
    Ranks,
    /// On the other side of the next row, as in an array of 64 or in C's `board[8][8]`.
    NextRow,
}

impl Wrap {
    pub const ALL: [Self; 3] = [Self::Files, Self::Ranks, Self::NextRow];

    /// Where the step lands, if it wraps in this way and in no other.
    pub fn step(self, from: Square, (right, up): Step) -> Option<Square> {
        let laps = |start: u8, step: i8| (start as i8 + step).div_euclid(8);
        let (across, along) = (laps(from.file, right), laps(from.rank, up));
        match self {
            Self::Files if across != 0 => SHAPE.step(from, (right - 8 * across, up)),
            Self::Ranks if along != 0 => SHAPE.step(from, (right, up - 8 * along)),
            Self::NextRow if across != 0 => SHAPE.step(from, (right - 8 * across, up - across)),
            _ => None,
        }
    }
}

/// Whether a square touches every edge that a step heads for.
fn is_against(square: Square, (right, up): Step) -> bool {
    let is_last = |step: Step| step == (0, 0) || SHAPE.step(square, step).is_none();
    is_last((right.signum(), 0)) && is_last((0, up.signum()))
}

pub(in crate::grade) fn is_on_edge(square: Square) -> bool {
    square.file.is_multiple_of(7) || square.rank.is_multiple_of(7)
}
