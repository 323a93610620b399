//! Pixels: a decoded photo, crops of it at any turn and scale, and pictures as files.

mod contain;
mod decode;
pub mod encode;
mod geometry;
mod plane;
mod resample;
mod tone;

use image::{RgbImage, imageops};
use rayon::prelude::*;

pub(crate) use contain::contained;
use decode::{Place, Spread};
pub use decode::{check_size, is_heif};
pub use geometry::Point;
pub(crate) use geometry::{Similarity, centre_of};
pub use plane::Plane;
pub(crate) use plane::smoothstep;
pub(crate) use resample::{Colour, Field, Filter, Outside, draw, draw_in_two_passes};
pub(crate) use tone::Tone;
pub use tone::is_colour;

use crate::nn::vectorised;
use crate::text::Result;

/// 8-bit sRGB pixels, turned as the file's orientation says.
pub struct Photo {
    /// The photo and its repeated halvings, so that a small crop of a large photo reads few pixels.
    levels: Vec<RgbImage>,
    pages: Vec<Place>,
}

impl Photo {
    /// The pages of a TIFF, or the pictures of a PDF, are laid side by side.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let Spread { pixels, pages } = decode::upright_srgb(file)?;
        Ok(Self { pages, ..Self::new(pixels) })
    }

    /// `pixels` must not be empty.
    pub fn new(pixels: RgbImage) -> Self {
        let halve_large = |level: &RgbImage| {
            let (width, height) = level.dimensions();
            (width.max(height) >= 128 && width.min(height) >= 2).then(|| halved(level))
        };
        Self { levels: std::iter::successors(Some(pixels), halve_large).collect(), pages: Vec::new() }
    }

    pub fn has_several_pages(&self) -> bool {
        !self.pages.is_empty()
    }

    /// Each of several pages, and the way from it to the whole.
    pub(crate) fn pages(&self) -> impl Iterator<Item = (Self, Similarity)> {
        self.pages.iter().map(|&Place { corner: (left, top), size: (width, height) }| {
            let page = imageops::crop_imm(self.pixels(), left, top, width, height).to_image();
            (Self::new(page), Similarity::shifting([left as f32, top as f32]))
        })
    }

    pub fn pixels(&self) -> &RgbImage {
        &self.levels[0]
    }

    /// The whole photo, small, for a user to mark a face on.
    pub fn preview(&self, max_side: u32) -> RgbImage {
        let (width, height) = self.pixels().dimensions();
        self.fitted([max_side.min(width.max(height)) as f32; 2])
    }

    /// As large as this width and height allow.
    pub(crate) fn fitted(&self, [across, down]: [f32; 2]) -> RgbImage {
        let (width, height) = self.pixels().dimensions();
        let scale = (across / width as f32).min(down / height as f32);
        let side = |length: u32| ((length as f32 * scale).round() as u32).max(1);
        self.crop(Similarity::resizing(scale), (side(width), side(height)), Outside::Repeat)
    }

    /// The smallest level with `spare` halvings still to go to the crop's scale, and the way from the crop to it.
    fn level_for(&self, to_crop: Similarity, spare: f32) -> (&RgbImage, Similarity) {
        let level = (-to_crop.scale().log2() - spare).clamp(0.0, (self.levels.len() - 1) as f32) as usize;
        (&self.levels[level], to_crop.inverse().then(Similarity::resizing(0.5f32.powi(level as i32))))
    }

    /// A crop filtered as the networks' training faces were.
    pub(crate) fn crop(&self, to_crop: Similarity, size: (u32, u32), outside: Outside) -> RgbImage {
        // Halving aliases enough to move a feature, so the last halving is left to the filter.
        let (level, to_level) = self.level_for(to_crop, 1.0);
        // A blur of 0.4 of the crop's pixels, and a linear read.
        let variance = (0.4 * to_level.scale()).powi(2) + 1.0 / 6.0;
        match to_level.scale() {
            ..1.0 => warp(level, to_level, size, &Filter::cubic(), outside),
            ..1.25 => warp(level, to_level, size, &Filter::linear(), outside),
            ..2.7 => warp(level, to_level, size, &Filter::<6>::gaussian(variance), outside),
            _ => warp(level, to_level, size, &Filter::<10>::gaussian(variance), outside),
        }
    }

    /// A turn at the photo's own scale, kept sharp for people to look at.
    pub(crate) fn straightened(&self, to_crop: Similarity, size: (u32, u32)) -> RgbImage {
        warp(self.pixels(), to_crop.inverse(), size, &Filter::cubic(), Outside::Repeat)
    }

    /// A quicker, rougher crop on black, for the detector.
    pub(crate) fn glance(&self, to_crop: Similarity, size: (u32, u32)) -> RgbImage {
        let (level, to_level) = self.level_for(to_crop, 0.0);
        warp(level, to_level, size, &Filter::linear(), Outside::Black)
    }
}

