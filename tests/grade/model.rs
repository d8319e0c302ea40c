//! A solution as a student might write it, sharing nothing with the product.

use scacco::grade::Run;

use crate::exited;

pub type Grid = Vec<Vec<char>>;
/// A row from the top, and a column.
pub type At = (i32, i32);

/// The question whether the piece on `from` threatens the king on `to`.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub grid: &'a Grid,
    pub piece: char,
    pub from: At,
    pub to: At,
}

impl Aim<'_> {
    pub fn role(&self) -> char {
        self.piece.to_ascii_lowercase()
    }

    pub fn delta(&self) -> At {
        (self.to.0 - self.from.0, self.to.1 - self.from.1)
    }

    pub fn distance(&self) -> i32 {
        self.delta().0.abs().max(self.delta().1.abs())
    }

    pub fn direction(&self) -> At {
        let (down, right) = self.delta();
        if self.role() == 'n' { (down, right) } else { (down.signum(), right.signum()) }
    }

    pub fn is_enemy(&self) -> bool {
        self.piece.is_uppercase() != cell(self.grid, self.to).is_uppercase()
    }

    pub fn is_aligned(&self) -> bool {
        steps(self.piece).contains(&self.direction()) && {
            let (down, right) = self.direction();
            let far = if slides(self.piece) { self.distance() } else { 1 };
            (down * far, right * far) == self.delta()
        }
    }

    /// The pieces in the way, each with its distance from the attacker.
    pub fn blockers(&self) -> impl Iterator<Item = (i32, char)> {
        let (down, right) = self.direction();
        let way = 1..if slides(self.piece) { self.distance() } else { 1 };
        way.map(move |n| (n, cell(self.grid, (self.from.0 + n * down, self.from.1 + n * right))))
            .filter(|&(_, c)| c != '.')
    }
}

pub fn cell(grid: &Grid, (row, column): At) -> char {
    grid[row as usize][column as usize]
}

pub fn slides(piece: char) -> bool {
    "qrbQRB".contains(piece)
}

pub fn steps(piece: char) -> Vec<At> {
    let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let fits = |&(down, right): &At| match (piece, down * down + right * right) {
        ('r' | 'R', length) => length == 1,
        ('b' | 'B', length) => length == 2,
        ('n' | 'N', length) => length == 5,
        ('P', length) => length == 2 && down < 0,
        ('p', length) => length == 2 && down > 0,
        (_, length) => length == 1 || length == 2,
    };
    near.filter(fits).collect()
}

pub fn threatens(aim: Aim) -> bool {
    aim.is_enemy() && aim.is_aligned() && aim.blockers().next().is_none()
}

pub fn parse(text: Option<&str>) -> Option<Grid> {
    let grid: Grid = text?.lines().map(|row| row.chars().collect()).collect();
    let is_row =
        |row: &Vec<char>| row.len() == 8 && row.iter().all(|&c| ".kqrbnpKQRBNP".contains(c));
    (grid.len() == 8 && grid.iter().all(is_row)).then_some(grid)
}

pub fn checks(grid: &Grid, rule: &dyn Fn(Aim) -> bool) -> [bool; 2] {
    let squares = || (0..64).map(|index| (index / 8, index % 8));
    ['K', 'k'].map(|king| {
        let to = squares().find(|&at| cell(grid, at) == king).unwrap();
        let mut others = squares().filter(|&from| from != to && cell(grid, from) != '.');
        others.any(|from| rule(Aim { grid, piece: cell(grid, from), from, to }))
    })
}

pub fn tell([white, black]: [bool; 2]) -> String {
    let not = |in_check| if in_check { "" } else { "non " };
    format!("Il re bianco {}è sotto scacco\nIl re nero {}è sotto scacco\n", not(white), not(black))
}

pub fn solve(text: Option<&str>, rule: &dyn Fn(Aim) -> bool) -> Run {
    exited(parse(text).map_or("Errore\n".to_owned(), |grid| tell(checks(&grid, rule))))
}
