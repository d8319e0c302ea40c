//! The chess pieces, each in a box of 100 by 100.

use maud::{Markup, html};

use crate::board::{Color, Piece, Role};

const BASE: &str = "M23 88v-5q0-7 7-7h40q7 0 7 7v5z";

/// A piece's solid parts, back to front, and the thin lines drawn over them.
fn outline(role: Role) -> (&'static [&'static str], &'static str) {
    match role {
        Role::King => (
            &[
                "M46.5 7h7v7h7v7h-7v11h-7V21h-7v-7h7z",
                "M50 28c9 0 11 10 7 20H43c-4-10-2-20 7-20z",
                "M31 76l-1-10C12 54 15 36 30 36c9 0 16 6 20 14c4-8 11-14 20-14c15 0 18 18 0 30l-1 10z",
            ],
            "M50 52v14M33 66h34",
        ),
        Role::Queen => (
            &[
                "M31 76l-2-10L16 32l18 20l-2-30l13 27l5-32l5 32l13-27l-2 30l18-20L71 66l-2 10z",
                "M11 29a5 5 0 1 0 10 0a5 5 0 1 0-10 0M27 19a5 5 0 1 0 10 0a5 5 0 1 0-10 0\
                 M45 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M63 19a5 5 0 1 0 10 0a5 5 0 1 0-10 0\
                 M79 29a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
            ],
            "M33 66h34",
        ),
        Role::Rook => {
            (&["M32 76l4-36l-8-7V16h10v8h7v-8h10v8h7v-8h10v17l-8 7l4 36z"], "M39 40h22M36 68h28")
        }
        Role::Bishop => (
            &[
                "M35 76l5-13C24 52 34 33 50 21c16 12 26 31 10 42l5 13z",
                "M44 16a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
            ],
            "M57 36l-8 13M42 63h16",
        ),
        Role::Knight => (
            &[
                "M31 76c0-13 15-17 17-29c-5 4-10 4-14 7l-6 6c-6 1-13-4-12-10c6-8 9-18 19-26l1-12l9 8\
               c24 1 31 26 28 56z",
            ],
            "M37 34l-2 2M55 29c8 7 11 20 10 38",
        ),
        Role::Pawn => (
            &[
                "M33 76c8-7 11-14 11-24h12c0 10 3 17 11 24z",
                "M38 34a12 12 0 1 0 24 0a12 12 0 1 0-24 0",
                "M39 45h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
            ],
            "",
        ),
    }
}

pub(super) fn draw(letter: u8) -> Markup {
    let Some(piece) = Piece::from_letter(letter) else { return html! {} };
    let (parts, details) = outline(piece.role);
    let (body, detail) = match piece.color {
        Color::White => ("#fff", "#111"),
        Color::Black => ("#2b2b2b", "#e8e8e8"),
    };
    html! {
        g fill=(body) stroke="#111" stroke-width="3" stroke-linejoin="round" stroke-linecap="round" {
            @for part in parts { path d=(part) {} }
            path d=(BASE) {}
            path d={ (details) "M32 76h36" } fill="none" stroke=(detail) {}
        }
    }
}
