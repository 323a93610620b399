//! Products of 16-bit integers, of which x86 and WebAssembly do twice as many an instruction as of floats.
//!
//! Two integers travel in the bits of one `f32`, so the float kernel's loads serve unchanged. A sum is at
//! most the product of its two vectors' lengths, so bounding those rules out overflow.

use std::mem::{MaybeUninit, transmute_copy};

use rayon::prelude::*;

use super::{filled, lanes, share, vectorised};

/// No value of a vector this long is out of range.
const SHORT: f32 = 32767.0;
/// Times [`SHORT`], just under 2³¹.
const LONG: f32 = 65500.0;

pub fn available() -> bool {
    (cfg!(target_arch = "x86_64") && lanes() >= 8) || cfg!(all(target_arch = "wasm32", target_feature = "simd128"))
}

/// Adds to each 32-bit lane of `sums` the products of the two 16-bit halves of `a` and `b`.
///
/// # Safety
/// [`available`] holds, and `V` is the vector of the instruction set in use.
#[inline(always)]
pub unsafe fn add_products<V: Copy>(a: V, b: V, sums: V) -> V {
    macro_rules! with {
        ($products:path, $add:path) => {
            // SAFETY: the caller's promise. The sizes match.
            return unsafe {
                transmute_copy(&$add(transmute_copy(&sums), $products(transmute_copy(&a), transmute_copy(&b))))
            }
        };
    }
    match size_of::<V>() {
        #[cfg(target_arch = "x86_64")]
        32 => with!(std::arch::x86_64::_mm256_madd_epi16, std::arch::x86_64::_mm256_add_epi32),
        #[cfg(target_arch = "x86_64")]
        64 => with!(std::arch::x86_64::_mm512_madd_epi16, std::arch::x86_64::_mm512_add_epi32),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        16 => with!(std::arch::wasm32::i32x4_dot_i16x8, std::arch::wasm32::i32x4_add),
        _ => unreachable!("integer products are not available"),
    }
}

#[inline(always)]
fn length(values: &[f32]) -> f32 {
    let (groups, rest) = values.as_chunks::<16>();
    let mut squares = [0.0; 16];
    for group in groups {
        for lane in 0..16 {
            squares[lane] += group[lane] * group[lane];
        }
    }
    let (low, high) = squares.split_at(8);
    let halved: [f32; 8] = std::array::from_fn(|lane| low[lane] + high[lane]);
    (halved.iter().sum::<f32>() + rest.iter().map(|value| value * value).sum::<f32>()).sqrt()
}

/// What one integer step stands for. Rounding may lengthen `count` values by half a step each.
#[inline(always)]
fn step(length: f32, limit: f32, count: usize) -> f32 {
    length.max(1e-20) / (limit - 0.5 * (count as f32).sqrt() - 1.0)
}

#[inline(always)]
fn nearest(value: f32) -> i16 {
    // Adding 1.5 × 2²³ leaves the rounded value in the low bits.
    (value + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
fn largest(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |largest, value| value.abs().to_bits().max(largest)))
}

#[inline(always)]
fn round(values: &[f32], step: f32, pairs: &mut [f32]) {
    let gain = step.recip();
    for (whole, value) in bytemuck::cast_slice_mut::<f32, i16>(pairs).iter_mut().zip(values) {
        *whole = nearest(value * gain);
    }
}

/// What the weights will multiply.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Rows,
    /// Most of a map's patches are shorter than its longest, so they get the finer steps.
    Map,
}

/// Rounds one output's weights into `pairs`, and returns their step.
pub fn round_weights(weights: &[f32], rounding: Rounding, pairs: &mut [f32]) -> f32 {
    vectorised(
        #[inline(always)]
        || {
            let limit = if rounding == Rounding::Rows { LONG } else { SHORT };
            let step = step(length(weights), limit, weights.len()).max(largest(weights) / SHORT);
            round(weights, step, pairs);
            step
        },
    )
}

/// Rounds each row by a step of its own.
pub fn round_rows(rows: &[f32], steps: &mut [f32]) -> Vec<f32> {
    let (depth, mut pairs) = (rows.len() / steps.len(), vec![0.0; rows.len() / 2]);
    vectorised(
        #[inline(always)]
        || {
            for ((row, pairs), slot) in rows.chunks_exact(depth).zip(pairs.chunks_exact_mut(depth / 2)).zip(steps) {
                *slot = step(length(row), SHORT, depth);
                round(row, *slot, pairs);
            }
        },
    );
    pairs
}

/// Rounds a whole map by one step, which suits any patch of `taps` pixels.
pub fn round_map(values: &[f32], channels: usize, taps: usize) -> (Vec<f32>, f32) {
    let pixels = values.len() / channels;
    let per_task = share(pixels, channels, 4096);
    let longest_of = |part: &[f32]| {
        vectorised(
            #[inline(always)]
            || {
                let mut longest = 0f32;
                for pixel in part.chunks_exact(channels) {
                    longest = longest.max(length(pixel));
                }
                longest
            },
        )
    };
    let longest = values.par_chunks(per_task * channels).map(longest_of).reduce(|| 0.0, f32::max);
    let step = step(longest * (taps as f32).sqrt(), LONG, channels * taps).max(longest / SHORT);
    let fill = |first: usize, space: &mut [MaybeUninit<f32>]| {
        space.fill(MaybeUninit::new(0.0));
        // SAFETY: it has just been written.
        let pairs = unsafe { space.assume_init_mut() };
        vectorised(
            #[inline(always)]
            || round(&values[first * channels..], step, pairs),
        );
    };
    // SAFETY: each part is cleared.
    (unsafe { filled(pixels, channels / 2, per_task, fill) }, step)
}

/// Pairs each value of the first half with that of the second, in one step that takes the largest to `limit`.
#[cfg(feature = "training")]
pub fn round_halves(values: &[f32], limit: f32) -> (Vec<f32>, f32) {
    const RUN: usize = 1 << 15;
    let largest_of = |part: &[f32]| {
        vectorised(
            #[inline(always)]
            || largest(part),
        )
    };
    let step = values.par_chunks(RUN).map(largest_of).reduce(|| 1e-20, f32::max) / limit;
    let ((low, high), gain) = (values.split_at(values.len() / 2), step.recip());
    let fill = |first: usize, space: &mut [MaybeUninit<f32>]| {
        vectorised(
            #[inline(always)]
            || {
                for ((pair, low), high) in space.iter_mut().zip(&low[first..]).zip(&high[first..]) {
                    let [low, high] = [nearest(low * gain) as u16, nearest(high * gain) as u16];
                    pair.write(f32::from_bits(u32::from(low) | u32::from(high) << 16));
                }
            },
        )
    };
    // SAFETY: both halves reach to the end of the space.
    (unsafe { filled(low.len(), 1, RUN, fill) }, step)
}
