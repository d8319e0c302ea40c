//! Material in Italian words.

use super::material::{Group, Material};
use crate::board::{Color, Role};
use crate::italian::{grouped, listed};

/// From two on. Larger numbers read better as digits.
const NUMBERS: [&str; 19] = [
    "due",
    "tre",
    "quattro",
    "cinque",
    "sei",
    "sette",
    "otto",
    "nove",
    "dieci",
    "undici",
    "dodici",
    "tredici",
    "quattordici",
    "quindici",
    "sedici",
    "diciassette",
    "diciotto",
    "diciannove",
    "venti",
];

impl Material {
    /// Each army that is present, White first: `re e cavallo bianchi`, `otto regine nere`.
    pub fn armies_in_words(&self) -> Vec<String> {
        // Players name an ending without articles: "re e torre contro re".
        let is_ending = self.groups().count() > 1 && self.groups().all(|group| group.size == 1);
        let army = |color| {
            let groups: Vec<_> = self.groups().filter(|group| group.piece.color == color).collect();
            let name = |&group: &Group| match is_ending {
                true => noun(group).to_owned(),
                false => format!("{} {}", number(group), noun(group)),
            };
            let names: Vec<_> = groups.iter().map(name).collect();
            (!groups.is_empty())
                .then(|| format!("{} {}", listed(&names), adjective(color, &groups)))
        };
        Color::ALL.into_iter().filter_map(army).collect()
    }
}

fn is_feminine(group: Group) -> bool {
    matches!(group.piece.role, Role::Queen | Role::Rook)
}

fn noun(group: Group) -> &'static str {
    let (one, many) = match group.piece.role {
        Role::King => ("re", "re"),
        Role::Queen => ("regina", "regine"),
        Role::Rook => ("torre", "torri"),
        Role::Bishop => ("alfiere", "alfieri"),
        Role::Knight => ("cavallo", "cavalli"),
        Role::Pawn => ("pedone", "pedoni"),
    };
    if group.size == 1 { one } else { many }
}

fn number(group: Group) -> String {
    match group.size {
        1 if is_feminine(group) => "una".to_owned(),
        1 => "un".to_owned(),
        size if size >= Material::MOST.into() => format!("almeno {}", grouped(size)),
        size => NUMBERS.get(size - 2).map_or_else(|| grouped(size), |&word| word.to_owned()),
    }
}

/// It is feminine only if every noun is.
fn adjective(color: Color, groups: &[Group]) -> &'static str {
    let [masculine, feminine] = match color {
        Color::White => [["bianco", "bianchi"], ["bianca", "bianche"]],
        Color::Black => [["nero", "neri"], ["nera", "nere"]],
    };
    let [one, many] = if groups.iter().copied().all(is_feminine) { feminine } else { masculine };
    if matches!(groups, [Group { size: 1, .. }]) { one } else { many }
}
