//! The xiangqi board, and its pieces as discs with their characters drawn stroke by stroke.

use maud::{Markup, html};

use crate::board::Color;
use crate::xiangqi::{Piece, RED, Role};

const INK: &str = "#4a3826";

/// Lines cross in the middle of each cell-sized box. The inner files stop at the river.
pub(super) fn board() -> Markup {
    let ranks = (0..10).map(|rank| format!("M50 {}h800", 50 + 100 * rank));
    let files = (1..8).map(|file| format!("M{} 50v400m0 100v400", 50 + 100 * file));
    let palaces = [50, 750].map(|top| format!("M350 {top}l200 200m0-200l-200 200"));
    let lines: String = ranks.chain(files).chain(palaces).collect();
    html! {
        rect width="900" height="1000" rx="12" fill="#f0dcb8" {}
        rect x="50" y="450" width="800" height="100" fill="#cfe3ee" {}
        path d={ "M90 500q20-18 40 0" ("t40 0".repeat(17)) } fill="none" stroke="#8fb6cf" stroke-width="4" {}
        path d=(lines) fill="none" stroke=(INK) stroke-width="2.5" {}
        rect x="50" y="50" width="800" height="900" fill="none" stroke=(INK) stroke-width="5" {}
    }
}

/// The right half of both characters for the cannon.
macro_rules! cannon {
    ($left:literal) => {
        concat!($left, "M56 5Q50 24 42 34M53 21H88Q88 60 80 68l-7-2M53 38H71V55H53M53 38V84q0 8 10 8H86q8 0 8-13")
    };
}

/// In a box of 100 by 100.
fn strokes(Piece { color, role }: Piece) -> &'static str {
    match (role, color == RED) {
        // 帥 and 將
        (Role::General, true) => {
            "M24 4L18 18M10 90V18H38V44H10M10 60H39V86H10M53 74V28H90V70l-7 2M71 4V98"
        }
        (Role::General, false) => {
            "M30 4V98M10 12V40H30M4 58H30M15 58Q14 80 5 92M64 4Q56 20 42 28M60 14H88Q74 44 44 52M54 28l6 6\
             M67 23l5 6M40 63H97M78 49V94l-12-1M52 73l9 10"
        }
        // 仕 and 士
        (Role::Advisor, true) => "M30 6Q22 32 6 50M21 32V96M36 42H96M66 8V86M42 86H90",
        (Role::Advisor, false) => "M10 42H90M50 8V88M22 88H78",
        // 相 and 象
        (Role::Elephant, true) => {
            "M6 30H44M25 5V96M25 32Q18 56 4 70M26 44L42 60M55 92V14H90V92M55 39H90M55 63H90M55 87H90"
        }
        (Role::Elephant, false) => {
            "M40 2Q32 14 16 23M36 11H64L54 25M24 25H78V43H24ZM52 25Q48 48 12 58M42 49Q64 70 54 97l-12-2\
             M50 60Q34 71 12 75M56 72Q36 86 8 92M82 52L63 64M60 58Q72 82 94 90"
        }
        // 馬
        (Role::Horse, _) => {
            "M80 8H26V58H87Q87 88 76 95l-8-2M26 25H76M26 41H76M52 8V58M18 72L10 90M33 72l2 16M48 71l4 15M63 69l5 12"
        }
        // 車
        (Role::Chariot, _) => "M15 17H85M26 32H74V63H26ZM26 47H74M8 78H92M50 3V98",
        // 炮 and 砲
        (Role::Cannon, true) => cannon!("M7 30l1 18M37 30l-6 12M21 8V50Q20 78 5 92M23 60L36 78"),
        (Role::Cannon, false) => cannon!("M4 18H38M22 18Q16 46 3 62M16 50H37V82H16Z"),
        // 兵 and 卒
        (Role::Soldier, true) => {
            "M72 6Q52 16 28 18V66M28 38H80M62 38V66M6 66H94M38 78Q28 89 14 95M62 78L86 95"
        }
        (Role::Soldier, false) => {
            "M48 3l4 10M12 20H88M33 30Q28 46 14 56M31 41L43 52M68 30Q63 45 54 53M66 41L86 55M6 71H94M50 61V98"
        }
    }
}

/// The diagram's letter stands beside the character, for those who cannot read it.
pub(super) fn draw(letter: u8) -> Markup {
    let Some(piece) = Piece::from_letter(letter) else { return html! {} };
    let ink = if piece.color == Color::White { "#b3191c" } else { "#1b1b1b" };
    html! {
        circle cx="50" cy="50" r="40" fill="#fdf5e2" stroke=(ink) stroke-width="3.5" {}
        path d=(strokes(piece)) transform="translate(25 24) scale(.5)" fill="none" stroke=(ink) stroke-width="8"
            stroke-linecap="round" stroke-linejoin="round" {}
        circle cx="82" cy="82" r="13" fill=(ink) {}
        text x="82" y="88" font-size="19" text-anchor="middle" fill="#fff" { (char::from(letter)) }
    }
}
