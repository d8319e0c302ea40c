//! Draws as SVG. Pieces are outlines, so a picture needs no font but a plain one for its labels.

mod canvas;
mod chessmen;
#[cfg(feature = "count")]
pub(super) mod heat;
mod xiangqi;

use maud::{Markup, html};

use self::canvas::CELL;
pub(super) use self::canvas::Canvas;
use super::figure::{Figure, Mark, Stroke, Surface, is_dark};
use crate::board::Square;

const RED: &str = "#c81e1e";
const ORANGE: &str = "#f59f2c";
const GREEN: &str = "#17803d";
const BLUE: &str = "#1c5fb0";

impl Figure {
    /// The picture as a whole SVG document, which can also stand inside an HTML page.
    pub fn to_svg(&self) -> String {
        let canvas = Canvas { shape: self.diagram.shape(), surface: self.surface };
        let lines = |kind| self.lines.iter().filter(move |&&(.., stroke)| stroke == kind);
        let (board, piece): (_, fn(u8) -> Markup) = match self.surface {
            Surface::Squares | Surface::TurnedSquares => (
                canvas.squares(|at| if is_dark(at) { "#b98f68" } else { "#f0dcb8" }),
                chessmen::draw,
            ),
            Surface::Lines => (xiangqi::board(), xiangqi::draw),
        };
        let drawing = html! {
            (board)
            @for square in canvas.shape.squares() {
                @if let Some(mark) = self.mark_at(square) { (canvas.place(square, badge(mark))) }
            }
            @for &(from, to, _) in lines(Stroke::Blocked) { (blocked_line(&canvas, from, to)) }
            @for (square, letter) in self.diagram.pieces() {
                (canvas.place(square, piece(letter)))
                @if self.mark_at(square) == Some(Mark::Capture) { (canvas.place(square, badge(Mark::Capture))) }
            }
            @for &(from, to, _) in lines(Stroke::Check) { (arrow(&canvas, from, to)) }
        };
        let legend = self.visible_marks().into_iter().map(|mark| (badge(mark), mark.meaning()));
        canvas.document(drawing, &self.captions, legend.collect())
    }
}

/// A mark, in a cell-sized box. The shapes differ too, for sheets printed in grey.
fn badge(mark: Mark) -> Markup {
    html! {
        @match mark {
            Mark::InCheck => rect width=(CELL) height=(CELL) fill="#ec5a52" {},
            Mark::Move => path d="M50 28v44M31 39l38 22M69 39l-38 22" stroke=(GREEN) stroke-width="11"
                stroke-linecap="round" {},
            Mark::Capture => path d="M14 14l72 72M86 14l-72 72" stroke=(GREEN) stroke-width="10"
                stroke-linecap="round" opacity=".65" {},
            Mark::Threatened => rect x="8" y="8" width="84" height="84" rx="20" fill="#a8dfb4"
                stroke=(GREEN) stroke-width="6" {},
            Mark::Attacker | Mark::Mover | Mark::Threatening => circle cx="50" cy="50" r="48" fill=(ORANGE) {},
            Mark::Blocker => rect x="4" y="4" width="92" height="92" rx="10" fill="#a9cdf5"
                stroke=(BLUE) stroke-width="6" {},
            Mark::Blocked => circle cx="50" cy="50" r="46" fill="none" stroke=(BLUE)
                stroke-width="6" stroke-dasharray="14 10" {},
        }
    }
}

fn blocked_line(canvas: &Canvas, from: Square, to: Square) -> Markup {
    canvas.along(from, to, |length| {
        html! {
            path d={ "M46 0H" (length - 30) } stroke=(BLUE) stroke-width="7"
                stroke-dasharray="14 10" {}
        }
    })
}

fn arrow(canvas: &Canvas, from: Square, to: Square) -> Markup {
    canvas.along(from, to, |length| {
        html! {
            path d={ "M28-5H" (length - 58) "v-11l28 16l-28 16v-11H28z" } fill=(RED)
                stroke="#fff" stroke-width="2" stroke-linejoin="round" {}
        }
    })
}
