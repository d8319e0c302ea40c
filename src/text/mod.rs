//! From bytes to numbered lines, and back to text that is safe to print. It knows no game.

mod decode;
mod escape;
mod lines;

pub use decode::{SIZE_LIMIT, Unreadable, read_whole};
pub(crate) use decode::{decoded, refuse_documents};
pub(crate) use escape::is_control;
pub use escape::{escape, escape_path};
pub(crate) use lines::{Line, Lines};
