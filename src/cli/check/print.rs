//! `--print`: a board in place of its verdict.

use scacco::report::{self, Described};
use scacco::text::escape;

/// Appends text as it was written, without the empty lines around it and with an end to its last.
#[inline]
pub fn as_written(out: &mut Vec<u8>, text: &[u8], on_terminal: bool) {
    let is_content = |byte: &u8| !matches!(byte, b'\r' | b'\n');
    let start = text.iter().position(is_content).unwrap_or_default();
    let end = text.iter().rposition(is_content).map_or(start, |last| last + 1);
    if on_terminal {
        return escaped(out, &text[start..end]);
    }
    out.extend_from_slice(&text[start..end]);
    if text[end..].starts_with(b"\r\n") {
        out.push(b'\r');
    }
    out.push(b'\n');
}

fn escaped(out: &mut Vec<u8>, text: &[u8]) {
    for line in text.split(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let cells: Vec<_> = line.split(|&byte| byte == b'\t').map(escape).collect();
        out.extend_from_slice((cells.join("\t") + "\n").as_bytes());
    }
}

#[inline(never)]
pub fn as_fen<P: Described>(out: &mut Vec<u8>, position: &P) {
    out.extend_from_slice(report::placement(position).as_bytes());
    out.push(b'\n');
}

#[inline(never)]
pub fn as_strict<P: Described>(out: &mut Vec<u8>, position: &P) {
    for row in position.diagram().rows() {
        out.extend_from_slice(row);
        out.push(b'\n');
    }
    out.push(b'\n');
}
