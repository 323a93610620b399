//! Reads a picture between its pixels.

use image::RgbImage;
use wide::{f32x4, i32x4};

use crate::photo::Point;

/// Red, green, blue and a spare lane, so that a pixel is one SIMD vector.
pub type Colour = [f32; 4];

/// What lies past a picture's edge.
#[derive(Clone, Copy, PartialEq)]
pub enum Outside {
    Black,
    Repeat,
}

pub trait Pixels {
    fn size(&self) -> (usize, usize);
    fn pixel(&self, index: usize) -> f32x4;
    /// How many more pixels must follow a run.
    const SPARE: usize;
    /// The weighted sum of `N` pixels in a row.
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> f32x4;
}

impl Pixels for RgbImage {
    const SPARE: usize = 1;

    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        (self.width() as usize, self.height() as usize)
    }

    #[inline(always)]
    fn pixel(&self, index: usize) -> f32x4 {
        let bytes = &self.as_raw()[index * 3..][..3];
        [bytes[0].into(), bytes[1].into(), bytes[2].into(), 0f32].into()
    }

    #[inline(always)]
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> f32x4 {
        let bytes = &self.as_raw()[index * 3..][..N * 3 + 1];
        let mut sum = f32x4::ZERO;
        for (tap, weight) in weights.iter().enumerate() {
            // Each lane masks its channel where it lies in the word, and the sum is scaled down once.
            let word = i32x4::splat(bytemuck::pod_read_unaligned::<i32>(&bytes[tap * 3..][..4]).to_le());
            sum += f32x4::from_i32x4(word & i32x4::from([0xFF, 0xFF00, 0xFF_0000, 0])) * *weight;
        }
        sum * f32x4::from([1.0, 1.0 / 256.0, 1.0 / 65536.0, 0.0])
    }
}

/// A map of up to four numbers a pixel.
pub struct Field {
    pub width: usize,
    pub height: usize,
    pub values: Vec<Colour>,
}

impl Field {
    pub fn square(side: usize, interleaved: &[f32], gain: f32) -> Self {
        let pixels = interleaved.chunks_exact(interleaved.len() / (side * side));
        let widen = |pixel: &[f32]| std::array::from_fn(|lane| pixel.get(lane).map_or(0.0, |value| value * gain));
        Self { width: side, height: side, values: pixels.map(widen).collect() }
    }

    pub fn from_fn([width, height]: [usize; 2], value_at: impl Fn(Point) -> Colour) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value_at([x as f32, y as f32])));
        }
        Self { width, height, values }
    }
}

impl Pixels for Field {
    const SPARE: usize = 0;

    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    #[inline(always)]
    fn pixel(&self, index: usize) -> f32x4 {
        self.values[index].into()
    }

    #[inline(always)]
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> f32x4 {
        let mut sum = f32x4::ZERO;
        for (value, weight) in self.values[index..][..N].iter().zip(weights) {
            sum += f32x4::from(*value) * *weight;
        }
        sum
    }
}

/// Places between two pixels that have their own weights.
const PHASES: usize = 64;

/// A separable filter of `N` taps.
pub struct Filter<const N: usize>([[f32; N]; PHASES]);

impl Filter<2> {
    pub fn linear() -> Self {
        Self::tabulate(|distance| 1.0 - distance)
    }
}

impl Filter<4> {
    /// Keys' cubic with the sharpness that OpenCV uses. On a pixel's centre it gives that pixel exactly.
    pub fn cubic() -> Self {
        const A: f32 = -0.75;
        Self::tabulate(|d| match d < 1.0 {
            true => ((A + 2.0) * d - (A + 3.0)) * d * d + 1.0,
            false => A * (((d - 5.0) * d + 8.0) * d - 4.0),
        })
    }
}

impl<const N: usize> Filter<N> {
    pub fn gaussian(variance: f32) -> Self {
        Self::tabulate(|distance| (-0.5 * distance * distance / variance).exp())
    }

