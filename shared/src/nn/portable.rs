//! The layers as Burn operations, which run on any device and have gradients.

use burn::tensor::activation::{leaky_relu, relu};
use burn::tensor::module::{conv2d, max_pool2d};
use burn::tensor::ops::{
    ConvOptions, GridSampleOptions, GridSamplePaddingMode, InterpolateMode, MaxPoolOptions, PadMode,
};
use burn::tensor::{Device, FloatDType, Slice, Tensor};

use super::{Activation, ConvSettings, LEAK, NORM_EPSILON, Products, tensor};

pub struct Conv {
    weight: Weight,
    kernel: [usize; 2],
    bias: Option<Tensor<4>>,
    settings: ConvSettings,
}

enum Weight {
    /// Rows are (height, width, input). On a GPU, Burn's matrix product is about ten times as fast as its
    /// convolution, and the gradients of a product are products too.
    Matrix(Tensor<2>),
    /// Rows are (height, width), for a convolution of each channel by itself that needs a gradient.
    Depthwise(Tensor<2>),
    Builtin(Tensor<4>),
}

impl Conv {
    pub fn new(weight: Tensor<4>, bias: Option<Tensor<1>>, settings: ConvSettings) -> Self {
        let [outputs, inputs, height, width] = weight.dims();
        let matrix = || weight.clone().permute([2, 3, 1, 0]).reshape([height * width * inputs, outputs]);
        let weight = if settings.groups == 1 {
            Weight::Matrix(cast(matrix(), settings.products))
        } else if settings.groups == outputs && inputs == 1 && weight.is_autodiff() && !is_cpu(&weight.device()) {
            Weight::Depthwise(matrix())
        } else {
            Weight::Builtin(weight)
        };
        Self { weight, kernel: [height, width], bias: bias.map(Tensor::unsqueeze), settings }
    }

    pub fn forward(&self, map: Tensor<4>) -> Tensor<4> {
        let ConvSettings { stride, pad, groups, upsample, products, .. } = self.settings;
        let map = if upsample { double(map) } else { map };
        let map = match &self.weight {
            Weight::Matrix(matrix) => product(self.taps(cast(map, products)), matrix.clone(), products),
            Weight::Depthwise(rows) => (self.taps(map).into_iter().zip(rows.clone().iter_dim(0)))
                .map(|(tap, row)| tap * row.unsqueeze())
                .reduce(|sum, term| sum + term)
                .expect("a kernel has at least one tap"),
            Weight::Builtin(weight) => {
                let options = ConvOptions::new([stride; 2], [pad; 2], [1; 2], groups);
                conv2d(map.permute([0, 3, 1, 2]), weight.clone(), None, options).permute([0, 2, 3, 1])
            }
        };
        let map = match &self.bias {
            // Expanded first, its gradient is summed axis by axis, and not by a few GPU threads over the whole map.
            Some(bias) => map.clone() + bias.clone().expand(map.dims()),
            None => map,
        };
        match &self.settings.activation {
            Activation::None => map,
            Activation::Leaky(slope) => leaky_relu(map, f64::from(*slope)),
            Activation::Prelu(slopes) => prelu(map, Tensor::clone(slopes)),
        }
    }

    /// What each of the kernel's taps sees: shifted views of the padded map.
    fn taps(&self, map: Tensor<4>) -> Vec<Tensor<4>> {
        let ConvSettings { stride, pad, .. } = self.settings;
        if (self.kernel, stride, pad) == ([1, 1], 1, 0) {
            return vec![map];
        }
        let map = if pad > 0 { map.pad([(0, 0), (pad, pad), (pad, pad), (0, 0)], PadMode::Constant(0.0)) } else { map };
        let [_, height, width, _] = map.dims();
        let span = |tap: usize, side: usize, kernel: usize| {
            Slice::new(tap as isize, Some((tap + (side - kernel) / stride * stride + 1) as isize), stride as isize)
        };
        let [rows, columns] = self.kernel;
        (0..rows * columns)
            .map(|tap| [Slice::full(), span(tap / columns, height, rows), span(tap % columns, width, columns)])
            .map(|window| map.clone().slice(window))
            .collect()
    }
}

fn is_cpu(device: &Device) -> bool {
    *device == Device::flex()
}

