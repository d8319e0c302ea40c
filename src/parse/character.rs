//! Names a stray character so that a person can find it, even one that cannot be seen.

use crate::text::is_control;

pub(super) fn describe(character: char) -> String {
    let code = format!("U+{:04X}", u32::from(character));
    let name = match character {
        ' ' => "spazio",
        '\t' => "tabulazione",
        '\0' => "byte nullo: il file è binario, o in UTF-16 senza BOM; va salvato in UTF-8",
        '\u{a0}' | '\u{202f}' => "spazio unificatore",
        '\u{fffd}' => "byte che non è testo UTF-8",
        '…' => "«…», tre puntini uniti in un solo carattere dalla correzione automatica",
        _ if character.is_ascii_graphic() => return format!("«{character}»"),
        _ if character.is_whitespace() => "spazio speciale",
        _ if is_control(character) || character.escape_debug().len() > 1 => "invisibile",
        _ => return format!("{code} («{character}»)"),
    };
    format!("{code} ({name})")
}
