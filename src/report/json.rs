//! Answers as JSON, one object a line.

use serde_json::json;

use super::Described;
use crate::board::{ByColor, Color};
use crate::check::{EnPassant, MateTotals, Totals};
use crate::parse::Error;

/// Writes the records of one input.
#[derive(Clone, Debug)]
pub struct Records {
    file: Option<String>,
    /// How each of its verdicts starts, with the name already escaped.
    opening: String,
}

impl Records {
    /// For the input with this name; `None` if it is not a file.
    pub fn new(file: Option<String>) -> Self {
        Self { opening: format!(r#"{{"file":{},"line":"#, json!(file)), file }
    }

    /// Appends a board's record. There may be millions, so it is put together from fixed parts.
    #[inline(always)] // It is part of the bulk reader.
    pub fn write_verdict<P: Described>(&self, out: &mut Vec<u8>, line: u64, position: &P) {
        self.write_record(out, line, position, |_, _| {});
    }

    /// The same, with each side's `mate` and, if it is in check, its `escapes`.
    pub fn write_mate_verdict<P: Described>(
        &self,
        out: &mut Vec<u8>,
        line: u64,
        position: &P,
        en_passant: EnPassant,
    ) {
        self.write_record(out, line, position, |out, color| {
            let escapes = position.escapes(color, en_passant);
            let is_mate = if escapes.is_empty() {
                position.is_mate(color, || en_passant)
            } else {
                Some(false)
            };
            out.extend_from_slice(match is_mate {
                Some(true) => br#","mate":true"#,
                Some(false) => br#","mate":false"#,
                None => br#","mate":null"#,
            });
            if position.in_check(color) {
                out.extend_from_slice(br#","escapes":["#);
                for (number, escape) in escapes.into_iter().enumerate() {
                    out.extend((number > 0).then_some(b','));
                    P::write_move(out, escape);
                }
                out.push(b']');
            }
        });
    }

    #[inline(always)] // It is part of the bulk reader.
    fn write_record<P: Described>(
        &self,
        out: &mut Vec<u8>,
        line: u64,
        position: &P,
        write_more: impl Fn(&mut Vec<u8>, Color),
    ) {
        out.extend_from_slice(self.opening.as_bytes());
        out.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
        write_side(out, position, Color::White);
        write_more(out, Color::White);
        out.push(b'}');
        write_side(out, position, Color::Black);
        write_more(out, Color::Black);
        out.extend_from_slice(b"}}\n");
    }

    /// Appends an error's record, with `message` as its wording.
    pub fn write_error(&self, out: &mut Vec<u8>, error: &Error, message: &str) {
        let record = json!({
            "file": self.file,
            "line": error.line,
            "column": error.column,
            "error": error.kind.code(),
            "message": message,
        });
        out.extend_from_slice(format!("{record}\n").as_bytes());
    }
}

/// Leaves the side's object open.
#[inline(always)] // It is part of the bulk reader.
fn write_side<P: Described>(out: &mut Vec<u8>, position: &P, color: Color) {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(P::KEYS[color].as_bytes());
    out.extend_from_slice(br#"":{"king":"#);
    P::write_square(out, position.king(color));
    if !position.in_check(color) {
        return out.extend_from_slice(br#","check":false,"attackers":[]"#);
    }
    out.extend_from_slice(br#","check":true,"attackers":["#);
    for square in position.attackers(color) {
        out.extend_from_slice(br#"{"piece":""#);
        out.extend(position.letter_at(square));
        out.extend_from_slice(br#"","square":"#);
        P::write_square(out, square);
        out.extend_from_slice(b"},");
    }
    out.pop();
    out.push(b']');
}

/// The totals' record.
pub fn summary<P: Described>(totals: &Totals, mates: Option<MateTotals>) -> String {
    let with = |white, black| totals.with(ByColor { white, black });
    let mut record = json!({ "boards": totals.boards(),
        "none": with(false, false),
        P::KEYS.white: with(true, false),
        P::KEYS.black: with(false, true),
        "both": with(true, true),
        "errors": totals.errors, });
    if let Some(mates) = mates {
        record["mate"] = mates.certain.into();
        record["mate_unknown"] = mates.unknown.into();
    }
    format!("{record}\n")
}
