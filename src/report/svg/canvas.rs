//! The frame of every picture: where squares lie, the coordinates, the caption and the legend.

use std::fmt::Display;

use maud::{Markup, html};

use crate::board::{Shape, Square};
use crate::report::figure::Surface;

/// The side of a square, in the picture's units.
pub(super) const CELL: i32 = 100;
const MARGIN: i32 = 56;
const TEXT_LINE: i32 = 46;
/// Captions need this much room, however narrow the board.
const LEAST_WIDTH: i32 = 8 * CELL;

pub(in crate::report) struct Canvas {
    pub shape: Shape,
    pub surface: Surface,
}

impl Canvas {
    /// The top left corner of a square's box.
    pub fn corner(&self, square: Square) -> (i32, i32) {
        (CELL * i32::from(square.file), CELL * i32::from(self.shape.ranks - 1 - square.rank))
    }

    /// Puts something drawn in a cell-sized box on a square.
    pub fn place(&self, square: Square, content: Markup) -> Markup {
        let (x, y) = self.corner(square);
        html! { g transform=(format!("translate({x} {y})")) { (content) } }
    }

    /// Lays something drawn along the x axis, for a given length, from one centre to another.
    pub fn along(&self, from: Square, to: Square, draw: impl Fn(i32) -> Markup) -> Markup {
        let (right, up) = from.offset_to(to);
        let (right, down) = (f64::from(right), -f64::from(up));
        let angle = down.atan2(right).to_degrees();
        let length = (right.hypot(down) * f64::from(CELL)) as i32;
        self.place(
            from,
            html! {
                g transform=(format!("translate(50 50) rotate({angle:.1})")) { (draw(length)) }
            },
        )
    }

    /// Every square, filled, inside a frame.
    pub fn squares<F: Display>(&self, fill: impl Fn(Square) -> F) -> Markup {
        let (width, height) = self.size();
        html! {
            g shape-rendering="crispEdges" {
                @for square in self.shape.squares() {
                    @let (x, y) = self.corner(square);
                    rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(fill(square)) {}
                }
            }
            rect x="-2" y="-2" width=(width + 4) height=(height + 4) fill="none" stroke="#4a3826"
                stroke-width="4" {}
        }
    }

    pub fn document(
        &self,
        drawing: Markup,
        captions: &[String],
        legend: Vec<(Markup, &str)>,
    ) -> String {
        let (width, height) = self.size();
        let text_line = |number: usize| height + MARGIN + TEXT_LINE * (number as i32 + 1);
        let page_width = width.max(LEAST_WIDTH) + MARGIN * 3 / 2;
        let page_height = text_line(captions.len() + legend.len().div_ceil(2));
        let page = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img"
                viewBox=(format!("{} {} {page_width} {page_height}", -MARGIN, -MARGIN / 2))
                width=(page_width * 6 / 10) height=(page_height * 6 / 10)
                font-family="Helvetica, Arial, sans-serif" fill="#222" {
                title { @if captions.is_empty() { "Scacchiera" } @else { (captions.join(". ")) } }
                rect x=(-MARGIN) y=(-MARGIN / 2) width=(page_width) height=(page_height) fill="#fff" {}
                (drawing)
                (self.coordinates())
                @for (number, caption) in captions.iter().enumerate() {
                    text y=(text_line(number)) font-size=((1500 / caption.len().max(1)).min(32)) { (caption) }
                }
                @for (number, (badge, meaning)) in legend.into_iter().enumerate() {
                    @let (x, y) = (number as i32 % 2 * 4 * CELL, text_line(captions.len() + number / 2));
                    g transform=(format!("translate({x} {}) scale(.32)", y - 25)) { (badge) }
                    text x=(x + 44) y=(y) font-size="26" fill="#555" { (meaning) }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn coordinates(&self) -> Markup {
        html! {
            g font-size="30" text-anchor="middle" fill="#555" {
                @for file in 0..self.shape.files {
                    @let (x, y) = self.corner(Square::new(file, 0));
                    text x=(x + CELL / 2) y=(y + CELL + 38) { (self.surface.file_label(file)) }
                }
                @for rank in 0..self.shape.ranks {
                    @let (_, y) = self.corner(Square::new(0, rank));
                    text x=(-MARGIN / 2) y=(y + 61) { (self.surface.rank_label(rank)) }
                }
            }
        }
    }

    fn size(&self) -> (i32, i32) {
        (CELL * i32::from(self.shape.files), CELL * i32::from(self.shape.ranks))
    }
}
