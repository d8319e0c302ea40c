//! The errors of reading, in Italian.

use std::fmt::{self, Display, Formatter};

use super::{Allowed, Ambiguity, Error, ErrorKind, LabelFault, Variant, character};
use crate::board::{Color, Square};
use crate::italian::counted;
use crate::text::escape;
use crate::xiangqi::Point;

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(out, "{line}:{column}: {}", self.kind),
            (Some(line), None) => write!(out, "{line}: {}", self.kind),
            (None, _) => self.kind.fmt(out),
        }
    }
}

impl Display for ErrorKind {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        const JUST_ONE: &str = "ne serve esattamente uno";
        let sentence: &str = match *self {
            Self::Unreadable(cause) => &cause.to_string(),
            Self::BlockTooLarge => {
                "una riga o un blocco di righe supera 1 MiB: il resto del file non viene letto"
            }
            Self::Empty => "non contiene nessuna scacchiera",
            Self::BadCharacter { found, allowed } => &format!(
                "carattere non valido {}; si possono usare {allowed}",
                character::describe(found)
            ),
            Self::RowLength { found, needed } => {
                &format!("la riga ha {} invece di {needed}", counted(found, "casella", "caselle"))
            }
            Self::RowCount { found, needed } => {
                &format!("la scacchiera ha {} invece di {needed}", counted(found, "riga", "righe"))
            }
            Self::BlankRow => "c'è una riga vuota in mezzo alla scacchiera",
            Self::UnevenSeparators => {
                "la riga non ha lo stesso numero di separatori delle precedenti"
            }
            Self::UnknownStyle => {
                "potrebbe essere una scacchiera, ma non si riconoscono le sue caselle: serve una lettera per ogni pezzo, e un segno o una cella per ogni casella vuota"
            }
            Self::Ambiguous(ambiguity) => doubt(ambiguity),
            Self::BadLabels(fault) => &format!(
                "coordinate non valide: {}; servono 8…1 e a…h, oppure 1…8 e h…a se la scacchiera è vista dal Nero",
                label_fault(fault)
            ),
            Self::StrayFen => "è una posizione FEN, non un diagramma",
            Self::NoPlacement => "la riga non contiene nessuna posizione FEN",
            Self::SecondRecord => "c'è una seconda posizione, ma ne serve una sola",
            Self::Pgn => {
                "è un file PGN, che contiene partite: servono le posizioni, una per riga in FEN"
            }
            Self::Pocket => {
                "la posizione ha dei pezzi in riserva (pocket), che esistono solo in alcune varianti"
            }
            Self::MovesFollow => {
                "dopo la posizione ci sono delle mosse, che non vengono giocate: serve il FEN della posizione finale"
            }
            Self::MissingKing { variant, color, letter } => {
                &format!("manca il {} («{letter}»): {JUST_ONE}", king(variant, color))
            }
            Self::ExtraKing { variant, color, first, second } => {
                let (king, first, second) =
                    (king(variant, color), place(variant, first), place(variant, second));
                &format!("c'è un secondo {king} in {second}, oltre a quello in {first}: {JUST_ONE}")
            }
            Self::OutsidePalace { color, point } => &format!(
                "il {} in {} è fuori dal suo palazzo; il Rosso, in maiuscolo, deve stare in basso",
                king(Variant::Xiangqi, color),
                Point(point)
            ),
            Self::MixedLetters => {
                "il generale è scritto sia con «k» sia con «g»: serve una sola delle due lettere"
            }
            Self::BadSquare(Variant::Chess, ref text) => {
                &format!("«{}» non è una casella; vanno da a1 a h8", escape(text))
            }
            Self::BadSquare(Variant::Xiangqi, ref text) => &format!(
                "«{}» non è un punto della scacchiera; servono colonna e riga, da 0,0 a 8,9, oppure da a0 a i9",
                escape(text)
            ),
            Self::BadWord(ref text) => {
                &format!("«{}» non è il nome di un colore né la lettera di un pezzo", escape(text))
            }
            Self::NoPiece(Variant::Chess, square) => &format!("in {square} non c'è nessun pezzo"),
            Self::NoPiece(Variant::Xiangqi, point) => &format!(
                "in {} non c'è nessun pezzo; prima va la colonna e poi la riga, da 0 in alto a sinistra",
                Point(point)
            ),
        };
        out.write_str(sentence)
    }
}

impl Display for Allowed {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let both_cases =
            |letters: &str| format!("le lettere {letters} e {}", letters.to_uppercase());
        match *self {
            Self::InStrict { letters } => write!(out, "il punto e {}", both_cases(letters)),
            Self::InFen { letters, files } => {
                write!(out, "le cifre da 1 a {files}, «/» e {}", both_cases(letters))
            }
            Self::InLoose { letters, vacant, variant } => {
                let vacant = vacant.map_or("la cella vuota".to_owned(), |sign| format!("«{sign}»"));
                let figurines = if variant == Variant::Chess { ", le figurine" } else { "" };
                write!(out, "{vacant}{figurines} e {}, una per casella", both_cases(letters))
            }
        }
    }
}

fn doubt(ambiguity: Ambiguity) -> &'static str {
    match ambiguity {
        Ambiguity::Margin => {
            "non si capisce se la prima cella di ogni riga sia una casella vuota o un margine"
        }
        Ambiguity::Comment => {
            "non si capisce se sia un commento o una riga della tabella; metti uno spazio dopo «#» nel primo caso, o la cella tra virgolette nel secondo"
        }
        Ambiguity::Rows => {
            "non si capisce quali linee siano righe vuote della scacchiera e quali bordi"
        }
        Ambiguity::Dashes => {
            "non si capisce se questi trattini siano una riga vuota o una sottolineatura; servono i numeri delle traverse, o un altro segno per le caselle vuote"
        }
        Ambiguity::UpsideDown => {
            "sembra una partita capovolta: forse è vista dal Nero, o ha i colori dei pezzi scambiati"
        }
        Ambiguity::TwoPlacements => {
            "la riga contiene più di una posizione FEN, e non si capisce quale esaminare"
        }
    }
}

fn label_fault(fault: LabelFault) -> &'static str {
    match fault {
        LabelFault::Ranks => "le traverse non sono numerate come su una scacchiera",
        LabelFault::Files => "le colonne non hanno le lettere in ordine",
        LabelFault::OnlyRanksTurned => {
            "i numeri vanno da 1 a 8 (sono forse numeri di riga?) ma le colonne non da h ad a"
        }
        LabelFault::OnlyFilesTurned => "le colonne vanno da h ad a ma le traverse non da 1 a 8",
        LabelFault::FilesAdrift => "le colonne da h ad a sono staccate dalla scacchiera",
    }
}

fn king(variant: Variant, color: Color) -> &'static str {
    match (variant, color) {
        (Variant::Chess, Color::White) => "re bianco",
        (Variant::Chess, Color::Black) => "re nero",
        (Variant::Xiangqi, Color::White) => "generale rosso",
        (Variant::Xiangqi, Color::Black) => "generale nero",
    }
}

fn place(variant: Variant, square: Square) -> String {
    if variant == Variant::Chess { square.to_string() } else { Point(square).to_string() }
}
