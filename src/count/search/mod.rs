//! The plain search: one piece after another, on every square. It lists placements, and it is the
//! oracle of the faster methods.

mod cost;
mod scout;

use super::estimate::Cost;
use super::geometry::{EVERYWHERE, home, slides, up_to};
use super::question::{Question, Rule};
use crate::attack::Tables;
use crate::board::{Bitboard, Color, Diagram, Piece, Role, Shape};

/// The placements that obey a question's rule, in a fixed order.
pub struct Search {
    shape: Shape,
    rule: Rule,
    tables: Tables,
    pieces: Vec<(Piece, Bitboard)>,
    placed: Vec<usize>,
    /// The squares not yet tried, for each piece placed and for the next.
    untried: Vec<Bitboard>,
    work: f64,
    allowance: f64,
}

impl Question {
    /// Lists placements, for as long as that takes.
    pub fn list(&self) -> Search {
        let groups = self.material.groups().filter(|_| self.placements() > 0);
        let mut pieces: Vec<_> = groups
            .flat_map(|group| vec![(group.piece, home(self.shape, group.piece)); group.size])
            .collect();
        let army = |color| pieces.iter().filter(|(piece, _)| piece.color == color).count();
        let smaller =
            if army(Color::Black) < army(Color::White) { Color::Black } else { Color::White };
        // Dead ends show sooner if victims are placed first, and shields before sliders.
        pieces.sort_by_key(|&(piece, _)| match self.rule {
            Rule::Enemies => (u8::from(piece.color != smaller), slides(piece)),
            Rule::Check => (u8::from(piece.role != Role::King), slides(piece)),
            Rule::All => (0, !slides(piece)),
        });
        let untried = pieces.first().map(|&(_, home)| home).into_iter().collect();
        let (shape, tables) = (self.shape, Tables::new(self.shape));
        Search {
            shape,
            rule: self.rule,
            tables,
            pieces,
            placed: Vec::new(),
            untried,
            work: 0.0,
            allowance: f64::INFINITY,
        }
    }
}

impl Search {
    /// Makes it stop early if it would cost more than this.
    pub fn within(self, limit: Cost) -> Self {
        Self { allowance: limit.work, ..self }
    }

    /// Whether it stopped early.
    pub fn gave_up(&self) -> bool {
        self.work > self.allowance
    }

    /// Where the next piece may go; `None` if the pieces placed can no longer obey the rule.
    fn squares_for_next(&self, placed: &[usize]) -> Option<Bitboard> {
        let (down, rest) = self.pieces.split_at(placed.len());
        let occupied: Bitboard = placed.iter().copied().collect();
        let mut squares = rest.first().map_or(Bitboard::EMPTY, |&(_, home)| home & !occupied);
        if let (Some(last), Some(&square)) = (down.last(), placed.last())
            && rest.first() == Some(last)
        {
            squares &= !up_to(square);
        }

        let mut blockable = [[0_u8; 2]; 64];
        for (&(attacker, _), &from) in down.iter().zip(placed) {
            let seen = self.tables.threats(attacker, from, occupied);
            // A later piece can block a threat only if the attacker is allowed to threaten it.
            let shields = || {
                rest.iter()
                    .map(|&(piece, _)| piece)
                    .filter(|&piece| !self.rule.forbids(attacker, piece))
            };
            for victim in (seen & occupied).indices() {
                let (piece, _) = down[placed.iter().position(|&square| square == victim)?];
                if self.rule.forbids(attacker, piece) {
                    // A shield is useless if it threatens the victim along the same line itself.
                    let carries_on = |shield| {
                        slides(shield)
                            && self.rule.forbids(shield, piece)
                            && self.tables.threats(shield, from, occupied).contains(victim)
                    };
                    let harmless = shields().filter(|&shield| !carries_on(shield)).count();
                    let is_straight = usize::from(
                        self.tables
                            .threats(Role::Rook.of(attacker.color), from, occupied)
                            .contains(victim),
                    );
                    blockable[victim][is_straight] += 1;
                    if self.tables.threats(attacker, from, EVERYWHERE).contains(victim)
                        || usize::from(blockable[victim][is_straight]) > harmless
                    {
                        return None;
                    }
                }
            }
            if rest.first().is_some_and(|&(next, _)| self.rule.forbids(attacker, next))
                && shields().next().is_none()
            {
                squares &= !seen;
            }
        }
        let twins = rest.iter().take_while(|&twin| *twin == rest[0]).count();
        (squares.len() >= twins).then_some(squares)
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::empty(self.shape);
        for (&(piece, _), &square) in self.pieces.iter().zip(&self.placed) {
            diagram.set(self.shape.square(square), Some(piece.letter()));
        }
        diagram
    }
}

fn work_of(placed: &[usize]) -> f64 {
    (20 + placed.len() * (6 + placed.len() / 4)) as f64
}

impl Iterator for Search {
    type Item = Diagram;

    fn next(&mut self) -> Option<Diagram> {
        while !self.gave_up() {
            let untried = self.untried.last_mut()?;
            let Some(square) = untried.indices().next() else {
                self.untried.pop();
                self.placed.pop();
                continue;
            };
            *untried &= !Bitboard::only(square);
            self.placed.push(square);
            self.work += work_of(&self.placed);
            let squares = self.squares_for_next(&self.placed);
            self.untried.push(squares.unwrap_or_default());
            if squares.is_some() && self.placed.len() == self.pieces.len() {
                return Some(self.diagram());
            }
        }
        None
    }
}
