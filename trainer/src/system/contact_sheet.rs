//! Contact sheets of canvases.

use anyhow::{Context, Result};
use burn::tensor::Tensor;
use image::RgbImage;

/// Stacks strips in -1..1 from top to bottom.
pub fn grid(strips: Tensor<4>) -> Result<RgbImage> {
    let [count, height, width, _] = strips.dims();
    let bytes = strips.try_into_vec_as::<f32>()?.into_iter().map(|value| (value * 127.5 + 128.0) as u8).collect();
    RgbImage::from_raw(width as u32, (count * height) as u32, bytes).context("the strips are not RGB")
}
