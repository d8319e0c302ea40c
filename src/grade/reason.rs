//! Why a solution is left to a person.

use serde::{Deserialize, Serialize};

use super::submission::{MOST_BYTES, MOST_FILES, MOST_NESTING};
use crate::text::escape;

/// Why a solution has no mark although it may deserve one. It prints in Italian.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A file cannot be read: its name, and why.
    #[error("impossibile leggere «{}»: {}", escape(.0), .1)]
    UnreadableFile(String, String),
    /// The archive with this name cannot be unpacked.
    #[error("impossibile estrarre «{}»: l'archivio è danneggiato, cifrato o compresso in modo insolito", escape(.0))]
    BrokenArchive(String),
    /// The archive with this name is of a kind that cannot be opened.
    #[error("impossibile estrarre «{}»: si aprono solo gli archivi zip, 7z, tar e tar.gz", escape(.0))]
    UnknownArchive(String),
    /// The files are too large.
    #[error("la consegna supera {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    /// The files are too many.
    #[error("la consegna ha più di {MOST_FILES} file")]
    TooManyFiles,
    /// Too many archives lie one inside another.
    #[error("ci sono più di {MOST_NESTING} archivi uno dentro l'altro")]
    TooDeep,
    /// There are no files.
    #[error("la consegna è vuota")]
    Empty,
    /// The student is only in the worksheet.
    #[error("non risulta nessuna consegna")]
    NotHandedIn,
    /// None of these files is a program in a known language.
    #[error("nessun programma in C, C++, Java, Python o Rust tra i file consegnati ({})", some_of(.0))]
    NoProgram(Vec<String>),
    /// The files are those of several students.
    #[error("sono le consegne di una classe, non di un solo studente")]
    WholeClass,
    /// Any of these programs could be the one that was meant.
    #[error("c'è più di un programma ({})", some_of(.0))]
    SeveralPrograms(Vec<String>),
    /// This compiler or interpreter is not installed.
    #[error("su questa macchina manca «{}»: {}", .0, super::build::how_to_install(.0))]
    MissingTool(String),
    /// It includes a header that is not installed.
    #[error("usa un header che su questa macchina non c'è")]
    MissingHeader,
    /// It needs a library that is not installed.
    #[error("usa una libreria che qui non è installata")]
    MissingLibrary,
    /// It needs a locale that is not installed.
    #[error("richiede una lingua di sistema (locale) che qui non è installata")]
    MissingLocale,
    /// A shell did not find a command.
    #[error("un comando non è stato trovato")]
    MissingCommand,
    /// It calls functions that only Windows has.
    #[error("usa funzioni che esistono solo su Windows")]
    WindowsOnly,
    /// It calls functions that Windows does not have.
    #[error("usa funzioni che su Windows non esistono")]
    NotOnWindows,
    /// It may be right in another version of the language.
    #[error("sembra scritto per un'altra versione del linguaggio")]
    OtherVersion,
    /// Code that was pasted into Moodle does not build.
    #[error("il codice incollato come testo non compila: forse l'editor di Moodle lo ha alterato")]
    PastedCode,
    /// The build hit a limit.
    #[error("la compilazione ha superato i limiti di tempo, di memoria o di spazio")]
    BuildLimits,
    /// Java's launcher gave up before `main`.
    #[error("Java non riesce ad avviarlo")]
    JavaLauncher,
    /// It needs a screen.
    #[error("vuole aprire una finestra")]
    Window,
    /// It needs something that confinement denies.
    #[error("chiede un accesso che qui è negato")]
    Denied,
    /// It says the same of every board, and that is no verdict.
    #[error("non dà mai un verdetto, in qualunque modo gli si passi la scacchiera")]
    NoVerdict,
    /// It crashes before any verdict: where, if that is known.
    #[error("si interrompe per un errore prima di dare un verdetto{}", .0.as_ref().map(|line| format!(" ({line})")).unwrap_or_default())]
    Crashes(Option<super::SourceLine>),
    /// Its output depends on the board, in a way that was not understood.
    #[error("ciò che scrive cambia con la scacchiera, ma non vi si riconosce un verdetto")]
    UnreadableVerdicts,
    /// Its verdicts are so far off that it may not be reading the board at all.
    #[error("i verdetti sono sbagliati senza una regola riconoscibile: forse legge male il file")]
    Erratic,
    /// This machine failed, for this cause.
    #[error("un problema di questa macchina ha impedito la prova: {0}")]
    Machine(String),
}

fn some_of(names: &[String]) -> String {
    let more = if names.len() > 8 { ", …" } else { "" };
    escape(names[..names.len().min(8)].join(", ")) + more
}