fn warp<const N: usize>(
    source: &RgbImage,
    to_source: Similarity,
    size: (u32, u32),
    filter: &Filter<N>,
    outside: Outside,
) -> RgbImage {
    draw(
        size,
        #[inline(always)]
        |point| filter.read(source, to_source.apply(point), outside),
    )
}

/// Turns clockwise by quarters.
pub(crate) fn turned(pixels: &RgbImage, quarters: u32) -> RgbImage {
    match quarters % 4 {
        0 => pixels.clone(),
        1 => imageops::rotate90(pixels),
        2 => imageops::rotate180(pixels),
        _ => imageops::rotate270(pixels),
    }
}

fn halved(pixels: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(pixels.width() / 2, pixels.height() / 2);
    let (length, half_length) = (pixels.width() as usize * 3, half.width() as usize * 3);
    let rows = half.par_chunks_mut(half_length).zip(pixels.par_chunks_exact(2 * length)).with_min_len(64);
    rows.for_each_init(
        || vec![0u8; length],
        |means, (out, pair)| {
            vectorised(
                #[inline(always)]
                || {
                    // The mean at every place, which vectorises; then every other one is kept.
                    let (top, bottom) = pair.split_at(length);
                    let squares = top.iter().zip(&top[3..]).zip(bottom.iter().zip(&bottom[3..]));
                    for (mean, ((a, b), (c, d))) in means.iter_mut().zip(squares) {
                        *mean = ((u16::from(*a) + u16::from(*b) + u16::from(*c) + u16::from(*d) + 2) / 4) as u8;
                    }
                    for (pixel, means) in out.chunks_exact_mut(3).zip(means.chunks_exact(6)) {
                        pixel.copy_from_slice(&means[..3]);
                    }
                },
            );
        },
    );
    half
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_crop_of_a_ramp_reads_the_right_place_at_every_scale() {
        let photo = Photo::new(RgbImage::from_fn(1001, 777, |x, y| image::Rgb([(x / 4) as u8, (y / 4) as u8, 9])));
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..100 {
            let scale = 2f32.powf(rng.random_range(-4.0..2.0));
            let to_crop = Similarity::new(scale, rng.random_range(-3.0..3.0), [500.0, 400.0], [4.0, 4.0]);
            let [x, y] = to_crop.inverse().apply([7.0, 2.0]);
            for crop in [photo.crop(to_crop, (9, 9), Outside::Black), photo.glance(to_crop, (9, 9))] {
                let [red, green, blue] = crop[(7, 2)].0.map(f32::from);
                assert!((red - x / 4.0).abs() < 1.6 && (green - y / 4.0).abs() < 1.6 && blue == 9.0, "scale {scale}");
            }
        }
    }

    #[test]
    fn past_the_edge_is_black_or_repeats() {
        let photo = Photo::new(RgbImage::from_pixel(3, 3, image::Rgb([200; 3])));
        let corner = |outside| photo.crop(Similarity::shifting([5.0, 5.0]), (8, 8), outside)[(0, 0)].0;
        assert_eq!((corner(Outside::Black), corner(Outside::Repeat)), ([0; 3], [200; 3]));
    }
}
