//! However a stream is cut, shared out and vectorised, it reads as the careful reader reads it.

use std::io::{self, Read};
use std::sync::Mutex;

use fearless_simd::Level;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;

use super::queue::Queue;
use super::worker::scan_with;
use crate::board::{Board, Color, Diagram, Shape, Square};
use crate::parse::{Error, ErrorKind, Format, Found, Item, Letters, Readable, Reader};
use crate::text::{Lines, SIZE_LIMIT};

type Entries<B> = Vec<Result<Found<B>, Error>>;

/// Gives its text in pieces of random length.
struct Trickle<'a>(&'a [u8], usize, Random);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.2.random_range(1..=self.1).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn careful<B: Readable>(reader: &Reader<B>, text: &[u8]) -> Entries<B> {
    let mut lines = Lines::new(text);
    let mut items: Vec<_> = std::iter::from_fn(|| reader.next_item(&mut lines)).collect();
    items.retain(|item| !matches!(item, Item::Header(_)));
    items.pop_if(|last| matches!(last, Item::EndMark(_)));
    if items.is_empty() {
        return vec![Err(ErrorKind::Empty.into())];
    }
    let entry = |item| match item {
        Item::Board(found, _) => Ok(found),
        Item::Damaged(error) | Item::EndMark(error) => Err(error),
        Item::Header(_) => unreachable!(),
    };
    items.into_iter().map(entry).collect()
}

fn streamed<B: Readable>(
    level: Level,
    reader: &Reader<B>,
    text: &[u8],
    piece: usize,
) -> Entries<B> {
    let mut entries = Vec::new();
    let visit = Mutex::new(|entry| {
        entries.push(entry);
        Ok(())
    });
    let source = Box::new(Trickle(text, piece, Random::seed_from_u64(text.len() as u64)));
    scan_with(level, reader, source, &|| Queue { entries: Vec::new(), visit: &visit }).unwrap();
    entries
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)].iter().flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// What a game's boards are made of: its kings where they may stand, and its other letters.
struct Stock {
    kings: fn(&mut Random) -> [(Square, u8); 2],
    others: &'static [u8],
}

const CHESS: Stock = Stock {
    kings: |random| b"Kk".map(|king| (Shape::CHESS.square(random.random_range(0..64)), king)),
    others: b"QRBNPqrbnp",
};

const XIANGQI: Stock = Stock {
    kings: |random| {
        [(0, b'G'), (7, b'g')].map(|(rank, king)| {
            (Square::new(random.random_range(3..6), rank + random.random_range(0..3)), king)
        })
    },
    others: b"ACEHRSacehrs",
};

fn written<B: Readable>(
    random: &mut Random,
    stock: &Stock,
    format: Format,
    letters: Letters,
) -> String {
    let mut diagram = Diagram::empty(B::SIZE);
    if format != Format::Fen && random.random_ratio(1, 25) {
        return format!("{diagram}\n");
    }
    let mut squares: Vec<_> = B::SIZE.squares().collect();
    squares.shuffle(random);
    for &square in &squares[..random.random_range(0..=squares.len())] {
        diagram.set(square, stock.others.choose(random).copied());
    }
    (stock.kings)(random).into_iter().for_each(|(square, king)| diagram.set(square, Some(king)));
    let rows: String = diagram.to_string().bytes().map(|letter| letters.spell(letter)).collect();
    if format == Format::Loose && random.random() {
        return rows.chars().flat_map(|c| [c, ' ']).collect::<String>().replace("\n ", "\n") + "\n";
    }
    if format != Format::Fen {
        return rows + "\n";
    }
    let runs = (1..=9).rev();
    let placement = runs.fold(rows.trim_end().replace('\n', "/"), |placement, run| {
        placement.replace(&".".repeat(run), &run.to_string())
    });
    let before = ["", "", "", "7,", "id\t", "{\"fen\":\"", "#,", "position fen ", "a/b,"]
        .choose(random)
        .unwrap();
    let second = ",8/8/8/k7/8/8/8/K7\n";
    format!("{before}{placement}")
        + [
            second,
            "\" moves e2e4\n",
            ",https://a.org/b/c/d\n",
            "\n",
            " w - - 0 1\n",
            ";bm e4\n",
            "\t\n",
            ",1\n",
            "/ b\n",
        ]
        .choose(random)
        .unwrap()
}

