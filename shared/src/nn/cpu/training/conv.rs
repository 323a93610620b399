//! A convolution with gradients. That of its input is another convolution, which the forward kernels run.

use std::sync::{Arc, OnceLock};

use burn::tensor::{Device, Tensor};
use rayon::prelude::*;

use super::slopes::{prelu_with_sides, sloped};
use super::weights::{MAP_STEPS, Sums, sums};
use super::{parted, recorded, runs};
use crate::nn::cpu::conv::{padded, patches};
use crate::nn::cpu::product::Patches;
use crate::nn::cpu::{self, integer, primitive, with_values};
use crate::nn::{Activation, ConvSettings, Products, tensor};

pub struct Conv {
    /// In the graph.
    weight: Tensor<4>,
    bias: Tensor<1>,
    layer: Arc<Layer>,
}

struct Layer {
    forward: cpu::Conv,
    /// Made when it is first needed.
    backward: OnceLock<cpu::Conv>,
    weight: Tensor<4>,
    settings: ConvSettings,
    form: Form,
    /// For each channel, if the layer is activated.
    slopes: Option<Vec<f32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Dense,
    /// Of frozen weights.
    Depthwise,
    /// A 3 × 3 layer after upsampling, or with few outputs. Its slopes are first gathered for each tap at each pixel of
    /// the input, which leaves a 1 × 1 layer.
    ByTaps,
}

impl Conv {
    /// `None` if no kernel here fits the device or the layer.
    pub fn new(weight: &Tensor<4>, bias: Option<&Tensor<1>>, settings: &ConvSettings) -> Option<Self> {
        if !runs(&weight.device()) {
            return None;
        }
        let [outputs, _, size, across] = weight.dims();
        let bias = bias.cloned().unwrap_or_else(|| Tensor::zeros([outputs], &weight.device()));
        let ((plain_weight, of_weight), (plain_bias, of_bias)) = (parted(weight.clone()), parted(bias.clone()));
        let ConvSettings { stride, pad, groups, upsample, .. } = *settings;
        let form = match groups {
            1 if (size, stride, pad) == (3, 1, 1) && (upsample || outputs <= 3) => Form::ByTaps,
            1 => Form::Dense,
            _ => Form::Depthwise,
        };
        if size != across || pad >= size || form == Form::Depthwise && (of_weight.is_tracked || of_bias.is_tracked) {
            return None;
        }
        let slopes = match &settings.activation {
            Activation::None => None,
            Activation::Leaky(slope) => Some(vec![*slope; outputs]),
            Activation::Prelu(slopes) => Some(with_values(Tensor::clone(slopes).inner(), <[f32]>::to_vec)),
        };
        // A weight's gradient needs the next layer to keep the result anyway, and its sign then tells the slope.
        let activation = match settings.activation {
            Activation::Leaky(slope) if slope >= 0.0 && of_weight.is_tracked => Activation::Leaky(slope),
            _ => Activation::None,
        };
        let settings = ConvSettings { activation, ..settings.clone() };
        let forward = cpu::Conv::pack_for(usize::MAX, &plain_weight, Some(&plain_bias), &settings)?;
        let layer = Layer { forward, backward: OnceLock::new(), weight: plain_weight, settings, form, slopes };
        Some(Self { weight: weight.clone(), bias, layer: layer.into() })
    }

    pub fn forward(&self, map: Tensor<4>) -> Tensor<4> {
        let ((map, of_map), layer) = (parted(map), self.layer.clone());
        let parents = [of_map, parted(self.weight.clone()).1, parted(self.bias.clone()).1];
        let [wants_map, wants_weight, wants_bias] = parents.each_ref().map(|parent| parent.is_tracked);
        let (shape, input) = (map.dims(), (wants_weight || wants_bias).then(|| map.clone()));
        let output = layer.forward.forward(map);
        let (output, unactivated): (_, Box<dyn FnOnce(Tensor<4>) -> Tensor<4> + Send>) =
            match (layer.slopes.clone(), &layer.settings.activation) {
                (None, _) => (output, Box::new(|slopes| slopes)),
                (Some(slopes), Activation::None) => {
                    let (output, sides) = prelu_with_sides(output, &slopes);
                    (output, Box::new(move |of_output| sides.back(of_output)))
                }
                (Some(slopes), _) => (output.clone(), Box::new(move |of_output| sloped(of_output, output, &slopes))),
            };
        recorded(output, parents, move |of_output| {
            let slopes = unactivated(of_output);
            let slopes = if layer.form == Form::ByTaps { by_taps(slopes, layer.settings.upsample) } else { slopes };
            let (of_weight, of_bias) = input.map(|input| layer.of_weights(input, slopes.clone())).unzip();
            [
                wants_map.then(|| primitive(layer.of_input(slopes, shape))),
                of_weight.map(primitive),
                of_bias.map(primitive),
            ]
        })
    }
}

