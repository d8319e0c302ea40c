//! The archives that students hand in.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use sevenz_rust2::{ArchiveReader, Password};
use zip::ZipArchive;

use super::{Gatherer, MOST_BYTES, is_clutter, steps, tidy};
use crate::grade::Reason;

/// In a tar or a 7z, clutter must be unpacked to get past it. This bounds that work.
const MOST_UNPACKED: u64 = 4 * MOST_BYTES;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    SevenZ,
    Tar,
    TarGz,
}

impl Format {
    pub fn of(name: &str) -> Option<Self> {
        let endings = [
            (".zip", Self::Zip),
            (".7z", Self::SevenZ),
            (".tar", Self::Tar),
            (".tar.gz", Self::TarGz),
            (".tgz", Self::TarGz),
        ];
        let name = name.to_lowercase();
        endings.into_iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, format)| format)
    }
}

impl Gatherer {
    pub(super) fn add_archive(
        &mut self,
        format: Format,
        content: &[u8],
        name: &str,
    ) -> Result<(), Reason> {
        match format {
            Format::Zip => {
                let mut zip = ZipArchive::new(Cursor::new(content)).map_err(|_| broken(name))?;
                let mut entries = entry_names(&zip).into_iter().enumerate();
                entries.try_for_each(|(at, inner)| self.add_zip_entry(&mut zip, at, name, &inner))
            }
            Format::SevenZ => self.add_7z(content, name),
            Format::Tar => self.add_tar(content, name),
            Format::TarGz => self.add_tar(MultiGzDecoder::new(content), name),
        }
    }

    pub(super) fn add_zip_entry<R: Read + Seek>(
        &mut self,
        zip: &mut ZipArchive<R>,
        index: usize,
        archive: &str,
        inner: &str,
    ) -> Result<(), Reason> {
        let entry = zip.by_index(index).map_err(|_| broken(&format!("{archive}/{inner}")))?;
        self.add_entry(entry.is_file() && !inner.ends_with('\\'), entry, archive, inner)
    }

    fn add_tar(&mut self, source: impl Read, name: &str) -> Result<(), Reason> {
        let mut tar = tar::Archive::new(source.take(MOST_UNPACKED));
        let added = tar.entries().map_err(|_| broken(name))?.try_for_each(|entry| {
            let entry = entry.map_err(|_| broken(name))?;
            let inner = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            self.add_entry(entry.header().entry_type().is_file(), entry, name, &inner)
        });
        if tar.into_inner().limit() == 0 { Err(Reason::TooLarge) } else { added }
    }

    fn add_7z(&mut self, content: &[u8], name: &str) -> Result<(), Reason> {
        let most_kib = (MOST_UNPACKED >> 10) as usize;
        let mut reader =
            ArchiveReader::new_with_memory_limit(Cursor::new(content), Password::empty(), most_kib)
                .map_err(|_| broken(name))?;
        reader.set_thread_count(1);
        let sizes = reader.archive().files.iter().map(|entry| entry.size);
        if sizes.fold(0, u64::saturating_add) > MOST_UNPACKED {
            return Err(Reason::TooLarge);
        }
        let mut added = Ok(());
        let unpacked = reader.for_each_entries(|entry, source| {
            if added.is_ok() {
                added = self.add_entry(!entry.is_directory, &mut *source, name, &entry.name);
                io::copy(source, &mut io::sink())?;
            }
            Ok(added.is_ok())
        });
        added.and(unpacked.map_err(|_| broken(name)))
    }

    fn add_entry(
        &mut self,
        is_file: bool,
        source: impl Read,
        archive: &str,
        inner: &str,
    ) -> Result<(), Reason> {
        if steps(inner).any(is_clutter) {
            return Ok(());
        }
        self.count_entry()?;
        let name = format!("{archive}/{inner}");
        if is_file { self.add_file(source, &name, &|_| broken(&name)) } else { Ok(()) }
    }
}

pub(in crate::grade) fn entry_names<R: Read + Seek>(zip: &ZipArchive<R>) -> Vec<String> {
    zip.file_names().map(|name| name.unwrap_or_default().into_owned()).collect()
}

fn broken(name: &str) -> Reason {
    Reason::BrokenArchive(tidy(name))
}
