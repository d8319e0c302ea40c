//! Makes other people's text safe to print on a terminal.

use std::fmt::Write;
use std::path::Path;

/// The text with every control character, and every byte that is not UTF-8, spelt out.
///
/// ```
/// assert_eq!(scacco::text::escape(b"a\x1b[2J\n\xff"), r"a\x1b[2J\n\xff");
/// ```
pub fn escape(text: impl AsRef<[u8]>) -> String {
    let mut escaped = String::with_capacity(text.as_ref().len());
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if !is_control(character) {
                escaped.push(character);
            } else if let Ok(ascii @ ..128) = u8::try_from(character) {
                let _ = write!(escaped, "{}", ascii.escape_ascii());
            } else {
                escaped.extend(character.escape_unicode());
            }
        }
        let _ = write!(escaped, "{}", chunk.invalid().escape_ascii());
    }
    escaped
}

/// A path as [`escape`] prints it.
pub fn escape_path(path: impl AsRef<Path>) -> String {
    escape(path.as_ref().as_os_str().as_encoded_bytes())
}

/// Includes the characters that break a line, take no room or reverse the direction of writing.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}')
}
