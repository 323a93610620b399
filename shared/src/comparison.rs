//! The picture that people save: the original beside the estimate, with a caption strip below.

use image::{GrayImage, Rgb, RgbImage};

use crate::{Aging, Result, synthetic};

/// Draws text with the device's own fonts, so that any script comes out right.
pub trait Typesetter {
    /// The ink of one line: as wide as the text, 1.5 × `size` high, with the baseline at 1.1 × `size`.
    fn line(&mut self, text: &str, size: f32, bold: bool) -> GrayImage;
}

pub struct Comparison<'a> {
    /// The same size as the estimate.
    pub original: Option<&'a RgbImage>,
    pub estimate: &'a RgbImage,
    pub aging: Aging,
}

const PAPER: Rgb<u8> = Rgb([255; 3]);
/// A tiny portrait is set on a wider panel, so that its caption can still be read.
const NARROWEST_PANEL: u32 = 140;

impl Comparison<'_> {
    pub fn to_png(&self, typesetter: &mut dyn Typesetter) -> Result<Vec<u8>> {
        synthetic::png(&self.draw(typesetter))
    }

    pub fn to_jpeg(&self, typesetter: &mut dyn Typesetter) -> Result<Vec<u8>> {
        synthetic::jpeg(&self.draw(typesetter))
    }

    fn draw(&self, typesetter: &mut dyn Typesetter) -> RgbImage {
        let years = |age: f32| (age * 10.0).round() / 10.0;
        let original =
            self.original.map(|picture| (picture, format!("Photo at age {}", years(self.aging.from)), false));
        let estimate = (self.estimate, format!("Computer estimate at age {}", years(self.aging.to)), true);
        let panels: Vec<_> = original.into_iter().chain([estimate]).collect();
        let (width, height) = (self.estimate.width().max(NARROWEST_PANEL), self.estimate.height());
        let (size, gap) = (width as f32 / 16.0, width / 50);
        let strip = (size * 2.2) as u32;
        let mut sheet = RgbImage::from_pixel((width + gap) * panels.len() as u32 - gap, height + strip, PAPER);
        for (index, (picture, caption, bold)) in (0..).zip(panels) {
            let left = index * (width + gap);
            paste(&mut sheet, picture, left + (width - picture.width()) / 2, 0);
            let ink = fitted_line(typesetter, &caption, size, bold, width * 24 / 25);
            print(
                &mut sheet,
                &ink,
                left + width.saturating_sub(ink.width()) / 2,
                height + strip.saturating_sub(ink.height()) / 2,
            );
        }
        sheet
    }
}

/// Shrinks the text if it is wider than `room`.
fn fitted_line(typesetter: &mut dyn Typesetter, text: &str, size: f32, bold: bool, room: u32) -> GrayImage {
    let ink = typesetter.line(text, size, bold);
    if ink.width() <= room { ink } else { typesetter.line(text, size * room as f32 / ink.width() as f32, bold) }
}

fn paste(sheet: &mut RgbImage, picture: &RgbImage, left: u32, top: u32) {
    let length = sheet.width() as usize * 3;
    for (line, row) in
        sheet.chunks_exact_mut(length).skip(top as usize).zip(picture.chunks_exact(picture.width() as usize * 3))
    {
        line[left as usize * 3..][..row.len()].copy_from_slice(row);
    }
}

fn print(sheet: &mut RgbImage, ink: &GrayImage, left: u32, top: u32) {
    for (x, y, coverage) in ink.enumerate_pixels() {
        if let Some(pixel) = sheet.get_pixel_mut_checked(left + x, top + y) {
            pixel.0 = pixel.0.map(|paper| (u16::from(paper) * u16::from(255 - coverage[0]) / 255) as u8);
        }
    }
}
