//! Seeded chess positions: half from random games, half scattered pieces.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;

/// That many FEN records, no two with the same placement, in random order.
pub fn fens(count: usize) -> Vec<String> {
    let random = &mut Random::seed_from_u64(2027);
    let (mut seen, mut fens) = (BTreeSet::new(), Vec::new());
    let mut game = cozy_chess::Board::default();
    while fens.len() < count {
        let fen = if fens.len() % 2 == 0 { play(random, &mut game) } else { scatter(random) };
        if seen.insert(diagram(&fen)) {
            fens.push(fen);
        }
    }
    fens.shuffle(random);
    fens
}

fn play(random: &mut Random, game: &mut cozy_chess::Board) -> String {
    let mut moves = Vec::new();
    game.generate_moves(|some| {
        moves.extend(some);
        false
    });
    match moves.choose(random) {
        Some(&chosen) if game.fullmove_number() < 80 => game.play(chosen),
        _ => *game = cozy_chess::Board::default(),
    }
    game.to_string()
}

fn scatter(random: &mut Random) -> String {
    let mut cells = [b'.'; 64];
    cells[..2].copy_from_slice(b"Kk");
    for cell in &mut cells[2..random.random_range(2..=32)] {
        *cell = *b"QRBNPPqrbnpp".choose(random).unwrap();
    }
    cells.shuffle(random);
    placement(&cells, 8) + " w - - 0 1"
}

/// The FEN placement of a board's cells, given from the top left.
pub fn placement(cells: &[u8], files: usize) -> String {
    let rows: Vec<_> = cells.chunks(files).map(String::from_utf8_lossy).collect();
    (1..=files)
        .rev()
        .fold(rows.join("/"), |text, run| text.replace(&".".repeat(run), &run.to_string()))
}

/// A record's board in the strict format.
pub fn diagram(fen: &str) -> String {
    let rows = fen.split(' ').next().unwrap().replace('/', "\n") + "\n";
    (1..=9).fold(rows, |text, run| text.replace(&run.to_string(), &".".repeat(run)))
}
