//! Code that a student pasted into Moodle's editor, which the download has as a web page.

use html5gum::{Token, Tokenizer};

use super::Files;

/// What Moodle calls the page, and what the source made from it is called too.
pub(in crate::grade) const STEM: &str = "onlinetext";

/// What gives each language away, and its files' ending. The first that matches wins.
const SIGNS: [(&str, &str); 7] = [
    ("<iostream>", "cpp"),
    ("std::cout", "cpp"),
    ("using namespace", "cpp"),
    ("#include", "c"),
    ("void main(", "java"),
    ("fn main(", "rs"),
    ("print(", "py"),
];

/// Puts a source file beside each such page that holds code.
pub(super) fn extract_code(files: &mut Files) {
    let source = |(name, page): (&String, &Vec<u8>)| {
        let stem =
            name.strip_suffix(".html").filter(|stem| stem.rsplit('/').next() == Some(STEM))?;
        let text = text_of(&String::from_utf8_lossy(page));
        let (_, ending) = SIGNS.iter().find(|(sign, _)| text.contains(sign))?;
        Some((format!("{stem}.{ending}"), text.into_bytes()))
    };
    for (name, content) in files.iter().filter_map(source).collect::<Vec<_>>() {
        files.entry(name).or_insert(content);
    }
}

/// The page's preformatted blocks if it has any, and otherwise all its lines. Indents are kept.
fn text_of(page: &str) -> String {
    let (mut prose, mut blocks, mut is_in_block) = (String::new(), String::new(), false);
    for Ok(token) in Tokenizer::new(page) {
        let text = if is_in_block { &mut blocks } else { &mut prose };
        match token {
            Token::StartTag(tag) if tag.name == b"pre" => is_in_block = true,
            Token::StartTag(tag) if tag.name == b"br" => text.push('\n'),
            Token::EndTag(tag) if [&b"pre"[..], b"p", b"div", b"li"].contains(&&tag.name[..]) => {
                text.push('\n');
                is_in_block &= tag.name != b"pre";
            }
            Token::String(part) if is_in_block => *text += &String::from_utf8_lossy(&part),
            Token::String(part) => *text += &String::from_utf8_lossy(&part).replace('\n', ""),
            _ => {}
        }
    }
    if blocks.trim().is_empty() { prose } else { blocks }.replace('\u{a0}', " ")
}
