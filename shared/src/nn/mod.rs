//! The layers that every network is made of, and the files that hold networks. Maps are Burn tensors in NHWC order.
//!
//! Each layer takes the fast path of its device: SIMD kernels on the CPU, with backward passes of their own for
//! training, and Burn's operations everywhere else.

mod conv;
mod cpu;
mod layers;
mod onnx;
mod portable;
#[cfg(test)]
mod tests;
mod tflite;
mod weights;

use burn::tensor::ops::GridSamplePaddingMode;
use burn::tensor::{Device, Tensor, TensorData};

pub use conv::{Activation, Conv, ConvSettings, Linear, Products};
pub(crate) use cpu::{Panels, Rounding, integers_available, vectorised};
pub use layers::{ConvShape, Init, Layers, WeightSource};
pub(crate) use onnx::{FirstNorm, Intake, Network, declared_sides, parse_onnx};
pub use portable::resize_bilinear;
pub(crate) use tflite::upside_down_graph;
pub use weights::{Array, Arrays, Storage, WeightsFile};

use crate::text::{Error, Result};

/// Every model as JSON: where the third-party ones are published, with their checksums, and the names of ours.
pub const MODELS: &str = include_str!("../../models.json");

pub fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Pictures of one size, in -1..1.
pub fn pictures(images: &[image::RgbImage], device: &Device) -> Tensor<4> {
    let mut values = Vec::with_capacity(images.len() * images[0].len());
    for image in images {
        values.extend(image.iter().map(|byte| f32::from(*byte) / 127.5 - 1.0));
    }
    tensor(values, [images.len(), images[0].height() as usize, images[0].width() as usize, 3], device)
}

/// Async, because a browser can't wait for its GPU.
pub async fn values<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>> {
    let data = tensor.into_data_async().await.map_err(|cause| Error::Device(cause.to_string()))?;
    data.try_into_vec_as().map_err(|cause| Error::Device(cause.to_string()))
}

/// Scales each row to length 1.
pub fn unit_rows(rows: Tensor<2>) -> Tensor<2> {
    rows.clone() / rows.square().sum_dim(1).clamp_min(1e-24).sqrt()
}

/// Adds `extra`, divides each pixel by its root mean square, then scales, shifts and activates it.
/// Each row of `film` holds an image's scales (less one), then its shifts.
pub(crate) fn modulate(map: Tensor<4>, extra: Option<Tensor<4>>, film: Tensor<2>) -> Tensor<4> {
    #[cfg(feature = "training")]
    if cpu::training::runs(&map.device()) {
        return cpu::training::modulate(map, extra, film);
    }
    if cpu::runs(&map.device()) { cpu::modulate(map, extra, film) } else { portable::modulate(map, extra, film) }
}

pub(crate) fn prelu(map: Tensor<4>, slopes: Tensor<1>) -> Tensor<4> {
    #[cfg(feature = "training")]
    if cpu::training::runs(&map.device()) {
        return cpu::training::prelu(map, slopes);
    }
    if cpu::runs(&map.device()) { cpu::prelu(map, slopes) } else { portable::prelu(map, slopes) }
}

/// Reads colour `pictures` at `places`, whose x and y run from -1 to 1, with gradients for both.
pub fn sample(pictures: Tensor<4>, places: Tensor<4>, outside: GridSamplePaddingMode) -> Tensor<4> {
    #[cfg(feature = "training")]
    if cpu::training::runs(&pictures.device()) && outside != GridSamplePaddingMode::Reflection {
        return cpu::training::sample(pictures, places, outside == GridSamplePaddingMode::Border);
    }
    portable::sample(pictures, places, outside)
}

/// Appends channels of zeros.
pub(crate) fn widen(map: Tensor<4>, extra: usize) -> Tensor<4> {
    if cpu::runs(&map.device()) { cpu::widen(map, extra) } else { portable::widen(map, extra) }
}

pub(crate) fn max_pool(map: Tensor<4>, size: usize, stride: usize, pad: usize) -> Tensor<4> {
    if cpu::runs(&map.device()) && (size, stride, pad) == (2, 2, 0) {
        cpu::halve_by_max(map)
    } else {
        portable::max_pool(map, size, stride, pad)
    }
}

/// Nearest-neighbour upsampling by two.
pub(crate) fn double(map: Tensor<4>) -> Tensor<4> {
    if cpu::runs(&map.device()) { cpu::double(map) } else { portable::double(map) }
}

/// The slope of the leaky ReLU in our own networks.
pub const LEAK: f32 = 0.2;
const NORM_EPSILON: f32 = 1e-5;
