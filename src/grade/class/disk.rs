//! Writing that an interruption cannot leave half done.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// The file is complete before it gets its name. `durably` also waits for the disk.
pub(super) fn write_whole(path: &Path, content: &[u8], durably: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new()
        .prefix(".scacco-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(content)?;
    if durably {
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
