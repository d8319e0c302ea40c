//! FEN and EPD records. The placement is read wherever it stands on its line.

mod record;
mod search;

pub(crate) use self::record::refuse_pgn;
pub(super) use self::record::{en_passant, is_header, read};
pub(super) use self::search::has_placement;
