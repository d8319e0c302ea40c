//! The archives that students hand in.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use sevenz_rust2::{ArchiveReader, Password};
use zip::ZipArchive;

use super::bounds::MOST_BYTES;
use super::files::tidy;
use crate::grade::Reason;

/// In a tar or a 7z, clutter must be unpacked to get past it. This bounds that work.
const MOST_UNPACKED: u64 = 4 * MOST_BYTES;

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Zip,
    SevenZ,
    Tar,
    TarGz,
    /// It cannot be opened, and may hold the real solution, so it is not passed over.
    Other,
}

pub(super) struct Member<'a> {
    pub path: &'a str,
    pub is_file: bool,
    pub content: &'a mut dyn Read,
}

type Take<'a> = &'a mut dyn FnMut(Member) -> Result<(), Reason>;

impl Packing {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Some(match name.rsplit_once('.')? {
            (_, "zip") => Self::Zip,
            (_, "7z") => Self::SevenZ,
            (_, "tar") => Self::Tar,
            (_, "tgz") => Self::TarGz,
            (stem, "gz") if stem.ends_with(".tar") => Self::TarGz,
            (_, "rar" | "gz" | "xz" | "txz" | "bz2" | "tbz" | "tbz2" | "zst" | "zipx") => {
                Self::Other
            }
            _ => return None,
        })
    }

    pub fn unpack(self, content: &[u8], name: &str, take: Take) -> Result<(), Reason> {
        match self {
            Self::Zip => {
                let mut zip = ZipArchive::new(Cursor::new(content)).map_err(|_| broken(name))?;
                let mut paths = entry_names(&zip).into_iter().enumerate();
                paths.try_for_each(|(at, path)| zip_member(&mut zip, at, name, &path, take))
            }
            Self::SevenZ => unpack_7z(content, name, take),
            Self::Tar => unpack_tar(content, name, take),
            Self::TarGz => unpack_tar(MultiGzDecoder::new(content), name, take),
            Self::Other => Err(Reason::UnknownArchive(tidy(name))),
        }
    }
}

pub(super) fn zip_member<R: Read + Seek>(
    zip: &mut ZipArchive<R>,
    index: usize,
    name: &str,
    path: &str,
    take: Take,
) -> Result<(), Reason> {
    let mut entry = zip.by_index(index).map_err(|_| broken(&format!("{name}/{path}")))?;
    take(Member { path, is_file: entry.is_file() && !path.ends_with('\\'), content: &mut entry })
}

fn unpack_tar(source: impl Read, name: &str, take: Take) -> Result<(), Reason> {
    let mut tar = tar::Archive::new(source.take(MOST_UNPACKED));
    let taken = tar.entries().map_err(|_| broken(name))?.try_for_each(|entry| {
        let mut entry = entry.map_err(|_| broken(name))?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        take(Member {
            path: &path,
            is_file: entry.header().entry_type().is_file(),
            content: &mut entry,
        })
    });
    if tar.into_inner().limit() == 0 { Err(Reason::TooLarge) } else { taken }
}

fn unpack_7z(content: &[u8], name: &str, take: Take) -> Result<(), Reason> {
    let most_kib = (MOST_UNPACKED >> 10) as usize;
    let mut reader =
        ArchiveReader::new_with_memory_limit(Cursor::new(content), Password::empty(), most_kib)
            .map_err(|_| broken(name))?;
    reader.set_thread_count(1);
    let sizes = reader.archive().files.iter().map(|entry| entry.size);
    if sizes.fold(0, u64::saturating_add) > MOST_UNPACKED {
        return Err(Reason::TooLarge);
    }
    let mut taken = Ok(());
    let unpacked = reader.for_each_entries(|entry, content| {
        if taken.is_ok() {
            taken = take(Member { path: &entry.name, is_file: !entry.is_directory, content });
            io::copy(content, &mut io::sink())?;
        }
        Ok(taken.is_ok())
    });
    taken.and(unpacked.map_err(|_| broken(name)))
}

pub(in crate::grade) fn entry_names<R: Read + Seek>(zip: &ZipArchive<R>) -> Vec<String> {
    zip.file_names().map(|name| name.unwrap_or_default().into_owned()).collect()
}

pub(super) fn broken(name: &str) -> Reason {
    Reason::BrokenArchive(tidy(name))
}