impl Layer {
    fn of_weights(&self, input: Tensor<4>, slopes: Tensor<4>) -> (Tensor<4>, Tensor<1>) {
        let (shape @ [outputs, inputs, size, _], mut dims, [_, down, across, _]) =
            (self.weight.dims(), input.dims(), slopes.dims());
        let (size, settings) =
            if self.form == Form::ByTaps { (1, &ConvSettings::default()) } else { (size, &self.settings) };
        let taps = size * size;
        let order: Vec<_> = (0..inputs * taps).map(|at| at % taps * inputs + at / taps).collect();
        let paired = self.settings.products == Products::Integer && integer::available() && dims[0] % 2 == 0;
        dims[0] >>= usize::from(paired);
        let Sums { weights, slopes } = with_values(input, |values| {
            let rounded = paired.then(|| integer::round_halves(values, MAP_STEPS));
            let (values, step) = rounded.as_ref().map_or((values, 1.0), |(pairs, step)| (pairs, *step));
            let values = padded(values, dims, settings.pad);
            let patches = Patches { step, ..patches(&values, dims, [down, across], size, settings) };
            with_values(slopes, |slopes| sums(&patches, paired, slopes, &order))
        });
        let device = &Device::flex();
        match self.form {
            // The middle tap meets each output's pixel once.
            Form::ByTaps => (
                tensor(weights, [3, 3, outputs, inputs], device).permute([2, 3, 0, 1]),
                tensor(slopes[4 * outputs..5 * outputs].to_vec(), [outputs], device),
            ),
            _ => (tensor(weights, shape, device), tensor(slopes, [outputs], device)),
        }
    }

    fn of_input(&self, slopes: Tensor<4>, shape: [usize; 4]) -> Tensor<4> {
        let (backward, ConvSettings { stride, pad, .. }) =
            (self.backward.get_or_init(|| self.transposed()), &self.settings);
        match (self.form, stride) {
            (_, 1) => backward.forward(slopes),
            (Form::Depthwise, _) => backward.forward(spaced(slopes, *stride, shape)),
            _ => interleaved(backward.forward(slopes), *stride, *pad, shape),
        }
    }

    /// With a stride, each of its pixels has the outputs of a square of the input's.
    fn transposed(&self) -> cpu::Conv {
        let ([outputs, inputs, size, _], ConvSettings { stride, pad, groups, .. }) =
            (self.weight.dims(), &self.settings);
        let (weight, settings) = match self.form {
            Form::Depthwise => {
                (self.weight.clone().flip([2, 3]), ConvSettings { pad: *pad, groups: *groups, ..Default::default() })
            }
            Form::ByTaps => {
                (self.weight.clone().permute([1, 2, 3, 0]).reshape([inputs, 9 * outputs, 1, 1]), Default::default())
            }
            Form::Dense => {
                let reach = size.div_ceil(*stride);
                let mut turned = vec![0.0; stride * stride * inputs * outputs * reach * reach];
                with_values(self.weight.clone(), |weights| {
                    turned.par_chunks_mut(outputs * reach * reach).enumerate().with_min_len(16).for_each(
                        |(row, into)| {
                            let (phase, input) = (row / inputs, row % inputs);
                            for tap in 0..reach * reach {
                                let [y, x] = [(phase / stride, tap / reach), (phase % stride, tap % reach)]
                                    .map(|(phase, tap)| phase + stride * (reach - 1 - tap));
                                if y < size && x < size {
                                    let from =
                                        weights[(input * size + y) * size + x..].iter().step_by(inputs * size * size);
                                    into[tap..]
                                        .iter_mut()
                                        .step_by(reach * reach)
                                        .zip(from)
                                        .for_each(|(slot, weight)| *slot = *weight);
                                }
                            }
                        },
                    );
                });
                let weight = tensor(turned, [stride * stride * inputs, outputs, reach, reach], &Device::flex());
                (weight, ConvSettings { pad: reach - 1 - if *stride == 1 { *pad } else { 0 }, ..Default::default() })
            }
        };
        let settings = ConvSettings { products: self.settings.products, ..settings };
        cpu::Conv::pack_for(usize::MAX, &weight, None, &settings)
            .expect("a layer that has a kernel has one for its transpose")
    }
}

