//! The library against independent oracles and seeded properties.

mod fen;
mod loose;
mod mate;
mod strict;
mod threats;
mod xiangqi;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scacco::Board;
use scacco::board::{Diagram, Shape};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A board from a list such as `Ka1 kh8 ra5`.
fn board(pieces: &str) -> Board {
    let mut diagram = Diagram::empty(Shape::CHESS);
    for piece in pieces.split(' ').map(str::as_bytes) {
        let square = scacco::board::Square::new(piece[1] - b'a', piece[2] - b'1');
        diagram.set(square, Some(piece[0]));
    }
    diagram.to_string().parse().unwrap()
}

/// Boards from bare to full.
fn boards() -> impl Strategy<Value = Board> {
    let piece = (0..64usize, prop::sample::select(&b"QRBNPqrbnp"[..]));
    (prop::collection::vec(piece, 0..90), 0..64usize, 1..64usize).prop_map(
        |(pieces, king, apart)| {
            let mut diagram = Diagram::empty(Shape::CHESS);
            for (index, letter) in
                pieces.into_iter().chain([(king, b'K'), ((king + apart) % 64, b'k')])
            {
                diagram.set(Shape::CHESS.square(index), Some(letter));
            }
            diagram.to_string().parse().unwrap()
        },
    )
}
