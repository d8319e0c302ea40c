//! Help, usage errors, completions and the man page.

use crate::scacco;

const SUBCOMMANDS: [&str; 10] = [
    "draw",
    "xiangqi",
    "xiangqi moves",
    "xiangqi check",
    "count",
    "grade",
    "cases",
    "completions",
    "man",
    "help",
];

fn assert_italian(text: &str) {
    let english = [
        "usage",
        "options",
        "arguments",
        "commands",
        "error",
        "print",
        "possible",
        "values",
        "default",
        "the",
        "for",
        "information",
        "required",
        "unexpected",
        "invalid",
        "cannot",
        "found",
        "number",
    ];
    // One option is called `--print`, which the man page writes with backslashes.
    let text = text.replace("-print", "");
    for word in text.split(|c: char| !c.is_alphabetic()) {
        assert!(!english.contains(&&*word.to_lowercase()), "«{word}» in {text}");
    }
}

#[test]
fn help_is_italian() {
    for subcommand in [""].iter().chain(&SUBCOMMANDS) {
        let ran = scacco(&format!("{subcommand} --help"));
        assert!(ran.status == 0 && ran.out.contains("Uso: scacco"), "{ran:?}");
        assert_italian(&ran.out);
        assert_eq!(scacco(&format!("help {subcommand}")).out, ran.out);
    }
}

#[test]
fn usage_errors_are_italian_and_name_the_cause() {
    for (arguments, cause) in [
        ("", "Uso: scacco"),
        ("--jsn a", "forse intendevi --json"),
        ("--format pgn a", "strict, loose, fen"),
        ("a --in-check", "manca il valore"),
        ("--json=yes a", "non accetta"),
        ("-l a", "--in-check"),
        ("--explain --summary a", "insieme"),
        ("--explain --json a", "insieme"),
        ("--svg x.svg a b", "più file"),
        ("--fen 8 a", "insieme"),
        ("--explain man", "prima del comando"),
        ("grade", "manca"),
        ("grade --seed x a.c", "numero intero"),
        ("grade --timeout 0 a.c", "serve un numero"),
        ("cases", "--out"),
        ("xiangqi", "moves"),
        ("xiangqi move", "forse intendevi moves"),
        ("xiangqi moves a", "un punto"),
        ("completions", "SHELL"),
        ("completions dos", "zsh"),
        ("man page", "di troppo"),
        ("help nothing", "sconosciuto"),
    ] {
        let ran = scacco(arguments);
        assert_eq!((ran.status, &*ran.out), (2, ""), "{arguments}");
        assert!(ran.err.starts_with("scacco: ") && ran.err.contains(cause), "{ran:?}");
        assert_italian(&ran.err);
    }
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(scacco(&format!("completions {shell}")).out.contains("in-check"));
    }
    let page = scacco("man").out;
    assert!(page.contains(r"\-\-in\-check") && page.contains("SCACCO COMPLETIONS"));
    assert_italian(&page);
}
