//! The 3 × 3 convolution of each channel by itself, with a padding of one.

use std::mem::MaybeUninit;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::{filled, lanes, leaky, share};

pub struct Depthwise {
    /// For each vector of channels: nine taps, the bias and the slope.
    blocks: Vec<f32>,
    stride: usize,
}

const BLOCK_VECTORS: usize = 11;

impl Depthwise {
    pub fn pack(weights: &[f32], bias: &[f32], slopes: &[f32], stride: usize) -> Self {
        let lanes = lanes();
        let mut blocks = vec![0.0; bias.len().next_multiple_of(lanes) * BLOCK_VECTORS];
        for (channel, taps) in weights.chunks_exact(9).enumerate() {
            for (index, value) in taps.iter().chain([&bias[channel], &slopes[channel]]).enumerate() {
                blocks[(channel / lanes * BLOCK_VECTORS + index) * lanes + channel % lanes] = *value;
            }
        }
        Self { blocks, stride }
    }

    pub fn forward(&self, values: &[f32], [count, height, width, channels]: [usize; 4]) -> Vec<f32> {
        let (out_height, out_length) = (height.div_ceil(self.stride), width.div_ceil(self.stride) * channels);
        let blank = vec![0.0; width * channels];
        let fill = |first: usize, space: &mut [MaybeUninit<f32>]| {
            for (row, out) in (first..).zip(space.chunks_exact_mut(out_length)) {
                let (image, centre) = (row / out_height, row % out_height * self.stride);
                let rows = [centre.wrapping_sub(1), centre, centre + 1].map(|y| match y < height {
                    true => &values[(image * height + y) * blank.len()..][..blank.len()],
                    false => &blank[..],
                });
                Row { layer: self, rows, channels, out }.dispatch();
            }
        };
        let rows = count * out_height;
        // SAFETY: a `Row` writes every channel of each of its pixels.
        unsafe { filled(rows, out_length, share(rows, out_length * 20, 16), fill) }
    }
}

struct Row<'a> {
    layer: &'a Depthwise,
    rows: [&'a [f32]; 3],
    channels: usize,
    out: &'a mut [MaybeUninit<f32>],
}

impl SimdOp for Row<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let lanes = isa.f32().len();
        for first in (0..self.channels).step_by(lanes) {
            if first + lanes <= self.channels {
                self.sweep::<I, false>(isa, first);
            } else {
                self.sweep::<I, true>(isa, first);
            }
        }
    }
}

impl Row<'_> {
    /// Takes one vector of channels along the row. Each input column is read once, and carried into the
    /// outputs that it touches.
    #[inline(always)]
    fn sweep<I: Isa, const MASKED: bool>(&mut self, isa: I, first: usize) {
        let ops = isa.f32();
        let (channels, width) = (self.channels, self.rows[0].len() / self.channels);
        let mask = ops.first_n_mask((channels - first).min(ops.len()));
        let block: [I::F32; BLOCK_VECTORS] = ops.load_many(&self.layer.blocks[first * BLOCK_VECTORS..]);
        let (bias, slope) = (block[9], block[10]);
        let (rows, out) = (self.rows.map(<[f32]>::as_ptr), self.out.as_mut_ptr().cast::<f32>());
        // Macros, since a closure may miss the processor features of its caller.
        macro_rules! column {
            ($x:expr) => {{
                let mut column = [ops.zero(); 3];
                for y in 0..3 {
                    // SAFETY: `x` is below the width, and lanes past the last channel are masked.
                    column[y] = unsafe {
                        let at = rows[y].add($x * channels + first);
                        if MASKED { ops.load_ptr_mask(at, mask) } else { ops.load_ptr(at) }
                    };
                }
                column
            }};
        }
        macro_rules! add {
            ($sum:expr, $column:expr, $tap:expr) => {{
                let sum = ops.mul_add($column[0], block[$tap], $sum);
                ops.mul_add($column[2], block[6 + $tap], ops.mul_add($column[1], block[3 + $tap], sum))
            }};
        }
        macro_rules! store {
            ($x:expr, $sum:expr) => {{
                let value = leaky(isa, $sum, slope);
                // SAFETY: `x` is below the output's width, and lanes past the last channel are masked.
                unsafe {
                    let at = out.add($x * channels + first);
                    if MASKED { ops.store_ptr_mask(value, at, mask) } else { ops.store_ptr(value, at) }
                }
            }};
        }
        if self.layer.stride == 1 {
            let column = column!(0);
            let (mut current, mut next) = (add!(bias, column, 1), add!(bias, column, 0));
            for x in 1..width {
                let column = column!(x);
                store!(x - 1, add!(current, column, 2));
                (current, next) = (add!(next, column, 1), add!(bias, column, 0));
            }
            store!(width - 1, current);
        } else {
            let mut next = bias;
            for x in 0..width.div_ceil(2) {
                let centre = column!(2 * x);
                let mut sum = add!(next, centre, 1);
                if 2 * x + 1 < width {
                    let right = column!(2 * x + 1);
                    (sum, next) = (add!(sum, right, 2), add!(bias, right, 0));
                }
                store!(x, sum);
            }
        }
    }
}
