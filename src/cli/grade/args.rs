//! The grader's options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use scacco::grade::Templates;

use crate::cli::values::{positive, whole};

pub const USAGE: &str = "scacco grade [OPZIONI] PERCORSO
     scacco grade [OPZIONI] -- COMANDO...
     scacco grade [OPZIONI] --class PERCORSO --out CARTELLA";

const NOTES: &str = "\
Riconosce C, C++, Java, Python e Rust. Stato di uscita per una soluzione: 0 senza errori, 1 con
errori o se non compila, 2 se deve rivederla una persona. Per una classe: 0.";

const TRIAL: &str = "Prova";
const CLASS: &str = "Classe";

#[derive(Args)]
#[command(after_help = NOTES)]
pub struct GradeArgs {
    /// La soluzione: un sorgente, una cartella, un archivio (zip, 7z, tar.gz) o un eseguibile
    #[arg(help_heading = "Argomenti", value_name = "PERCORSO", display_order = 1)]
    pub path: Option<PathBuf>,

    /// Un comando da provare così com'è, senza isolarlo; riceve il file come ultimo argomento
    #[arg(help_heading = "Argomenti", value_name = "COMANDO", last = true, display_order = 2)]
    #[arg(conflicts_with_all = ["path", "build", "run"])]
    pub command: Vec<OsString>,

    /// Il file del corso, in TOML: voto massimo, sufficienza, pesi, scacchiere del docente
    #[arg(long, help_heading = TRIAL, value_name = "FILE")]
    pub course: Option<PathBuf>,

    /// Sceglie le scacchiere casuali, che non contano per il voto (predefinito: 1, o quello della classe)
    #[arg(long, help_heading = TRIAL, value_name = "N", value_parser = whole)]
    pub seed: Option<u64>,

    /// Il voto massimo (predefinito: quello del corso o del foglio di Moodle, altrimenti 30)
    #[arg(long, help_heading = TRIAL, value_name = "N", value_parser = positive)]
    pub max_score: Option<f64>,

    /// Il tempo concesso per ogni scacchiera (predefinito: 2)
    #[arg(long, help_heading = TRIAL, value_name = "SECONDI", value_parser = positive)]
    pub timeout: Option<f64>,

    /// Salva il risultato in formato JUnit, con un test per regola
    #[arg(long, help_heading = TRIAL, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Salva il risultato come il results.json di Gradescope
    #[arg(long, help_heading = TRIAL, value_name = "FILE", conflicts_with = "class")]
    pub gradescope: Option<PathBuf>,

    /// Scrive commenti e voto come li legge VPL, il laboratorio di Moodle
    #[arg(long, help_heading = TRIAL, conflicts_with = "class")]
    pub vpl: bool,

    /// Per altri linguaggi: il comando di shell che compila, eseguito tra i file consegnati
    #[arg(long, help_heading = TRIAL, value_name = "COMANDO", requires = "run")]
    pub build: Option<String>,

    /// Per altri linguaggi: il comando di shell che esegue; il file va in fondo, o dove c'è {board}
    #[arg(long, help_heading = TRIAL, value_name = "COMANDO")]
    pub run: Option<String>,

    /// Compila ed esegue senza isolamento: il codice consegnato può leggere e cambiare i tuoi file
    #[arg(long, help_heading = TRIAL)]
    pub no_sandbox: bool,

    /// Le consegne: lo zip scaricato da Moodle, o una cartella con una voce per studente
    #[arg(long, help_heading = CLASS, value_name = "PERCORSO", requires = "out")]
    #[arg(conflicts_with_all = ["path", "command"])]
    pub class: Option<PathBuf>,

    /// Dove tenere il registro e i risultati; ripetendo il comando si valuta solo ciò che è cambiato
    #[arg(long, help_heading = CLASS, value_name = "CARTELLA", requires = "class")]
    #[arg(conflicts_with_all = ["path", "command"])]
    pub out: Option<PathBuf>,

    /// Il foglio di valutazione scaricato da Moodle, di cui compilare una copia
    #[arg(long, help_heading = CLASS, value_name = "FILE", requires = "class")]
    #[arg(conflicts_with_all = ["path", "command"])]
    pub worksheet: Option<PathBuf>,

    /// Valuta di nuovo anche le consegne che non sono cambiate
    #[arg(long, help_heading = CLASS, requires = "class")]
    #[arg(conflicts_with_all = ["path", "command"])]
    pub force: bool,
}

impl GradeArgs {
    pub fn templates(&self) -> Templates {
        Templates { build: self.build.clone(), run: self.run.clone() }
    }
}
