use crate::parse::Letters;
use crate::text::escape;

/// Why something cannot be asked. It prints in Italian.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum QuestionError {
    #[error("manca il materiale: servono le lettere dei pezzi, per esempio KNkn o 8Q")]
    NoMaterial,
    #[error("«{}» non è un pezzo; si possono usare {}", escape(.0.to_string()), .1.alphabet().typed.chars().map(String::from).collect::<Vec<_>>().join(" "))]
    BadLetter(char, Letters),
    #[error("dopo «{0}» manca la lettera di un pezzo: il numero va prima, come in 8Q")]
    DanglingCount(String),
    #[error("il numero davanti a «{0}» deve essere almeno 1")]
    ZeroCount(char),
    #[error("la regola check richiede esattamente un re bianco e un re nero")]
    KingsNeeded,
    #[error("il pezzo da contare casella per casella non è nel materiale")]
    AbsentPiece,
    #[error("le dimensioni si scrivono COLONNExTRAVERSE, per esempio 8x8")]
    MalformedShape,
    #[error("la scacchiera deve avere da 1 a 64 caselle, e al massimo 26 colonne")]
    OversizedShape,
}
