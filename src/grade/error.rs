//! What can be wrong with the files that a lecturer gives.

use std::io;
use std::path::{Path, PathBuf};

use crate::italian::decimal;
use crate::italian::describe_io;
use crate::text::{escape, escape_path};

/// A file that cannot be used, or written. It prints in Italian.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {problem}", escape_path(.path), .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// The line, from 1, if it is about one.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a file. It prints in Italian.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum Problem {
    #[error("{}", describe_io(.0))]
    Io(io::Error),
    #[error("il file supera {0} MiB")]
    TooLarge(u64),
    #[error("non è un file di testo: se viene da un foglio di calcolo, va salvato come CSV")]
    NotText,

    #[error("non è una cartella né uno zip leggibile")]
    NotAClass,
    #[error("non contiene nessuna consegna")]
    NoSubmissions,
    #[error("contiene già dei risultati, ma non il loro registro")]
    ResultsWithoutRegister,
    #[error("è una cartella che scacco usa per i propri archivi: le consegne vanno messe altrove")]
    ReservedFolder,
    #[error("un'altra valutazione sta usando questa cartella")]
    InUse,
    #[error(
        "il registro è danneggiato ({0}); va ripristinato da una copia, o spostato per ricominciare"
    )]
    BrokenRegister(String),
    #[error("il registro è nel formato {0}, che richiede una versione più recente di scacco")]
    NewerRegister(u64),
    #[error("il numero {id} qui è di «{}», ma nel registro è di «{}»: sono le consegne di un altro compito?", escape(.new), escape(.old))]
    OtherAssignment { id: String, old: String, new: String },
    #[error("il registro ha consegne di Moodle, ma qui non ce n'è nessuna, e «{}» diventerebbe uno studente; i file di un solo studente vanno in una cartella «NOME_ID_assignsubmission_file»", escape(.0))]
    NotFromMoodle(String),

    #[error(
        "non è un foglio di valutazione di Moodle, in italiano o in inglese: manca la colonna «Identificativo»"
    )]
    NotAWorksheet,
    #[error("manca la colonna «{0}»: serve un compito valutato a punti, non con una scala")]
    NotInPoints(&'static str),
    #[error("«{}» non è un voto massimo", escape(.0))]
    BadMaximum(String),
    #[error("nessuna delle consegne compare in questo foglio: è quello di un altro compito?")]
    NobodyInWorksheet,
    #[error("ci sono più celle che colonne: un testo che contiene «{0}» va tra virgolette")]
    TooManyCells(char),
    #[error("le virgolette aperte in questa riga non vengono chiuse")]
    OpenQuote,

    #[error("manca l'intestazione «id;studente;voto;commento»")]
    NoHeading,
    #[error("questa riga sta sopra l'intestazione, e non verrebbe letta")]
    AboveTheHeading,
    #[error("la colonna {number}, intitolata «{}», non verrebbe letta: le colonne sono «id», «studente», «voto» e «commento», una volta ciascuna", escape(.name))]
    UnreadColumn { number: usize, name: String },
    #[error("«{}» non corrisponde a nessuno studente", escape(.0))]
    NoSuchStudent(String),
    #[error("la riga non dice di chi è: serve l'id o il nome dello studente")]
    NobodyNamed,
    #[error("il compito è di gruppo, e nella colonna «studente» va il nome del gruppo, senza id: {}", escape(.0.join("; ")))]
    MemberOfAGroup(Vec<String>),
    #[error("{id} è il numero di «{}» ma anche di un partecipante, e {}: nella colonna «studente» va il nome del gruppo, senza id", escape(.group), escape(.member))]
    GroupOrMember { id: String, group: String, member: String },
    #[error("{id} qui è il numero di «{}», non di un partecipante: nella colonna «studente» va il nome del gruppo, senza id", escape(.group))]
    NotAParticipant { id: String, group: String },
    #[error("«{}» può essere più di uno studente: serve l'id", escape(.0))]
    Namesakes(String),
    #[error("l'id {id} è di «{}», non di «{}»", escape(.owner), escape(.written))]
    NameDisagrees { id: String, owner: String, written: String },
    #[error("«{}» ha già una correzione in una riga precedente", escape(.0))]
    CorrectedTwice(String),
    #[error("«{}» non è un voto tra 0 e {}, con due decimali al massimo", escape(.0), decimal(*.1))]
    OffTheScale(String, f64),
    #[error("non si capisce se «{}» è un voto con i decimali: va scritto tra virgolette o con il punto", escape(.0))]
    DecimalOrComment(String),
    #[error("i voti dati a mano sono su {}, e ora la scala sarebbe su {}: vanno tolti dal file, e riscritti sulla nuova scala dopo la valutazione", decimal(*.old), decimal(*.new))]
    ScaleChanged { old: f64, new: f64 },

    #[error("non è TOML valido: {0}")]
    NotToml(&'static str),
    #[error("«{}» compare più di una volta", escape(.0))]
    DuplicateKey(String),
    #[error("la chiave «{}» non esiste; si possono usare {known}", escape(.key))]
    UnknownKey { key: String, known: String },
    #[error("«{key}» deve essere {wanted}")]
    BadValue { key: String, wanted: &'static str },
    #[error("la sufficienza, {}, supera il voto massimo, {}: per un'altra scala serve «max_score» in questo file", decimal(*.pass), decimal(*.max))]
    PassAboveMaximum { pass: f64, max: f64 },
    #[error("deve contenere da 1 a {0} scacchiere")]
    NumberOfBoards(usize),
    #[error("{0}")]
    BadBoard(crate::Error),
}

impl Problem {
    pub(super) fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), line: None, problem: self }
    }

    pub(super) fn on_line(self, path: &Path, line: u64) -> FileError {
        FileError { line: Some(line), ..self.at(path) }
    }
}

impl FileError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Problem::Io(error).at(path)
    }
}