/// A map of this shape, whose rows `fill` is given as zeros with their image's place and their own.
fn from_rows(shape: [usize; 4], fill: impl Fn(usize, usize, &mut [f32]) + Sync) -> Tensor<4> {
    let [count, height, width, channels] = shape;
    let values = cpu::zeroed(count * height, width * channels, |row, values| fill(row / height, row % height, values));
    tensor(values, shape, &Device::flex())
}

/// For each pixel of the input and each tap, the sum of the slopes that it reaches through that tap.
fn by_taps(slopes: Tensor<4>, upsample: bool) -> Tensor<4> {
    let ([count, height, width, outputs], scale) = (slopes.dims(), 1 + usize::from(upsample));
    with_values(slopes, |slopes| {
        from_rows([count, height / scale, width / scale, 9 * outputs], |image, y, row| {
            // With a pixel of zeros at each end.
            let mut line = vec![0.0; (width + 2) * outputs];
            for down in 0..3 {
                line.fill(0.0);
                for reached in
                    (0..scale).filter_map(|part| (y * scale + part + 1).checked_sub(down)).filter(|y| *y < height)
                {
                    let from = &slopes[(image * height + reached) * width * outputs..][..width * outputs];
                    line[outputs..].iter_mut().zip(from).for_each(|(sum, slope)| *sum += slope);
                }
                if upsample {
                    line = line
                        .iter()
                        .zip(&line[outputs..])
                        .map(|(left, right)| left + right)
                        .chain(vec![0.0; outputs])
                        .collect();
                }
                for (x, taps) in row.chunks_exact_mut(9 * outputs).enumerate() {
                    for (across, tap) in taps[3 * down * outputs..].chunks_exact_mut(outputs).take(3).enumerate() {
                        tap.copy_from_slice(&line[(x * scale + 2 - across) * outputs..][..outputs]);
                    }
                }
            }
        })
    })
}

/// With zeros where a stride skipped.
fn spaced(slopes: Tensor<4>, stride: usize, shape: [usize; 4]) -> Tensor<4> {
    let [_, down, across, channels] = slopes.dims();
    with_values(slopes, |slopes| {
        from_rows(shape, |image, y, row| {
            if y % stride == 0 {
                let from = slopes[(image * down + y / stride) * across * channels..].chunks_exact(channels);
                row.chunks_exact_mut(channels)
                    .step_by(stride)
                    .zip(from)
                    .for_each(|(into, from)| into.copy_from_slice(from));
            }
        })
    })
}

/// Lays out the squares of pixels that a transposed layer gives side by side, without the padding.
fn interleaved(squares: Tensor<4>, stride: usize, pad: usize, shape: [usize; 4]) -> Tensor<4> {
    let ([_, down, across, _], channels) = (squares.dims(), shape[3]);
    with_values(squares, |squares| {
        from_rows(shape, |image, y, row| {
            let (y, phase) = ((y + pad) / stride, (y + pad) % stride);
            if y < down {
                let squares =
                    squares[(image * down + y) * across * stride * stride * channels..].chunks_exact(stride * channels);
                let from = squares.skip(phase).step_by(stride).take(across).flat_map(|run| run.chunks_exact(channels));
                row.chunks_exact_mut(channels).zip(from.skip(pad)).for_each(|(into, from)| into.copy_from_slice(from));
            }
        })
    })
}
