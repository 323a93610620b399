//! A white page on which pictures and lines of text are drawn.

use image::{Rgb, RgbImage};

use super::lettering::{Ink, Line};

pub type Colour = [u8; 3];

pub const BLACK: Colour = [0; 3];
pub const WHITE: Colour = [255; 3];

pub struct Page {
    pub pixels: RgbImage,
    pub printed: Vec<Printed>,
    /// The left, top, right and bottom of each picture.
    pub pasted: Vec<[i32; 4]>,
}

#[derive(Debug)]
pub struct Printed {
    pub text: String,
    pub size: f32,
    pub baseline: f32,
    /// The left, top, right and bottom of its ink.
    pub bounds: [i32; 4],
}

impl Page {
    pub fn new(width: u32, height: u32) -> Self {
        let white = vec![255; width as usize * height as usize * 3];
        let pixels = RgbImage::from_raw(width, height, white).expect("three values a pixel");
        Self { pixels, printed: Vec::new(), pasted: Vec::new() }
    }

    fn copy(&mut self, picture: &RgbImage, left: u32, top: u32) {
        let (length, picture_length) = (self.pixels.width() as usize * 3, picture.width() as usize * 3);
        for (line, row) in
            self.pixels.chunks_exact_mut(length).skip(top as usize).zip(picture.chunks_exact(picture_length))
        {
            line[left as usize * 3..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn paste(&mut self, picture: &RgbImage, left: u32, top: u32) {
        self.copy(picture, left, top);
        self.pasted.push([left, top, left + picture.width(), top + picture.height()].map(|edge| edge as i32));
    }

    pub fn fill(&mut self, [left, top, width, height]: [u32; 4], colour: Colour) {
        self.copy(&RgbImage::from_pixel(width, height, Rgb(colour)), left, top);
    }

    /// From the left end of its baseline.
    pub fn print(&mut self, line: &Line, words: &[(f32, Ink)], [left, baseline]: [f32; 2], colour: Colour) {
        let inked = words.iter().filter_map(|(pen, ink)| {
            let start = [left + pen, baseline].map(|place| place.round() as i32);
            self.blend(ink, [start[0] + ink.corner[0], start[1] + ink.corner[1]], colour);
            ink.bounds().map(|bounds| [0, 1, 2, 3].map(|side| bounds[side] + start[side % 2]))
        });
        let bounds = inked.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let printed = |bounds| Printed { text: line.text.clone(), size: line.style.size, baseline, bounds };
        self.printed.extend(bounds.map(printed));
    }

    fn blend(&mut self, ink: &Ink, [left, top]: [i32; 2], colour: Colour) {
        for (x, y, coverage) in ink.coverage.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
            if let Some(pixel) =
                self.pixels.get_pixel_mut_checked(x.wrapping_add_signed(left), y.wrapping_add_signed(top))
            {
                let share = u16::from(coverage[0]);
                pixel.0 = [0, 1, 2]
                    .map(|at| ((u16::from(pixel[at]) * (255 - share) + u16::from(colour[at]) * share) / 255) as u8);
            }
        }
    }
}
