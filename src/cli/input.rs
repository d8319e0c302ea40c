//! Where boards come from, and how they are to be read.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use clap::ValueEnum;
use scacco::Color;
use scacco::parse::Error;
use scacco::parse::{Format, Found, Letters, Readable, Reader};
use scacco::text::{self, escape_path};

use super::save::is_standard_stream;

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    File(&'a Path),
    Stdin,
    /// The text of `--fen`.
    Argument(&'a str),
}

impl<'a> Origin<'a> {
    pub fn named(name: &'a OsStr) -> Self {
        let path = Path::new(name);
        if is_standard_stream(path) { Self::Stdin } else { Self::File(path) }
    }

    pub fn open(self) -> io::Result<Box<dyn Read + Send + 'a>> {
        Ok(match self {
            Self::File(path) => Box::new(open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Argument(text) => Box::new(text.as_bytes()),
        })
    }

    /// Reads its only board, and leaves in `text` what was read.
    pub fn read<B: Readable>(
        self,
        reader: &Reader<B>,
        text: &mut Vec<u8>,
    ) -> Result<Found<B>, Error> {
        text.clear();
        text::read_whole(self.open()?, text)?;
        reader.read(text)
    }

    /// Lets a pipe hold more, so that its writer and its reader wait for each other less.
    pub fn widen(self) {
        #[cfg(target_os = "linux")]
        if let Self::Stdin = self {
            let _not_a_pipe = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
        }
    }

    pub fn size(self) -> Option<u64> {
        let Self::File(path) = self else { return None };
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    /// Its name in text.
    pub fn label(self) -> String {
        match self {
            Self::File(path) => escape_path(path),
            Self::Stdin => "-".to_owned(),
            Self::Argument(_) => "--fen".to_owned(),
        }
    }

    /// Its name in JSON.
    pub fn json_name(self) -> Option<String> {
        match self {
            Self::File(path) => Some(path.to_string_lossy().into_owned()),
            Self::Stdin => Some(self.label()),
            Self::Argument(_) => None,
        }
    }
}

/// Windows has other words for a folder, and for a wildcard that matched nothing.
fn open(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied if path.is_dir() => io::ErrorKind::IsADirectory.into(),
        io::ErrorKind::InvalidFilename if cfg!(windows) => io::ErrorKind::NotFound.into(),
        _ => error,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub format: Format,
    pub letters: Letters,
    pub batch: bool,
    /// The side at the bottom of a board with no labels, if the user has said.
    pub view: Option<Color>,
    pub swaps_colors: bool,
}

impl Reading {
    /// One board in English letters.
    pub const fn single(format: Format) -> Self {
        Self { format, letters: Letters::English, batch: false, view: None, swaps_colors: false }
    }

    pub fn reader<B: Readable>(self) -> Reader<B> {
        Reader::new(self.format, self.letters)
            .seen_from(self.view)
            .swapping_colors(self.swaps_colors)
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum FormatName {
    #[default]
    Strict,
    Loose,
    Fen,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Strict => Self::Strict,
            FormatName::Loose => Self::Loose,
            FormatName::Fen => Self::Fen,
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum LettersName {
    #[default]
    En,
    It,
}

impl From<LettersName> for Letters {
    fn from(name: LettersName) -> Self {
        match name {
            LettersName::En => Self::English,
            LettersName::It => Self::Italian,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ViewName {
    #[value(aliases = ["bianco", "red", "rosso"])]
    White,
    #[value(alias = "nero")]
    Black,
}

impl From<ViewName> for Color {
    fn from(name: ViewName) -> Self {
        match name {
            ViewName::White => Self::White,
            ViewName::Black => Self::Black,
        }
    }
}