fn damage(random: &mut Random, text: &mut Vec<u8>) {
    let at = random.random_range(0..text.len());
    let byte = *b"\n\n\r\r \t./#;,%\"x01289KkGgRp\x80\xff".choose(random).unwrap();
    match random.random_range(0..4) {
        0 => drop(text.remove(at)),
        1 => text.insert(at, byte),
        2 => text[at] = byte,
        _ => text[at] = random.random_range(b'\t'..=255),
    }
}

fn agree<B: Readable + PartialEq + std::fmt::Debug>(stock: &Stock, readings: &[(Format, Letters)]) {
    let random = &mut Random::seed_from_u64(3);
    for &(format, letters) in readings {
        // The last sizes are past the point at which threads start.
        for (round, boards) in (0..200).map(|round| round % 30).chain([25_000; 2]).enumerate() {
            let view = [None, None, Some(Color::White), Some(Color::Black)][round % 7 % 4];
            let is_chess = B::SIZE == Shape::CHESS;
            let reader = Reader::<B>::new(format, letters).seen_from(view.filter(|_| is_chess));
            let reader = reader.swapping_colors(is_chess && round % 5 == 4);
            let text: String =
                (0..boards).map(|_| written::<B>(random, stock, format, letters)).collect();
            let mut text =
                text.replace('\n', ["\n", "\r\n", " \t\n", "\r"][round % 4]).into_bytes();
            (0..random.random_range(0..=boards / 2))
                .take(3000)
                .for_each(|_| damage(random, &mut text));

            let expected = careful(&reader, &text);
            assert!(boards < 20 || expected.iter().any(Result::is_ok));
            for (level, piece) in levels().into_iter().cycle().zip([1 << 20, 5000, 70_000, 900, 7])
            {
                let piece = if boards > 100 { piece.max(900) } else { piece };
                let found = streamed(level, &reader, &text, piece);
                let difference = found.iter().zip(&expected).find(|(one, other)| one != other);
                assert_eq!(difference, None, "{format:?}, round {round}, {level:?}");
                assert_eq!(found.len(), expected.len());
            }
        }
    }
}

#[test]
fn chess_blocks_agree() {
    use {Format::*, Letters::*};
    agree::<Board>(&CHESS, &[(Strict, English), (Strict, Italian), (Loose, English)]);
}

#[test]
fn chess_records_agree() {
    agree::<Board>(&CHESS, &[(Format::Fen, Letters::English), (Format::Fen, Letters::Italian)]);
}

#[test]
fn xiangqi_blocks_and_records_agree() {
    let readings = [(Format::Strict, Letters::English), (Format::Fen, Letters::English)];
    agree::<crate::xiangqi::PlayableBoard>(&XIANGQI, &readings);
}

#[test]
fn the_size_limit_does_not_depend_on_where_reads_end() {
    let reader = Reader::<Board>::new(Format::Fen, Letters::English);
    let record = "k7/8/8/8/8/8/8/K7 ";
    for (length, piece) in [SIZE_LIMIT, SIZE_LIMIT + 1].into_iter().flat_map(|l| [(l, 999), (l, l)])
    {
        let long = record.to_owned() + &"x".repeat(length - record.len());
        let text = format!("{record}\r\n{long}\r\n{record}\r\n");
        let entries = streamed(Level::new(), &reader, text.as_bytes(), piece);
        let lines: Vec<_> =
            entries.into_iter().map(|entry| entry.map(|found| found.line)).collect();
        if length == SIZE_LIMIT {
            assert_eq!(lines, [Ok(1), Ok(2), Ok(3)]);
        } else {
            assert_eq!(lines, [Ok(1), Err(ErrorKind::BlockTooLarge.on_line(2))]);
        }
    }
}