    fn tabulate(curve: impl Fn(f32) -> f32) -> Self {
        Self(std::array::from_fn(|phase| {
            let centre = (N / 2 - 1) as f32 + phase as f32 / PHASES as f32;
            let weights: [f32; N] = std::array::from_fn(|tap| curve((tap as f32 - centre).abs()));
            let total: f32 = weights.iter().sum();
            weights.map(|weight| weight / total)
        }))
    }

    /// The first tap's index along one axis, and the taps' weights.
    #[inline(always)]
    fn taps(&self, place: f32) -> (i32, &[f32; N]) {
        // Adding 1.5 × 2⁵² leaves the rounded value in the low bits, sooner than a checked conversion does.
        let fixed = (f64::from(place) * PHASES as f64 + 6_755_399_441_055_744.0).to_bits() as i32;
        ((fixed >> PHASES.ilog2()) + 1 - N as i32 / 2, &self.0[fixed as usize % PHASES])
    }

    #[inline(always)]
    pub fn read<P: Pixels>(&self, picture: &P, [x, y]: Point, outside: Outside) -> f32x4 {
        let (width, height) = picture.size();
        let ((left, across), (top, down)) = (self.taps(x), self.taps(y));
        let mut sum = f32x4::ZERO;
        if left >= 0 && top >= 0 && left as usize + N + P::SPARE <= width && top as usize + N <= height {
            for (row, weight) in down.iter().enumerate() {
                sum += picture.run((top as usize + row) * width + left as usize, across) * *weight;
            }
            return sum;
        }
        let (last_x, last_y) = (width as i32 - 1, height as i32 - 1);
        if outside == Outside::Black && (left > last_x || top > last_y || left <= -(N as i32) || top <= -(N as i32)) {
            return sum;
        }
        for (y, row_weight) in (top..).zip(down) {
            for (x, weight) in (left..).zip(across) {
                let nearest = (x.clamp(0, last_x), y.clamp(0, last_y));
                if outside == Outside::Repeat || nearest == (x, y) {
                    let index = nearest.1 as usize * width + nearest.0 as usize;
                    sum += picture.pixel(index) * (weight * row_weight);
                }
            }
        }
        sum
    }
}

/// Makes a picture from the colour of each of its pixels, on all cores. `colour_at` must be `#[inline(always)]`.
pub fn draw(size: (u32, u32), colour_at: impl Fn(Point) -> f32x4 + Sync) -> RgbImage {
    draw_in_two_passes(
        size,
        #[inline(always)]
        |point| point,
        colour_at,
    )
}

/// `place_of` goes over a row before `colour_at` does. Two short chains of arithmetic overlap from pixel to
/// pixel, where one long one would not.
pub fn draw_in_two_passes<Place: Copy + Default>(
    (width, height): (u32, u32),
    place_of: impl Fn(Point) -> Place + Sync,
    colour_at: impl Fn(Place) -> f32x4 + Sync,
) -> RgbImage {
    use rayon::prelude::*;
    let mut picture = RgbImage::new(width, height);
    let rows = picture.par_chunks_mut(width as usize * 3).enumerate().with_min_len(16);
    rows.for_each(|(y, row)| {
        crate::nn::vectorised(
            #[inline(always)]
            || {
                let mut places = vec![Place::default(); width as usize];
                for (x, place) in (0i32..).zip(&mut places) {
                    *place = place_of([x as f32, y as f32]);
                }
                for (place, pixel) in places.into_iter().zip(row.chunks_exact_mut(3)) {
                    let colour = colour_at(place);
                    // Adding 2²³ leaves the rounded value in the lowest byte, for all lanes at once.
                    let rounded: [u32; 4] =
                        bytemuck::cast(colour.fast_max(f32x4::ZERO).fast_min(f32x4::splat(255.0)) + 8_388_608.0);
                    pixel.copy_from_slice(&[rounded[0] as u8, rounded[1] as u8, rounded[2] as u8]);
                }
            },
        );
    });
    picture
}
