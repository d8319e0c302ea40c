//! Cleans a line of what a program put around its squares: colour codes, quotes, and the syntax of
//! arrays. What is left of one row is a *strip*. A line that holds a whole array gives several.

use super::thresholds::LEAST_LIST_ITEMS;
use crate::board::Shape;
use crate::text::Line;

/// Stands for `' '` and `''`, and for each space of a row that is written as one string.
pub(super) const QUOTED_BLANK: char = '␣';

/// A character, and its column from 1.
pub(super) type Glyph = (usize, char);

pub(super) struct Strip<'a> {
    pub line: Line<'a>,
    pub glyphs: Vec<Glyph>,
}

impl<'a> Strip<'a> {
    pub fn all_of(line: Line<'a>, shape: Shape) -> Vec<Self> {
        let mut glyphs = without_colors(&line.untrimmed());
        drop_side_to_move(&mut glyphs);
        if !glyphs.iter().any(|&(_, c)| "\"'[{".contains(c)) {
            return vec![Self { line, glyphs }];
        }
        let (glyphs, row_ends) = unquoted(&glyphs, shape.files.into());
        rows_of(&glyphs, &row_ends)
            .into_iter()
            .map(|row| Self { line, glyphs: row.to_vec() })
            .collect()
    }

    pub fn characters(&self) -> impl Iterator<Item = char> + Clone {
        self.glyphs.iter().map(|&(_, character)| character)
    }

    pub fn text(&self) -> String {
        self.characters().collect()
    }
}

/// Leaves out what colouring programs write: `ESC [ … m`, `ESC [ K` and `ESC ( B`.
fn without_colors(text: &str) -> Vec<Glyph> {
    let (mut glyphs, mut rest) = (Vec::with_capacity(text.len()), (1..).zip(text.chars()));
    while let Some(glyph) = rest.next() {
        let mut ahead = rest.clone();
        let is_color = glyph.1 == '\x1b' && {
            let mut signs =
                ahead.by_ref().map(|(_, c)| c).filter(|&c| !c.is_ascii_digit() && c != ';');
            matches!(
                (signs.next(), signs.next()),
                (Some('['), Some('m' | 'K')) | (Some('('), Some('B'))
            )
        };
        if is_color { rest = ahead } else { glyphs.push(glyph) }
    }
    glyphs
}

/// Fairy-Stockfish puts ` *` after the frame, or after the rank's number, of the side to move.
fn drop_side_to_move(glyphs: &mut Vec<Glyph>) {
    if let [before @ .., (_, ' '), (_, '*')] = &glyphs[..]
        && before
            .iter()
            .rev()
            .find(|(_, c)| !c.is_ascii_digit() && *c != ' ')
            .is_some_and(|&(_, c)| c == '|')
    {
        glyphs.truncate(before.len());
    }
}

/// Marks the quoted blanks, and gives the place just after each list or string that could be a row.
fn unquoted(glyphs: &[Glyph], files: usize) -> (Vec<Glyph>, Vec<usize>) {
    let (mut marked, mut row_ends) = (Vec::with_capacity(glyphs.len()), Vec::new());
    let (mut rest, mut commas, mut strings) = (glyphs, 0, 0);
    while let [glyph @ (column, character), after @ ..] = rest {
        marked.push(*glyph);
        rest = after;
        match character {
            '"' | '\'' => {
                let Some(length) = after.iter().position(|(_, other)| other == character) else {
                    continue;
                };
                let content = &after[..length];
                // With any other sign for empty squares, spaces are only there to set squares apart.
                let has_blanks = length == 1
                    || length == files
                        && content.iter().all(|&(_, c)| c == ' ' || c.is_alphabetic() || c > '♓');
                let mark = |&(column, c): &Glyph| {
                    (column, if has_blanks && c == ' ' { QUOTED_BLANK } else { c })
                };
                marked.extend(content.iter().map(mark));
                marked.extend((length == 0).then_some((*column, QUOTED_BLANK)));
                marked.push(after[length]);
                (rest, strings) = (&after[length + 1..], strings + 1);
                row_ends.extend((length + 1 >= files).then_some(marked.len()));
            }
            ',' => commas += 1,
            '[' | '{' | ']' | '}' => {
                let is_list =
                    matches!(character, ']' | '}') && strings.max(commas + 1) >= LEAST_LIST_ITEMS;
                row_ends.extend(is_list.then_some(marked.len()));
                (commas, strings) = (0, 0);
            }
            _ => {}
        }
    }
    (marked, row_ends)
}

/// Cuts an array into its rows, and drops the code before the first and after the last.
fn rows_of<'g>(glyphs: &'g [Glyph], row_ends: &[usize]) -> Vec<&'g [Glyph]> {
    let has = |part: &[Glyph], signs: &str| part.iter().any(|&(_, c)| signs.contains(c));
    let Some(&first_end) = row_ends.first() else { return vec![glyphs] };
    // `board = [` and `array([` are code, but `8: [` is a label.
    let opening = glyphs[..first_end].iter().rposition(|&(_, c)| "[{".contains(c)).unwrap_or(0);
    let is_code =
        has(&glyphs[..opening], "=(:") && glyphs[..opening].iter().any(|(_, c)| c.is_alphabetic());
    let (mut rows, mut start) = (Vec::new(), if is_code { opening } else { 0 });
    for &end in row_ends {
        if end <= start {
            continue;
        }
        let tail = &glyphs[end..];
        let gap = tail.iter().take_while(|&&(_, c)| c.is_whitespace() || ",]}".contains(c)).count();
        match tail.get(gap) {
            Some((_, '[' | '{' | '"' | '\'')) => {
                rows.push(&glyphs[std::mem::replace(&mut start, end + gap)..end])
            }
            Some(_) if !has(&tail[gap..=gap], ");/#") && !has(tail, "=") => break,
            _ => return [rows, vec![&glyphs[start..end]]].concat(),
        }
    }
    rows.push(&glyphs[start..]);
    rows
}
