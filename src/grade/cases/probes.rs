//! What the fixed boards cover. A probe is one situation around one king.
//!
//! Real faults are partial, so every piece is tried in each colour and direction. Most probes have
//! a single piece, so that a wrong answer names it.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use rand_chacha::ChaCha8Rng as Random;

use super::{Layout, Topic, Wrap};
use crate::attack::Pattern;
use crate::board::{Board, Color, Piece, Role, Shape, Square, Step};
use crate::check::Position;

const SHAPE: Shape = Shape::CHESS;
const SLIDERS: [Role; 3] = [Role::Queen, Role::Rook, Role::Bishop];
/// A side's pieces, without its king.
const ARMY: [Role; 15] = {
    use Role::*;
    [
        Queen, Rook, Rook, Bishop, Bishop, Knight, Knight, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn,
        Pawn, Pawn,
    ]
};
/// A situation that so many random tries cannot place is taken not to exist.
const TRIES: usize = 400;

pub(super) struct Probe {
    pub topic: Topic,
    pub layout: Layout,
    pub is_check: bool,
    pub has_both_kings: bool,
}

pub(super) fn all(random: &mut Random) -> Vec<Probe> {
    let mut found = Vec::new();
    for piece in Piece::all() {
        let mut probes = Probes { piece, pattern: Pattern::of(piece), random, found: &mut found };
        // Both kings are judged on every board, so one king's probes serve for the other's.
        if piece != Role::King.of(Color::Black) {
            probes.checks();
            probes.near_misses();
            probes.wraps();
        }
        if piece.role == Role::King {
            probes.several_checks();
        } else {
            probes.own_king();
            probes.both_kings();
        }
        probes.company();
        if probes.pattern.repeats {
            probes.blocked_lines();
        }
    }
    found
}

/// Boards in mid-field that any working program gets right. Each check has a twin that is none, so
/// that a program's words for check cannot be confused with its echo of the board.
pub(super) fn plain() -> Vec<Board> {
    // The kings wander, or a program that prints their squares would seem to mean something by them.
    let king = |color: Color, turn: u8| match color {
        Color::White => Layout::new(color, Square::new(2 + turn % 2, 2 + turn / 2 % 2)),
        Color::Black => Layout::new(color, Square::new(5 - turn / 2 % 2, 5 - turn % 2)),
    };
    let checking = |piece: Piece, turn| {
        let Pattern { steps, repeats } = Pattern::of(piece);
        let step = steps[if piece.color == Color::White { steps.len() - 1 } else { 0 }];
        king(!piece.color, turn).with_aimed(piece, step, if repeats { 2 } else { 1 })
    };
    let missing = |piece: Piece, turn| {
        let step = if piece.color == Color::White { (-1, 3) } else { (1, -3) };
        king(!piece.color, turn).with_aimed(piece, step, 1)
    };
    let touching = |step, turn| {
        king(Color::White, turn).with_aimed(Role::King.of(Color::Black), step, 1)?.board()
    };
    let pieces = || {
        Color::ALL
            .into_iter()
            .flat_map(|color| Role::ALL[1..].iter().map(move |role| role.of(color)))
    };

    let mut boards = vec![king(Color::White, 0).alone(), touching((1, 0), 0)];
    boards.extend(pieces().zip(0..).map(|(piece, turn)| checking(piece, turn)?.alone()));
    boards.extend(pieces().zip(0..).map(|(piece, turn)| missing(piece, turn)?.alone()));
    for role in [Role::Rook, Role::Knight, Role::Bishop] {
        let both = |turn: u8| {
            checking(role.of(Color::White), turn)?
                .beside(&checking(role.of(Color::Black), turn / 4)?)
        };
        boards.push((0..16).find_map(both));
    }
    boards.extend([king(Color::Black, 1).alone(), touching((1, 1), 3)]);
    boards.into_iter().flatten().collect()
}

/// Boards with from six to thirty-two pieces, scattered, and at most one check on each king.
pub(super) fn crowds(random: &mut Random, number: usize) -> Vec<Board> {
    let stock: Vec<_> =
        ARMY.iter().flat_map(|role| Color::ALL.map(|color| role.of(color))).collect();
    let mut crowd = |size: usize| loop {
        let mut pieces: Vec<_> = stock.sample(random, size).copied().collect();
        pieces.push(Role::King.of(Color::Black));
        let start = Layout::new(Color::White, any_square(random));
        let layout = pieces.into_iter().try_fold(start, |layout, piece| {
            (0..TRIES).find_map(|_| layout.clone().with(piece, any_square(random)))
        });
        if let Some(board) = layout.and_then(|layout| layout.board())
            && Color::ALL.iter().all(|&color| board.attackers(color).count() <= 1)
        {
            return board;
        }
    };
    (0..number).map(|index| crowd(4 + index * 26 / (number - 1))).collect()
}

