//! A white page on which pictures and lines of text are set.

use image::{GrayImage, Rgb, RgbImage};
use unicode_segmentation::UnicodeSegmentation;

use crate::text::Result;

/// Draws text with the device's own fonts, so that any script comes out right.
pub trait Typesetter {
    /// The ink of one line: as wide as the text, 1.5 × `size` high, with the baseline at 1.1 × `size`.
    fn line(&mut self, text: &str, size: f32, bold: bool) -> Result<GrayImage>;
}

pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

pub struct Line {
    pub text: String,
    pub ink: GrayImage,
}

impl Line {
    /// Shrunk if it is wider than `room`.
    pub fn fitted(typesetter: &mut dyn Typesetter, text: &str, size: f32, bold: bool, room: u32) -> Result<Self> {
        let text = text
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        let ink = typesetter.line(&text, size, bold)?;
        let ink = if ink.width() <= room {
            ink
        } else {
            typesetter.line(&text, size * room as f32 / ink.width() as f32, bold)?
        };
        Ok(Self { text, ink })
    }

    /// Broken between words, in scripts without spaces too, into lines of about equal length.
    pub fn wrapped(typesetter: &mut dyn Typesetter, text: &str, size: f32, bold: bool, room: u32) -> Result<Vec<Self>> {
        let whole = Self::fitted(typesetter, text, size, bold, u32::MAX)?;
        let count = whole.ink.width().div_ceil(room * 9 / 10) as usize;
        if whole.ink.width() <= room {
            return Ok(vec![whole]);
        }
        let mut lines = vec![String::new(); count];
        for (start, word) in
            whole.text.split_inclusive(' ').scan(0, |end, word| Some((std::mem::replace(end, *end + word.len()), word)))
        {
            let is_long = word.len() * count > whole.text.len();
            let parts: Vec<_> = if is_long { word.grapheme_indices(true).collect() } else { vec![(0, word)] };
            for (offset, part) in parts {
                lines[(start + offset + part.len() / 2) * count / whole.text.len()] += part;
            }
        }
        lines
            .iter()
            .filter(|line| !line.trim().is_empty())
            .map(|line| Self::fitted(typesetter, line, size, bold, room))
            .collect()
    }
}

pub struct Page {
    pub pixels: RgbImage,
    /// Each line that was printed, with its left, top, width and height.
    pub printed: Vec<(String, [u32; 4])>,
}

impl Page {
    pub fn new(width: u32, height: u32) -> Self {
        let white = vec![255; width as usize * height as usize * 3];
        Self { pixels: RgbImage::from_raw(width, height, white).expect("three values a pixel"), printed: Vec::new() }
    }

    pub fn paste(&mut self, picture: &RgbImage, left: u32, top: u32) {
        let (length, picture_length) = (self.pixels.width() as usize * 3, picture.width() as usize * 3);
        for (line, row) in
            self.pixels.chunks_exact_mut(length).skip(top as usize).zip(picture.chunks_exact(picture_length))
        {
            line[left as usize * 3..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn fill(&mut self, [left, top, width, height]: [u32; 4], colour: [u8; 3]) {
        self.paste(&RgbImage::from_pixel(width, height, Rgb(colour)), left, top);
    }

    /// Centred on `middle`.
    pub fn print(&mut self, line: &Line, middle: u32, top: u32, colour: [u8; 3]) {
        let left = middle.saturating_sub(line.ink.width() / 2);
        for (x, y, coverage) in line.ink.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
            if let Some(pixel) = self.pixels.get_pixel_mut_checked(left + x, top + y) {
                let share = u16::from(coverage[0]);
                pixel.0 = [0, 1, 2]
                    .map(|at| ((u16::from(pixel[at]) * (255 - share) + u16::from(colour[at]) * share) / 255) as u8);
            }
        }
        self.printed.push((line.text.clone(), [left, top, line.ink.width(), line.ink.height()]));
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Every letter is a block half as wide as the text's size.
    pub struct Blocks;

    impl Typesetter for Blocks {
        fn line(&mut self, text: &str, size: f32, _: bool) -> Result<GrayImage> {
            Ok(GrayImage::from_pixel(
                (text.chars().count() as f32 * size / 2.0) as u32,
                (size * 1.5).ceil() as u32,
                [255].into(),
            ))
        }
    }

    #[test]
    fn wrapping_keeps_every_letter_in_order_and_within_the_room() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..200 {
            let pieces = ["a", "scar", " ", " ", "\n", "左", "क्षि", "نور", "supercalifragilistic"];
            let text: String = (0..rng.random_range(0..80)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            let lines = Line::wrapped(&mut Blocks, &text, 10.0, false, 150).unwrap();
            assert!(lines.iter().all(|line| line.ink.width() <= 150));
            assert_eq!(
                lines.iter().flat_map(|line| line.text.split(' ')).collect::<String>(),
                text.split_whitespace().collect::<String>()
            );
        }
    }
}
