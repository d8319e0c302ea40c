//! Every reader of boards: no panic, and the bulk reader finds just what the careful one does.

#![no_main]

use std::fmt::Debug;

use scacco::parse::{Format, Found, Letters, Readable, Reader, Sketch};
use scacco::{Board, batch, text, xiangqi};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = Vec::new();
    if text::read_whole(bytes, &mut text).is_err() {
        return;
    }
    for format in [Format::Strict, Format::Loose, Format::Fen] {
        compare::<Board>(format, Letters::English, bytes, &text);
        compare::<Sketch>(format, Letters::English, bytes, &text);
        compare::<Board>(format, Letters::Italian, bytes, &text);
        compare::<xiangqi::Board>(format, Letters::English, bytes, &text);
        compare::<xiangqi::PlayableBoard>(format, Letters::English, bytes, &text);
    }
});

fn compare<B: Readable + PartialEq + Debug>(
    format: Format,
    letters: Letters,
    bytes: &[u8],
    text: &[u8],
) {
    let reader = Reader::<B>::new(format, letters);
    if let Err(error) = reader.read(text) {
        assert!(!error.to_string().contains(char::is_control));
    }

    let (mut in_bulk, mut is_document) = (Vec::new(), false);
    batch::for_each(&reader, bytes, |entry| {
        is_document |= entry.as_ref().is_err_and(|error| error.kind.code() == "not-text");
        in_bulk.extend(entry);
        Ok(())
    })
    .unwrap();

    let text = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = (0..).zip(text.split('\n')).collect();
    let is_blank = |line: &str| {
        line.strip_prefix('\u{feff}').unwrap_or(line).trim_matches([' ', '\t']).is_empty()
    };
    let units = lines
        .chunk_by(|(_, one), (_, next)| format != Format::Fen && !is_blank(one) && !is_blank(next));
    let one_by_one = units.filter_map(|unit| {
        let text: Vec<_> = unit.iter().map(|&(_, line)| line).collect();
        let found = reader.read(text.join("\n").as_bytes()).ok()?;
        Some(Found { line: unit[0].0 + found.line, ..found })
    });
    assert!(is_document || in_bulk == one_by_one.collect::<Vec<_>>(), "{format:?}");
}
