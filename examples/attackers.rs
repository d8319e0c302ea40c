//! Names the pieces that give check: `cargo run --example attackers examples/board.txt`

use scacco::{Board, Color, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: attackers FILE")?;
    let board: Board = std::fs::read_to_string(path)?.parse()?;
    for color in Color::ALL {
        println!("{color:?} king on {}", board.king(color));
        for square in board.attackers(color) {
            if let Some(piece) = board.piece_at(square) {
                println!("  in check from the {:?} on {square}", piece.role);
            }
        }
    }
    Ok(())
}
