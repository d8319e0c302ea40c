//! The colours of a heat map, in a picture and on a terminal. Heat goes from 0 to 1.

use std::fmt;

/// Shades of blue from the terminal's palette, from the least to the most.
const SHADES: [u8; 7] = [195, 153, 117, 75, 32, 25, 18];
const COLDEST: Rgb = Rgb([239, 246, 253]);
const HOTTEST: Rgb = Rgb([16, 70, 140]);

/// It prints as `#rrggbb`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rgb([u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// A picture's shade.
    pub fn of_heat(heat: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let [low, high] = [COLDEST, HOTTEST].map(|end| f64::from(end.0[channel]));
            (low + (high - low) * heat) as u8
        }))
    }

    /// A colour of the terminal's 6×6×6 cube, which is numbered from 16 to 231.
    pub fn of_palette(number: u8) -> Self {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        Self([36, 6, 1].map(|stride| LEVELS[usize::from((number - 16) / stride % 6)]))
    }

    /// Black or white, whichever reads better on this. One of them always has a contrast over 4.5.
    pub fn ink(self) -> Self {
        if self.contrast(Self::WHITE) > self.contrast(Self::BLACK) {
            Self::WHITE
        } else {
            Self::BLACK
        }
    }

    /// The ratio that WCAG 2 defines, from 1 to 21.
    fn contrast(self, other: Self) -> f64 {
        let [one, other] = [self, other].map(|color| color.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A terminal's shade, by its number in the palette.
pub fn terminal_shade(heat: f64) -> u8 {
    SHADES[(heat * (SHADES.len() - 1) as f64).round() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_has_its_published_values() {
        assert!((Rgb::BLACK.contrast(Rgb::WHITE) - 21.0).abs() < 0.01);
        assert!((Rgb([0x76; 3]).contrast(Rgb::WHITE) - 4.54).abs() < 0.01);
        assert_eq!(Rgb::of_palette(32).to_string(), "#0087d7");
    }

    #[test]
    fn a_count_is_readable_on_every_shade() {
        for heat in (0..=1000).map(|step| f64::from(step) / 1000.0) {
            for shade in [Rgb::of_heat(heat), Rgb::of_palette(terminal_shade(heat))] {
                assert!(shade.contrast(shade.ink()) >= 4.5, "{shade}");
            }
        }
    }
}
