//! The ways in which a program may want its board.

use super::{BOARD, Trial};
use crate::grade::listing::Listing;

/// What is typed after everything else: enough for «premi invio» and «vuoi continuare?».
const LAST_KEYS: &str = "\n\nn\n0\nq\n\n\n\n";
const USUAL_NAMES: [&str; 3] = ["input.txt", "scacchiera.txt", "board.txt"];
const MOST_NAMES: usize = 40;
/// The good board that a program gets if it refuses a file and asks for another.
const SPARE: &str = "r4z.txt";

#[derive(Clone, Default)]
pub(super) struct Manner {
    pub delivery: Delivery,
    pub line_ends: LineEnds,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Delivery {
    /// The file's name is the argument, as the exercise says.
    #[default]
    Argument,
    /// The file's name is typed.
    TypedName,
    /// The program opens one of these names.
    FixedName(Vec<String>),
    /// The board itself is typed.
    TypedBoard,
}

/// The exercise does not say how lines end, so any of these is as good as another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LineEnds {
    pub are_crlf: bool,
    pub omit_the_last: bool,
}

impl LineEnds {
    pub fn all() -> [Self; 4] {
        [(false, false), (false, true), (true, false), (true, true)]
            .map(|(are_crlf, omit_the_last)| Self { are_crlf, omit_the_last })
    }

    pub fn apply(self, text: &str) -> String {
        let text = if self.omit_the_last { text.trim_end_matches('\n') } else { text };
        text.replace('\n', if self.are_crlf { "\r\n" } else { "\n" })
    }
}

impl Delivery {
    /// In the order in which they are tried. Names are laid only in a folder of our own.
    pub fn all(listing: Option<&Listing>) -> Vec<Self> {
        let fixed = listing.map(|listing| Self::FixedName(file_names(listing)));
        [Self::Argument, Self::TypedName]
            .into_iter()
            .chain(fixed)
            .chain([Self::TypedBoard])
            .collect()
    }
}

impl Manner {
    /// A run on a file with this text, or on none.
    pub fn trial(&self, text: Option<&str>) -> Trial {
        self.trial_then(text, "")
    }

    /// The same, for a program that asks for another name after a bad file: it gets that of `spare`.
    pub fn trial_with_spare(&self, text: Option<&str>, spare: &str) -> Trial {
        let mut trial = self.trial_then(text, &format!("{SPARE}\n"));
        trial.files.push((SPARE.to_owned(), self.line_ends.apply(spare)));
        trial
    }

    fn trial_then(&self, text: Option<&str>, more: &str) -> Trial {
        let text = text.map(|text| self.line_ends.apply(text));
        let typed = match &self.delivery {
            Delivery::TypedName => format!("{BOARD}\n{more}{LAST_KEYS}"),
            Delivery::TypedBoard => text.clone().unwrap_or_default(),
            _ => format!("{more}{LAST_KEYS}"),
        };
        let mut names = vec![BOARD.to_owned()];
        if let Delivery::FixedName(fixed) = &self.delivery {
            names.extend(fixed.iter().cloned());
        }
        let files = names.into_iter().filter_map(|name| Some((name, text.clone()?))).collect();
        Trial { files, typed }
    }
}

/// The strings in the sources that could name a file under the current folder.
fn file_names(listing: &Listing) -> Vec<String> {
    let is_plain =
        |c: char| c.is_alphanumeric() || " _-.".contains(c) || cfg!(unix) && "\\:".contains(c);
    let is_step = |step: &str| step.contains(char::is_alphanumeric) && step.chars().all(is_plain);
    let is_name = |name: &&str| {
        let ending = name.rsplit_once('.').map(|(_, ending)| ending);
        let is_data = ending.map_or(!name.contains([' ', '/']), |ending| {
            ["txt", "in", "dat", "csv"].contains(&ending)
        });
        is_data && (4..100).contains(&name.len()) && name.split('/').all(is_step)
    };
    let quoted = listing.quoted().map(|name| name.trim_start_matches("./")).filter(is_name);
    let mut names: Vec<_> =
        quoted.chain(USUAL_NAMES).map(|name| name.replace("\\\\", "\\")).collect();
    names.sort_by_cached_key(|name| (!name.contains('.'), name.clone()));
    names.dedup();
    names.truncate(MOST_NAMES);
    let is_folder =
        |name: &String| names.iter().any(|other| other.starts_with(&format!("{name}/")));
    names.iter().filter(|name| !is_folder(name)).cloned().collect()
}
