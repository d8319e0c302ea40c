//! The test files. A seed varies the boards, never what they cover.

mod malformed;
mod probes;
mod setup;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;

pub(super) use self::probes::{Wrap, is_on_edge};
pub(super) use self::setup::Layout;
use self::setup::Setup;
use crate::board::{Board, Color, Diagram, Piece, Role, Shape, Square};
use crate::check::Position;

/// A right solution is run once for each file, and once for the file that is missing.
const MOST_RUNS: usize = 150;
const CROWDED_BOARDS: usize = 8;

/// Everything that a solution is tried on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    /// The well-formed boards.
    pub boards: Vec<Board>,
    /// The files that must be refused.
    pub malformed: Vec<Malformed>,
}

/// A file that is not a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// A name for it, fit for a file.
    pub name: &'static str,
    /// What it is, in Italian.
    pub description: &'static str,
    /// Its content.
    pub text: String,
}

impl Suite {
    /// The suite of a seed, the same on every machine.
    pub fn new(seed: u64) -> Self {
        let random = &mut Random::seed_from_u64(seed);
        let malformed = malformed::files(&crowded(random, 10), random);
        loop {
            let Some(mut boards) = pack(random) else { continue };
            boards.extend((0..CROWDED_BOARDS).map(|number| crowded(random, 16 + 2 * number)));
            boards.shuffle(random);
            if boards.len() + malformed.len() < MOST_RUNS {
                return Self { boards, malformed };
            }
        }
    }
}

/// Puts every probe on the first board that has room for it, the least flexible probes first.
fn pack(random: &mut Random) -> Option<Vec<Board>> {
    let mut probes = probes::all();
    probes.shuffle(random);
    probes.sort_by_key(|layouts| layouts.len() > 2);
    let mut setups: Vec<Setup> = Vec::new();
    for layouts in &mut probes {
        layouts.shuffle(random);
        let take = |setup: &mut Setup| layouts.iter().any(|layout| setup.add(layout));
        if !setups.iter_mut().any(take) {
            let mut setup = Setup::default();
            take(&mut setup).then(|| setups.push(setup))?;
        }
    }
    let mut squares: Vec<_> = Shape::CHESS.squares().collect();
    squares.shuffle(random);
    setups.into_iter().map(|setup| setup.complete(&squares)).collect()
}

/// Part of two ordinary armies, scattered, with at most one check on each king.
fn crowded(random: &mut Random, pieces: usize) -> Board {
    use Role::*;
    let army = [Queen, Rook, Rook, Bishop, Bishop, Knight, Knight].into_iter().chain([Pawn; 8]);
    let stock: Vec<Piece> = army.flat_map(|role| Color::ALL.map(|color| role.of(color))).collect();
    loop {
        let mut diagram = Diagram::empty(Shape::CHESS);
        let kings = Color::ALL.map(|color| King.of(color));
        for piece in stock.sample(random, pieces).collect::<Vec<_>>().into_iter().chain(&kings) {
            let ranks = if piece.role == Pawn { 1..7 } else { 0..8 };
            let square = Square::new(random.random_range(0..8), random.random_range(ranks));
            diagram.set(square, Some(piece.letter()));
        }
        if let Ok(board) = Board::new(&diagram)
            && Color::ALL.iter().all(|&color| board.attackers(color).count() <= 1)
        {
            return board;
        }
    }
}
