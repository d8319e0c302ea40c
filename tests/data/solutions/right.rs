fn in_check(cells: &[u8], king: u8) -> bool {
    let to = cells.iter().position(|&cell| cell == king).unwrap() as i32;
    (0..64).any(|from: i32| {
        let piece = cells[from as usize];
        let (down, right) = (to / 8 - from / 8, to % 8 - from % 8);
        let (far, step) = (down.abs().max(right.abs()), 8 * down.signum() + right.signum());
        let clear = || (1..far).all(|n| cells[(from + n * step) as usize] == b'.');
        piece.is_ascii_uppercase() != king.is_ascii_uppercase()
            && match piece.to_ascii_lowercase() {
                b'k' => far == 1,
                b'n' => (down * right).abs() == 2,
                b'p' => right.abs() == 1 && down == if piece == b'P' { -1 } else { 1 },
                b'r' | b'q' if down * right == 0 => clear(),
                b'b' | b'q' if down.abs() == right.abs() => clear(),
                _ => false,
            }
    })
}

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap_or_default();
    let is_row = |row: &str| row.len() == 8 && row.chars().all(|c| ".kqrbnpKQRBNP".contains(c));
    if text.lines().count() != 8 || !text.lines().all(is_row) {
        return eprintln!("Il file manca o non va bene");
    }
    for (name, king) in [("bianco", b'K'), ("nero", b'k')] {
        let verb = if in_check(text.replace('\n', "").as_bytes(), king) { "è" } else { "non è" };
        println!("Il re {name} {verb} sotto scacco");
    }
}