fn any_square(random: &mut Random) -> Square {
    Square::new(random.random_range(0..8), random.random_range(0..8))
}

fn comes_before(one: Square, other: Square) -> bool {
    (7 - one.rank, one.file) < (7 - other.rank, other.file)
}

/// Adds a piece on a square that `fits`, where it neither gives a check nor stops one.
fn with_bystander(
    layout: Layout,
    piece: Piece,
    random: &mut Random,
    fits: impl Fn(Square) -> bool,
) -> Option<Layout> {
    let squares = (0..40).map(|_| any_square(random)).filter(|&square| fits(square));
    let mut larger = squares.filter_map(|square| layout.clone().with(piece, square));
    larger.find(|larger| larger.attackers() == layout.attackers())
}

/// Adds a piece that gives check from some direction and distance.
fn with_check(layout: Layout, piece: Piece, random: &mut Random) -> Option<Layout> {
    let Pattern { steps, repeats } = Pattern::of(piece);
    let distance = if repeats { random.random_range(1..5) } else { 1 };
    layout.with_aimed(piece, *steps.choose(random)?, distance)
}

struct Probes<'a> {
    piece: Piece,
    pattern: Pattern,
    random: &'a mut Random,
    found: &'a mut Vec<Probe>,
}

impl Probes<'_> {
    /// Adds what `build` makes around the enemy king, on the first square where it has exactly so
    /// many checks. Says whether there was one.
    fn add(
        &mut self,
        topic: Topic,
        checks: usize,
        build: impl Fn(Layout, &mut Random) -> Option<Layout>,
    ) -> bool {
        let mut layouts = (0..TRIES).filter_map(|_| {
            build(Layout::new(!self.piece.color, any_square(self.random)), self.random)
        });
        let found = layouts.find(|one| one.attackers().len() == checks && one.alone().is_some());
        found.map(|layout| self.keep(topic, layout)).is_some()
    }

    fn keep(&mut self, topic: Topic, layout: Layout) {
        let (is_check, has_both_kings) = (!layout.attackers().is_empty(), layout.board().is_some());
        self.found.push(Probe { topic, layout, is_check, has_both_kings });
    }

    /// Few checks that between them have each direction at each distance, from and onto each edge
    /// and clear of all edges; and the piece and the king on each file, rank and corner.
    fn checks(&mut self) {
        let mut all = Vec::new();
        for (king, &step) in
            SHAPE.squares().flat_map(|king| self.pattern.steps.iter().map(move |step| (king, step)))
        {
            for distance in 1..if self.pattern.repeats { 8 } else { 2 } {
                let layout =
                    Layout::new(!self.piece.color, king).with_aimed(self.piece, step, distance);
                all.extend(layout.map(|layout| (features(&layout, step, distance), layout)));
            }
        }
        all.shuffle(self.random);
        let mut covered = FxHashSet::default();
        for least_new in (1..6).rev() {
            for (features, layout) in &all {
                if features.iter().filter(|&one| !covered.contains(one)).count() >= least_new {
                    covered.extend(features.iter().copied());
                    self.keep(Topic::Check(self.piece.role), layout.clone());
                }
            }
        }
    }

    /// Every square within two steps from which the piece gives no check, and some farther ones.
    fn near_misses(&mut self) {
        let (piece, topic) = (self.piece, Topic::NearMiss(self.piece.role));
        let mut offsets: Vec<Step> = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))).collect();
        for (long, short) in [(3, 0), (3, 1), (3, 2), (3, 3), (4, 2), (6, 1)] {
            let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
            let mut turns: Vec<_> =
                signs.flat_map(|(x, y)| [(long * x, short * y), (short * x, long * y)]).collect();
            turns.sort_unstable();
            turns.dedup();
            // A slip in a table of jumps lands on just one square.
            let wanted = if piece.role == Role::Knight && short < 2 && long == 3 { 8 } else { 2 };
            offsets.extend(turns.sample(self.random, wanted));
        }
        for offset in offsets {
            let centre = Layout::new(!piece.color, Square::new(3, 3)).with_aimed(piece, offset, 1);
            if offset != (0, 0) && centre.is_none_or(|layout| layout.attackers().is_empty()) {
                self.add(topic, 0, |layout, _| layout.with_aimed(piece, offset, 1));
            }
        }
        // A pawn on its starting rank may move two squares, but threatens no farther for that.
        if piece.role == Role::Pawn {
            let forward = self.pattern.steps[0].1;
            for (right, up) in [(0, 1), (0, 2), (-1, 2), (1, 2), (-2, 2), (2, 2)] {
                self.add(topic, 0, |layout, _| {
                    let layout = layout.with_aimed(piece, (right, up * forward), 1)?;
                    (layout.last().rank == if forward > 0 { 1 } else { 6 }).then_some(layout)
                });
            }
        }
    }

    /// The piece's namesake of the king's own colour, where either would give check.
    fn own_king(&mut self) {
        let friend = self.piece.role.of(!self.piece.color);
        let mut steps = [self.pattern.steps, Pattern::of(friend).steps].concat();
        steps.sort_unstable();
        steps.dedup();
        let reach = if self.pattern.repeats { 3 } else { 1 };
        for (step, distance) in steps.into_iter().zip((1..=reach).cycle()) {
            self.add(Topic::OwnKing(friend.role), 0, |layout, _| {
                layout.with_aimed(friend, step, distance)
            });
        }
    }

    /// A step off the board that lands on the king if an index wraps round.
    fn wraps(&mut self) {
        let (piece, slides) = (self.piece, self.pattern.repeats);
        for (&step, wrap) in
            self.pattern.steps.iter().flat_map(|step| Wrap::ALL.map(|wrap| (step, wrap)))
        {
            self.add(Topic::Wrap(piece.role), 0, |layout, _| {
                let king = layout.king();
                let from = wrap.step(king, (-step.0, -step.1))?;
                let layout = layout.with(piece, from)?;
                // Round the back, a slider meets a king that it also faces directly.
                match from.between(king).nth(3) {
                    Some(midway) if slides => layout.with(Role::Knight.of(!piece.color), midway),
                    _ => Some(layout),
                }
            });
        }
    }

    /// Each direction with a blocker next to the king, to the slider, to both and to neither. The
    /// blockers take turns, so that every kind of either colour is met.
    fn blocked_lines(&mut self) {
        use Role::*;
        let (piece, topic) = (self.piece, Topic::Blocked(self.piece.role));
        let (own, enemy) = (piece.color, !piece.color);
        let kinds = [
            Knight.of(own),
            Pawn.of(enemy),
            Rook.of(own),
            Queen.of(enemy),
            Pawn.of(own),
            Bishop.of(enemy),
            Bishop.of(own),
            Knight.of(enemy),
            Rook.of(enemy),
        ];
        let mut kinds = kinds.into_iter().cycle();
        let blocked = |layout: Layout, blocker, step, (near, far): (i8, i8)| {
            layout.with_aimed(blocker, step, near)?.with_aimed(piece, step, far)
        };
        for &step in self.pattern.steps {
            for distances in [(1, 2), (1, 4), (2, 3), (2, 5)] {
                let mut tries = kinds.by_ref().take(9);
                tries.any(|kind| {
                    self.add(topic, 0, |layout, _| {
                        let layout = blocked(layout, kind, step, distances)?;
                        // A piece behind the king tells passing through from going round the back.
                        if distances == (1, 2) {
                            layout.with_aimed(Knight.of(enemy), step, -1)
                        } else {
                            Some(layout)
                        }
                    })
                });
            }
        }
        let steps = self.pattern.steps;
        for checks_on_blocker in [0, 0, 1, 1] {
            // The slider's own king is in the way, and may itself be in check.
            self.add(topic, 0, |layout, random| {
                let layout = blocked(layout, King.of(own), *steps.choose(random)?, (2, 4))?;
                let checker = [Rook, Knight, Bishop].choose(random)?.of(enemy);
                let layout = with_bystander(layout, checker, random, |_| true)?;
                (layout.board()?.attackers(own).count() == checks_on_blocker).then_some(layout)
            });
        }
        self.add(topic, 0, |layout, random| {
            let step = *steps.choose(random)?;
            blocked(layout.with_aimed(Knight.of(own), step, 1)?, Pawn.of(enemy), step, (2, 3))
        });
    }

    /// A check that other pieces must not hide, whether they come before or after it in the file.
    fn company(&mut self) {
        let (piece, topic) = (self.piece, Topic::Company(self.piece.role));
        for is_before in [true, false] {
            let beside =
                |attacker: Square| move |square| comes_before(square, attacker) == is_before;
            let other = if piece.role == Role::Knight { Role::Pawn } else { Role::Knight };
            let alone = [vec![other], vec![piece.role], vec![Role::Rook, Role::Bishop]];
            let mut rest = ARMY.to_vec();
            rest.remove(ARMY.iter().position(|&role| role == piece.role).unwrap_or(0));
            for roles in alone.into_iter().chain([rest]) {
                self.add(topic, 1, |layout, random| {
                    let layout = with_check(layout, piece, random)?;
                    let fits = beside(layout.last());
                    roles.iter().try_fold(layout, |layout, role| {
                        with_bystander(layout, role.of(piece.color), random, fits)
                    })
                });
            }
            for slider in SLIDERS.map(|role| role.of(piece.color)) {
                self.add(topic, 1, |layout, random| {
                    let layout = with_check(layout, piece, random)?;
                    let (fits, step) =
                        (beside(layout.last()), *Pattern::of(slider).steps.choose(random)?);
                    let layout = layout.with_aimed(Role::Pawn.of(!piece.color), step, 1)?;
                    layout.with_aimed(slider, step, 2).filter(|layout| fits(layout.last()))
                });
            }
        }
        // A king hemmed in by its own pieces, on every side but the attacker's.
        let around = Pattern::of(Role::King.of(piece.color)).steps;
        for _ in 0..2 {
            self.add(topic, 1, |layout, random| {
                around.iter().try_fold(with_check(layout, piece, random)?, |layout, &side| {
                    let hemmed = layout.clone().with_aimed(Role::Pawn.of(!piece.color), side, 1);
                    let is_on_board = SHAPE.step(layout.king(), (-side.0, -side.1)).is_some();
                    is_on_board
                        .then(|| hemmed.filter(|one| one.attackers().len() == 1).unwrap_or(layout))
                })
            });
        }
        // An enemy behind the attacker, and one behind the king.
        for behind in [3, -2] {
            let steps = self.pattern.steps;
            self.add(topic, 1, |layout, random| {
                let (step, reach) = (*steps.choose(random)?, if behind > 0 { 1 } else { 2 });
                let layout = layout.with_aimed(
                    piece,
                    step,
                    if SLIDERS.contains(&piece.role) { reach } else { 1 },
                )?;
                layout.with_aimed(Role::Knight.of(piece.color), step, behind)
            });
        }
    }

    /// Half of a board on which both kings are in check.
    fn both_kings(&mut self) {
        let piece = self.piece;
        for _ in 0..2 {
            self.add(Topic::BothKings, 1, |layout, random| with_check(layout, piece, random));
        }
    }

    /// For programs that count checks, or toggle a flag.
    fn several_checks(&mut self) {
        use Role::*;
        let color = self.piece.color;
        let teams: [&[Role]; 6] = [
            &[Rook, Knight],
            &[Queen, Bishop],
            &[Rook, Rook],
            &[Pawn, Pawn],
            &[Knight, Knight, Bishop],
            &[Queen, Rook, Bishop, Knight, Pawn],
        ];
        for team in teams {
            self.add(Topic::SeveralChecks, team.len(), |layout, random| {
                team.iter()
                    .try_fold(layout, |layout, role| with_check(layout, role.of(color), random))
            });
        }
    }
}

/// What is special about a check, each thing as a name and some numbers.
fn features(layout: &Layout, step: Step, distance: i8) -> Vec<(&'static str, usize, Step, u8)> {
    let mut features = vec![("distance", 0, step, distance as u8)];
    let mut is_inland = true;
    for (who, Square { file, rank }) in [layout.king(), layout.last()].into_iter().enumerate() {
        features.extend([("file", who, (0, 0), file), ("rank", who, (0, 0), rank)]);
        let edges = [("side", file), ("end", rank)].into_iter().filter(|(_, line)| line % 7 == 0);
        let edges: Vec<_> = edges.map(|(name, line)| (name, who, step, line)).collect();
        features.extend((edges.len() == 2).then_some(("corner", who, (0, 0), 8 * rank + file)));
        is_inland &= edges.is_empty();
        features.extend(edges);
    }
    features.extend(is_inland.then_some(("inland", 0, step, 0)));
    features
}
