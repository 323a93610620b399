//! The layers without weights, each as one pass over the map.

use std::mem::MaybeUninit;

use burn::tensor::{Device, Tensor};
use rayon::prelude::*;

use super::{filled, owned, share, vectorised, with_values};
use crate::nn::NORM_EPSILON;
use crate::nn::{LEAK, tensor};

pub fn modulate(map: Tensor<4>, extra: Option<Tensor<4>>, film: Tensor<2>) -> Tensor<4> {
    let [count, height, width, channels] = map.dims();
    assert!(channels % 8 == 0, "modulated maps have whole groups of eight channels");
    let mut data = owned(map);
    let values = data.as_mut_slice::<f32>().expect("maps are f32");
    let film = with_values(film, <[f32]>::to_vec);
    let length = width * channels;
    let mut run = |extra: Option<&[f32]>| {
        let rows = values.par_chunks_mut(length).enumerate().with_min_len(share(count * height, length * 8, 32));
        rows.for_each(|(index, row)| {
            let (scales, shifts) = film[index / height * 2 * channels..][..2 * channels].split_at(channels);
            vectorised(
                #[inline(always)]
                || modulate_row(row, extra.map(|extra| &extra[index * length..][..length]), scales, shifts),
            );
        });
    };
    match extra {
        Some(extra) => with_values(extra, |extra| run(Some(extra))),
        None => run(None),
    }
    Tensor::from_data(data, &Device::flex())
}

#[inline(always)]
fn modulate_row(row: &mut [f32], extra: Option<&[f32]>, scales: &[f32], shifts: &[f32]) {
    for (value, extra) in row.iter_mut().zip(extra.unwrap_or_default()) {
        *value += extra;
    }
    let channels = scales.len();
    let (scales, shifts) = (scales.as_chunks::<8>().0, shifts.as_chunks::<8>().0);
    for pixel in row.chunks_exact_mut(channels) {
        let groups = pixel.as_chunks_mut::<8>().0;
        let mut squares = [0.0; 8];
        for group in groups.iter() {
            for lane in 0..8 {
                squares[lane] += group[lane] * group[lane];
            }
        }
        let gain = (squares.iter().sum::<f32>() / channels as f32 + NORM_EPSILON).sqrt().recip();
        for ((group, scales), shifts) in groups.iter_mut().zip(scales).zip(shifts) {
            for lane in 0..8 {
                let value = group[lane] * gain * (1.0 + scales[lane]) + shifts[lane];
                group[lane] = larger(value, value * LEAK);
            }
        }
    }
}

/// One instruction, where `f32::max` spends more on NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

pub fn prelu(map: Tensor<4>, slopes: Tensor<1>) -> Tensor<4> {
    let (mut data, slopes) = (map.into_data(), with_values(slopes, <[f32]>::to_vec));
    let values = data.as_mut_slice::<f32>().expect("maps are f32");
    vectorised(
        #[inline(always)]
        || {
            for pixel in values.chunks_exact_mut(slopes.len()) {
                for (value, slope) in pixel.iter_mut().zip(&slopes) {
                    *value = if *value < 0.0 { *value * slope } else { *value };
                }
            }
        },
    );
    Tensor::from_data(data, &Device::flex())
}

pub fn widen(map: Tensor<4>, extra: usize) -> Tensor<4> {
    let [count, height, width, channels] = map.dims();
    let mut wide = vec![0.0; count * height * width * (channels + extra)];
    with_values(map, |values| {
        for (into, pixel) in wide.chunks_exact_mut(channels + extra).zip(values.chunks_exact(channels)) {
            into[..channels].copy_from_slice(pixel);
        }
    });
    tensor(wide, [count, height, width, channels + extra], &Device::flex())
}

pub fn halve_by_max(map: Tensor<4>) -> Tensor<4> {
    let [count, height, width, channels] = map.dims();
    let shape @ [_, down, across, _] = [count, height / 2, width / 2, channels];
    let values = with_values(map, |values| {
        let fill = |first: usize, space: &mut [MaybeUninit<f32>]| {
            let mut both = vec![0.0; width * channels];
            for (row, out) in (first..).zip(space.chunks_exact_mut(across * channels)) {
                let (top, bottom) = values[(row / down * height + row % down * 2) * both.len()..].split_at(both.len());
                both.iter_mut().zip(top).zip(bottom).for_each(|((slot, a), b)| *slot = larger(*a, *b));
                for (out, pair) in out.chunks_exact_mut(channels).zip(both.chunks_exact(2 * channels)) {
                    for ((slot, a), b) in out.iter_mut().zip(pair).zip(&pair[channels..]) {
                        slot.write(larger(*a, *b));
                    }
                }
            }
        };
        // SAFETY: each output pixel has a pair of input columns, and gets all its channels from them.
        unsafe { filled(count * down, across * channels, share(count * down, width * channels * 8, 32), fill) }
    });
    tensor(values, shape, &Device::flex())
}

pub fn double(map: Tensor<4>) -> Tensor<4> {
    let [count, height, width, channels] = map.dims();
    let mut doubled = Vec::with_capacity(count * height * width * channels * 4);
    with_values(map, |values| {
        for row in values.chunks_exact(width * channels) {
            for pixel in row.chunks_exact(channels).flat_map(|pixel| [pixel; 2]) {
                doubled.extend_from_slice(pixel);
            }
            doubled.extend_from_within(doubled.len() - 2 * row.len()..);
        }
    });
    tensor(doubled, [count, height * 2, width * 2, channels], &Device::flex())
}
