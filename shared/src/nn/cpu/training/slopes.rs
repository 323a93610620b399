//! The activations' slopes, forwards and back.

use burn::tensor::{Device, Tensor};
use rayon::prelude::*;

use super::{in_place, parted, recorded};
use crate::nn::cpu::{primitive, vectorised, with_values};

/// The slopes are repeated over about this many values, so that a loop is long whatever the channels.
const RUN: usize = 4096;

/// Multiplies each value by its channel's slope wherever `signs` is not above zero.
pub(super) fn sloped(map: Tensor<4>, signs: Tensor<4>, slopes: &[f32]) -> Tensor<4> {
    let slopes = slopes.repeat(RUN.div_ceil(slopes.len()));
    with_values(signs, |signs| {
        in_place(
            map,
            slopes.len(),
            #[inline(always)]
            |start, values| {
                for ((value, sign), slope) in values.iter_mut().zip(&signs[start..]).zip(&slopes) {
                    *value *= if *sign > 0.0 { 1.0 } else { *slope };
                }
            },
        )
    })
}

/// A slope may be negative, so the result does not tell which side a value was on. A byte for each keeps that.
pub(super) fn prelu_with_sides(map: Tensor<4>, slopes: &[f32]) -> (Tensor<4>, Sides) {
    let slopes = slopes.repeat(RUN.div_ceil(slopes.len()));
    let mut data = map.into_data();
    let values = data.as_mut_slice::<f32>().expect("maps are f32");
    let mut above = vec![false; values.len()];
    values.par_chunks_mut(slopes.len()).zip(above.par_chunks_mut(slopes.len())).with_min_len(16).for_each(
        |(values, above)| {
            vectorised(
                #[inline(always)]
                || {
                    for ((value, above), slope) in values.iter_mut().zip(above).zip(&slopes) {
                        *above = *value > 0.0;
                        *value *= if *above { 1.0 } else { *slope };
                    }
                },
            );
        },
    );
    (Tensor::from_data(data, &Device::flex()), Sides { above, slopes })
}

pub(super) struct Sides {
    above: Vec<bool>,
    slopes: Vec<f32>,
}

impl Sides {
    pub fn back(&self, of_output: Tensor<4>) -> Tensor<4> {
        in_place(
            of_output,
            self.slopes.len(),
            #[inline(always)]
            |start, values| {
                for ((value, above), slope) in values.iter_mut().zip(&self.above[start..]).zip(&self.slopes) {
                    *value *= if *above { 1.0 } else { *slope };
                }
            },
        )
    }
}

/// The slopes get no gradient.
pub fn prelu(map: Tensor<4>, slopes: Tensor<1>) -> Tensor<4> {
    let (map, parent) = parted(map);
    let (output, sides) = with_values(slopes.inner(), |slopes| prelu_with_sides(map, slopes));
    recorded(output, [parent], move |of_output| [Some(primitive(sides.back(of_output)))])
}
