//! The Italian of a diagnosis. Every sentence starts from the program, so that none reads as a rule.

mod chess;

use super::cause::{Cause, Conduct};
use super::situation::Situation;
use super::transcript::Failure;
use crate::board::Color;
use crate::grade::{Ending, Input};
use crate::text::escape;

/// For a fault of memory on a board whose verdict comes out right.
pub(super) const RIGHT_BY_LUCK: &str = " Qui il verdetto è giusto, ma solo per caso: con un altro compilatore o su un'altra macchina può cambiare.";

/// The cause in a few words that are true of everybody who has it, for a class's report.
pub(super) fn summary(cause: &Cause) -> String {
    match cause {
        Cause::Chess(findings) => chess::clauses(findings),
        Cause::PawnsReversed(colors) => match colors[..] {
            [Color::White] => "il pedone bianco minaccia verso il basso anziché verso l'alto",
            [Color::Black] => "il pedone nero minaccia verso l'alto anziché verso il basso",
            _ => "il pedone minaccia all'indietro: quello bianco verso il basso, quello nero verso l'alto",
        }
        .to_owned(),
        Cause::BadFile(description, conduct) => {
            let file = if description.contains("non esiste") { description } else { "un file malformato" };
            format!("con {file} {}", conduct_of(conduct))
        }
        Cause::FixedName(_) => deed(&Cause::FixedName(None)),
        _ => deed(cause),
    }
}

/// For the student: the cause, and what the board shows of it.
pub(super) fn message(cause: &Cause, input: &Input, defender: Option<Color>) -> String {
    let opening = match cause {
        Cause::Chess(_) | Cause::PawnsReversed(_) => {
            format!("Nel tuo programma {}.", summary(cause))
        }
        Cause::BadFile(description, conduct) => {
            format!("Con {description}, il tuo programma {}.", conduct_of(conduct))
        }
        Cause::Fails(_) => format!("Con questa scacchiera il tuo programma {}.", deed(cause)),
        _ => format!("Il tuo programma {}.", deed(cause)),
    };
    match (input, defender) {
        (Input::Board(board), Some(defender)) => {
            let is_echo =
                matches!(cause, Cause::Chess(findings) if findings[0].situation == Situation::Echo);
            format!("{opening} {}", chess::example(board, defender, !is_echo))
        }
        _ => opening,
    }
}

/// What the program does, to follow «il tuo programma».
fn deed(cause: &Cause) -> String {
    let deed = match cause {
        Cause::UpperCaseForBlack => {
            "tratta le maiuscole come pezzi neri, mentre indicano i bianchi"
        }
        Cause::KingsSwapped => "dice del re bianco ciò che vale per il nero, e viceversa",
        Cause::Negated => "scambia «è sotto scacco» con «non è sotto scacco»",
        Cause::OtherWords => "non risponde con le due frasi richieste, una per ciascun re",
        Cause::AsksForName => "legge il nome del file dalla tastiera anziché dalla riga di comando",
        Cause::FixedName(Some(name)) => {
            return format!(
                "apre sempre «{}» anziché il file indicato sulla riga di comando",
                escape(name)
            );
        }
        Cause::FixedName(None) => {
            "apre sempre lo stesso file anziché quello indicato sulla riga di comando"
        }
        Cause::ReadsKeyboard => "legge la scacchiera dalla tastiera anziché dal file",
        Cause::ConstantAnswer => "dà sempre la stessa risposta, qualunque sia la scacchiera",
        Cause::Fails(failure) => return failing(failure),
        Cause::Chess(_) | Cause::PawnsReversed(_) | Cause::BadFile(..) => "sbaglia",
    };
    deed.to_owned()
}

fn conduct_of(conduct: &Conduct) -> String {
    match conduct {
        Conduct::GivesVerdict => "dà un verdetto anziché fermarsi con un errore".to_owned(),
        Conduct::SaysNothing => "non scrive niente, mentre dovrebbe segnalare l'errore".to_owned(),
        Conduct::SaysNothingNew => {
            "non scrive niente che non scriva anche con un file valido".to_owned()
        }
        Conduct::Fails(failure) => failing(failure),
    }
}

fn failing(failure: &Failure) -> String {
    let deed = match failure {
        Failure::OutOfBounds => "legge o scrive fuori dai limiti di un array",
        Failure::Dangling => "usa memoria già liberata o non più valida",
        Failure::Crash(Some(name)) if name.starts_with("SIG") => {
            let meaning = match &**name {
                "SIGSEGV" | "SIGBUS" => ", accesso alla memoria non valido",
                "SIGFPE" => ", divisione per zero",
                _ => "",
            };
            return format!("va in crash ({name}{meaning})");
        }
        Failure::Crash(Some(name)) => {
            return format!("si interrompe per un'eccezione non gestita ({name})");
        }
        Failure::Crash(None) => "si interrompe per un errore non gestito",
        Failure::Unset => "dà una risposta che dipende da una variabile mai inizializzata",
        Failure::Limit(Ending::Flooded) => "scrive senza fermarsi",
        Failure::Limit(Ending::Multiplied) => "avvia troppi processi",
        Failure::Limit(Ending::FilledMemory) => "usa troppa memoria",
        Failure::Limit(Ending::FilledDisk) => "scrive troppi dati su disco",
        Failure::Limit(_) => "non termina entro il tempo concesso, forse per un ciclo infinito",
        Failure::Silence => "non dà il verdetto su entrambi i re, anche se il file è valido",
    };
    deed.to_owned()
}
