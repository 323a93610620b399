//! Picks the kernel for a convolution, and packs its weights for it.

use std::borrow::Cow;

use burn::tensor::{Device, Tensor};

use super::depthwise::Depthwise;
use super::integer::Rounding;
use super::product::{Panels, Patches};
use super::taps::Taps;
use super::{integer, runs, with_values, zeroed};
use crate::nn::{Activation, ConvSettings, Products, tensor};

pub struct Conv {
    kernel: Kernel,
    /// Outputs, inputs per group, height, width.
    shape: [usize; 4],
    settings: ConvSettings,
}

enum Kernel {
    Dense(Panels),
    Depthwise(Depthwise),
    Taps(Taps),
}

impl Conv {
    /// `None` if no kernel here fits the device or the layer.
    pub fn pack(weight: &Tensor<4>, bias: Option<&Tensor<1>>, settings: &ConvSettings) -> Option<Self> {
        // Tap by tap, each pixel is rounded by a step of its own, and wide layers hardly notice the extra pass.
        Self::pack_for(96, weight, bias, settings)
    }

    /// An integer layer of at least `wide` inputs goes tap by tap, which holds nine results for each of a batch's.
    pub(super) fn pack_for(
        wide: usize,
        weight: &Tensor<4>,
        bias: Option<&Tensor<1>>,
        settings: &ConvSettings,
    ) -> Option<Self> {
        if !runs(&weight.device()) {
            return None;
        }
        let shape @ [outputs, inputs, height, width] = weight.dims();
        let copy = |tensor: &Tensor<1>| with_values(tensor.clone(), <[f32]>::to_vec);
        let bias = bias.map_or_else(|| vec![0.0; outputs], copy);
        let slopes = match &settings.activation {
            Activation::None => vec![1.0; outputs],
            Activation::Leaky(slope) => vec![*slope; outputs],
            Activation::Prelu(slopes) => copy(slopes),
        };
        let ConvSettings { stride, pad, groups, upsample, .. } = *settings;
        // With few inputs, rounding them costs more than it saves.
        let integers =
            settings.products == Products::Integer && integer::available() && inputs % 2 == 0 && inputs >= 16;
        let by_taps = upsample || outputs <= 3 || (integers && inputs >= wide);
        let three_by_three = (height, width, pad) == (3, 3, 1);
        let kernel = with_values(weight.clone(), |weights| {
            if three_by_three && !upsample && groups == outputs && inputs == 1 && stride <= 2 {
                Some(Kernel::Depthwise(Depthwise::pack(weights, &bias, &slopes, stride)))
            } else if three_by_three && groups == 1 && stride == 1 && by_taps {
                Some(Kernel::Taps(Taps::pack(weights, &bias, &slopes, upsample, integers)))
            } else if groups == 1 && !upsample {
                let rounding = if reads_rows(shape, settings) { Rounding::Rows } else { Rounding::Map };
                let (taps, depth) = (height * width, height * width * inputs);
                Some(Kernel::Dense(Panels::pack(
                    [depth, outputs],
                    (&bias, &slopes),
                    integers.then_some(rounding),
                    |output, into| {
                        let weights = &weights[output * depth..][..depth];
                        if taps == 1 {
                            return into.copy_from_slice(weights);
                        }
                        for (tap, run) in into.chunks_exact_mut(inputs).enumerate() {
                            run.iter_mut().zip(weights.chunks_exact(taps)).for_each(|(slot, from)| *slot = from[tap]);
                        }
                    },
                )))
            } else {
                None
            }
        })?;
        Some(Self { kernel, shape, settings: settings.clone() })
    }

    pub fn forward(&self, map: Tensor<4>) -> Tensor<4> {
        let dims @ [count, height, width, channels] = map.dims();
        let [outputs, inputs, kernel_height, kernel_width] = self.shape;
        assert_eq!(channels, inputs * self.settings.groups, "the map has the layer's channels");
        let size = [self.settings.output_side(height, kernel_height), self.settings.output_side(width, kernel_width)];
        let values = with_values(map, |values| match &self.kernel {
            Kernel::Dense(panels) => self.dense(panels, values, dims, size),
            Kernel::Depthwise(layer) => layer.forward(values, dims),
            Kernel::Taps(layer) => layer.forward(values, dims),
        });
        tensor(values, [count, size[0], size[1], outputs], &Device::flex())
    }

    fn dense(&self, panels: &Panels, values: &[f32], dims: [usize; 4], size: [usize; 2]) -> Vec<f32> {
        let [count, height, width, channels] = dims;
        if reads_rows(self.shape, &self.settings) {
            return panels.times(values);
        }
        let rounded =
            panels.has_integers().then(|| integer::round_map(values, channels, self.shape[2] * self.shape[3]));
        let (values, step, channels) =
            rounded.as_ref().map_or((values, 1.0, channels), |(pairs, step)| (pairs, *step, channels / 2));
        let dims = [count, height, width, channels];
        let values = &padded(values, dims, self.settings.pad);
        panels.times_patches(Patches { step, ..patches(values, dims, size, self.shape[2], &self.settings) })
    }
}

/// Of a kernel with this many `rows`, over the `padded` values of a map, for an output of this size.
pub(super) fn patches<'a>(
    padded: &'a [f32],
    [count, height, width, channels]: [usize; 4],
    [down, across]: [usize; 2],
    rows: usize,
    &ConvSettings { stride, pad, .. }: &ConvSettings,
) -> Patches<'a, impl Fn(usize) -> usize + Sync + use<>> {
    let (padded_height, row_length) = (height + 2 * pad, (width + 2 * pad) * channels);
    let start_of = move |pixel: usize| {
        // 32-bit division is several times as fast, and this runs for every pixel.
        let (row, x) = (pixel as u32 / across as u32, pixel as u32 % across as u32);
        let (image, y) = (row / down as u32, row % down as u32);
        (image as usize * padded_height + y as usize * stride) * row_length + x as usize * stride * channels
    };
    Patches { values: padded, step: 1.0, count: count * down * across, start_of, runs: rows, run_stride: row_length }
}

/// Whether each patch is simply the next pixel.
fn reads_rows([_, _, height, width]: [usize; 4], settings: &ConvSettings) -> bool {
    (height, width, settings.stride, settings.pad) == (1, 1, 1, 0)
}

pub(super) fn padded(values: &[f32], [count, height, width, channels]: [usize; 4], pad: usize) -> Cow<'_, [f32]> {
    if pad == 0 {
        return values.into();
    }
    let (rows, length) = (height + 2 * pad, width * channels);
    let fill = |index: usize, row: &mut [f32]| {
        if let Some(y) = (index % rows).checked_sub(pad).filter(|y| *y < height) {
            row[pad * channels..][..length].copy_from_slice(&values[(index / rows * height + y) * length..][..length]);
        }
    };
    zeroed(count * rows, length + 2 * pad * channels, fill).into()
}
