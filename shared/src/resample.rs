//! Reads a picture between its pixels.

use image::RgbImage;

use crate::geometry::Point;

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
    fn pixel(&self, index: usize) -> Colour;
    /// The weighted sum of `N` pixels in a row. At least one more pixel follows them.
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> Colour;
}

#[inline(always)]
fn add_scaled(sum: Colour, value: Colour, weight: f32) -> Colour {
    [sum[0] + value[0] * weight, sum[1] + value[1] * weight, sum[2] + value[2] * weight, sum[3] + value[3] * weight]
}

impl Pixels for RgbImage {
    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        (self.width() as usize, self.height() as usize)
    }

    #[inline(always)]
    fn pixel(&self, index: usize) -> Colour {
        let bytes = &self.as_raw()[index * 3..][..3];
        [bytes[0].into(), bytes[1].into(), bytes[2].into(), 0.0]
    }

    #[inline(always)]
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> Colour {
        let bytes = &self.as_raw()[index * 3..][..N * 3 + 1];
        let mut sum = [0.0; 4];
        for (tap, weight) in weights.iter().enumerate() {
            let at = &bytes[tap * 3..][..4];
            sum = add_scaled(sum, [at[0].into(), at[1].into(), at[2].into(), at[3].into()], *weight);
        }
        sum
    }
}

/// A square map of up to four numbers a pixel.
pub struct Field {
    pub side: usize,
    pub values: Vec<Colour>,
}

impl Field {
    pub fn new(side: usize, interleaved: &[f32], gain: f32) -> Self {
        let pixels = interleaved.chunks_exact(interleaved.len() / (side * side));
        let widen = |pixel: &[f32]| std::array::from_fn(|lane| pixel.get(lane).map_or(0.0, |value| value * gain));
        Self { side, values: pixels.map(widen).collect() }
    }
}

impl Pixels for Field {
    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        (self.side, self.side)
    }

    #[inline(always)]
    fn pixel(&self, index: usize) -> Colour {
        self.values[index]
    }

    #[inline(always)]
    fn run<const N: usize>(&self, index: usize, weights: &[f32; N]) -> Colour {
        let mut sum = [0.0; 4];
        for (value, weight) in self.values[index..][..N].iter().zip(weights) {
            sum = add_scaled(sum, *value, *weight);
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
        let fixed = (place * PHASES as f32 + 0.5).floor() as i32;
        ((fixed >> PHASES.ilog2()) + 1 - N as i32 / 2, &self.0[fixed as usize % PHASES])
    }

    #[inline(always)]
    pub fn read(&self, picture: &impl Pixels, [x, y]: Point, outside: Outside) -> Colour {
        let (width, height) = picture.size();
        let ((left, across), (top, down)) = (self.taps(x), self.taps(y));
        let mut sum = [0.0; 4];
        if left >= 0 && top >= 0 && left as usize + N < width && top as usize + N <= height {
            for (row, weight) in down.iter().enumerate() {
                sum = add_scaled(sum, picture.run((top as usize + row) * width + left as usize, across), *weight);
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
                    sum = add_scaled(sum, picture.pixel(index), weight * row_weight);
                }
            }
        }
        sum
    }
}

/// Makes a picture from the colour of each of its pixels, on all cores. `colour_at` must be `#[inline(always)]`.
pub fn draw((width, height): (u32, u32), colour_at: impl Fn(Point) -> Colour + Sync) -> RgbImage {
    use rayon::prelude::*;
    let mut picture = RgbImage::new(width, height);
    let rows = picture.par_chunks_mut(width as usize * 3).enumerate().with_min_len(16);
    rows.for_each(|(y, row)| {
        crate::nn::vectorised(
            #[inline(always)]
            || {
                for (x, pixel) in (0i32..).zip(row.chunks_exact_mut(3)) {
                    let colour = colour_at([x as f32, y as f32]);
                    // Adding 2²³ leaves the rounded value in the lowest byte, for all lanes at once.
                    let rounded = colour.map(|value| (value.clamp(0.0, 255.0) + 8_388_608.0).to_bits());
                    pixel.copy_from_slice(&[rounded[0] as u8, rounded[1] as u8, rounded[2] as u8]);
                }
            },
        );
    });
    picture
}