fn cast<const D: usize>(tensor: Tensor<D>, to: Products) -> Tensor<D> {
    match to {
        Products::Half(dtype) => tensor.cast(dtype),
        _ => tensor,
    }
}

fn product(mut taps: Vec<Tensor<4>>, matrix: Tensor<2>, products: Products) -> Tensor<4> {
    let patches = if taps.len() == 1 { taps.remove(0) } else { Tensor::cat(taps, 3) };
    let [count, height, width, depth] = patches.dims();
    let outputs = matrix.dims()[1];
    // One product per image makes the weight gradient many short sums, which a GPU runs side by side.
    let batches = if height * width >= 256 && !is_cpu(&patches.device()) { count } else { 1 };
    let rows = patches.reshape([batches, count * height * width / batches, depth]);
    let result = rows.matmul(matrix.unsqueeze::<3>().expand([batches, depth, outputs]));
    let result = if matches!(products, Products::Half(_)) { result.cast(FloatDType::F32) } else { result };
    result.reshape([count, height, width, outputs])
}

pub fn prelu(map: Tensor<4>, slopes: Tensor<1>) -> Tensor<4> {
    let positive = relu(map.clone());
    positive.clone() + (map - positive) * slopes.unsqueeze()
}

pub fn widen(map: Tensor<4>, extra: usize) -> Tensor<4> {
    map.pad([(0, 0), (0, 0), (0, 0), (0, extra)], PadMode::Constant(0.0))
}

pub fn modulate(map: Tensor<4>, extra: Option<Tensor<4>>, film: Tensor<2>) -> Tensor<4> {
    let map = match extra {
        Some(extra) => map + extra,
        None => map,
    };
    let [count, _, _, channels] = map.dims();
    let half = |index: usize| film.clone().narrow(1, index * channels, channels).reshape([count, 1, 1, channels]);
    let size = (map.clone().square().mean_dim(3) + NORM_EPSILON).sqrt();
    leaky_relu(map / size * (half(0) + 1.0) + half(1), f64::from(LEAK))
}

pub fn max_pool(map: Tensor<4>, size: usize, stride: usize, pad: usize) -> Tensor<4> {
    let options = MaxPoolOptions::new([size; 2]).with_stride([stride; 2]).with_padding([pad; 2]);
    max_pool2d(map.permute([0, 3, 1, 2]), options).permute([0, 2, 3, 1])
}

pub fn double(map: Tensor<4>) -> Tensor<4> {
    let [count, height, width, channels] = map.dims();
    let wide = Tensor::cat(vec![map.clone(), map], 3);
    Tensor::cat(vec![wide.clone(), wide], 2).reshape([count, height * 2, width * 2, channels])
}

pub fn sample(pictures: Tensor<4>, places: Tensor<4>, outside: GridSamplePaddingMode) -> Tensor<4> {
    let options =
        GridSampleOptions::new(InterpolateMode::Bilinear).with_padding_mode(outside).with_align_corners(false);
    // Burn's GPU kernel assumes that x and y are neighbours in memory, which flattening makes so.
    let places = places.clone().flatten::<1>(0, 3).reshape(places.dims());
    pictures.permute([0, 3, 1, 2]).grid_sample_2d(places, options).permute([0, 2, 3, 1])
}

/// Resizes square maps as PyTorch does without `align_corners`. It is two products with a fixed matrix,
/// because Burn's `interpolate` has no bilinear gradient on GPUs.
pub fn resize_bilinear(map: Tensor<4>, side: usize) -> Tensor<4> {
    let [count, from, _, channels] = map.dims();
    let mut weights = vec![0.0; from * side];
    for to in 0..side {
        let place = ((to as f32 + 0.5) * from as f32 / side as f32 - 0.5).max(0.0);
        let below = place as usize;
        weights[below * side + to] += 1.0 - place.fract();
        weights[(below + 1).min(from - 1) * side + to] += place.fract();
    }
    let matrix = tensor(weights, [from, side], &map.device());
    let planes = count * channels;
    let wide = map.permute([0, 3, 1, 2]).reshape([planes * from, from]).matmul(matrix.clone());
    let tall = wide.reshape([planes, from, side]).swap_dims(1, 2).reshape([planes * side, from]).matmul(matrix);
    tall.reshape([count, channels, side, side]).permute([0, 3, 2, 1])
}
