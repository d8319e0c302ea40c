//! Students' names, which Moodle spells one way in a zip and another in a worksheet.

/// A name's words in lower case and in order, with only their letters and digits.
pub(super) fn words(name: &str) -> Vec<String> {
    let word = |word: &str| {
        word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let words = name.split(|c: char| c.is_whitespace() || c == '_').map(word);
    words.filter(|word: &String| !word.is_empty()).collect()
}

/// Whether two names have the same words, in any order.
pub(super) fn are_same(one: &str, other: &str) -> bool {
    let sorted = |name| {
        let mut words = words(name);
        words.sort_unstable();
        words
    };
    sorted(one) == sorted(other) && !words(one).is_empty()
}

/// Whether they could be one person's: a spreadsheet or an unzipper may have spoilt some letters,
/// and blind marking hides the name altogether.
pub(super) fn may_be_same(one: &str, other: &str) -> bool {
    let is_hidden =
        |name: &str| words(name).is_empty() || ["Partecipante", "Participant"].contains(&name);
    let (own, others) = (words(one), words(other));
    is_hidden(one) || is_hidden(other) || own.iter().any(|word| others.contains(word))
}

/// The number in «Partecipante21», however it is spaced.
pub(super) fn participant_number(text: &str) -> Option<String> {
    let text = words(text).concat();
    let number = text.strip_prefix("partecipante").or(text.strip_prefix("participant"))?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| number.to_owned())
}

/// Whether it starts as the names that Moodle gives to groups do.
pub(super) fn is_a_groups(name: &str) -> bool {
    words(name).first().is_some_and(|word| ["gruppo", "group"].contains(&&**word))
}

/// As Moodle writes a name in a zip: `clean_filename`, after `_` has become a space.
pub(super) fn as_in_a_zip(name: &str) -> String {
    let kept = name.chars().filter(|&c| !c.is_control() && !"&<>\"`|':\\/".contains(c));
    kept.collect::<String>().replace('_', " ").trim().to_owned()
}

/// Fit for a file's name on any system. It has no `_`, at which Moodle splits an uploaded name.
pub(super) fn for_a_file(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -'.".contains(c);
    let name: String = name.chars().take(50).map(|c| if is_plain(c) { c } else { '-' }).collect();
    let name = name.trim_matches(['.', ' ']);
    if name.is_empty() { "-" } else { name }.to_owned()
}
