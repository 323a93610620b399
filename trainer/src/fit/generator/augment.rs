//! Random changes to a batch. They are drawn on the CPU, so that a seed fixes them, and made on the device.

use burn::tensor::ops::GridSamplePaddingMode;
use burn::tensor::{Device, Tensor};
use rand::RngExt;
use rand::rngs::StdRng;
use stillyou::aging::canvas_grid;
use stillyou::nn::{sample, tensor};

/// `N` numbers for each picture, shaped to broadcast over it.
pub fn per_picture<T, const N: usize>(items: &[T], device: &Device, numbers: impl Fn(&T) -> [f32; N]) -> Tensor<4> {
    tensor(items.iter().flat_map(numbers).collect(), [items.len(), 1, 1, N], device)
}

fn recoloured(pictures: Tensor<4>, saturation: Tensor<4>, contrast: Tensor<4>, tint: Tensor<4>) -> Tensor<4> {
    let luma = pictures.clone().mean_dim(3);
    ((pictures - luma.clone()) * saturation + luma) * contrast + tint
}

/// The mirroring and fading that a source and its partner share.
#[derive(Clone, Copy)]
pub struct Print {
    pub mirrored: bool,
    /// 0 for a grey print.
    pub saturation: f32,
    pub contrast: f32,
    pub tint: [f32; 3],
}

impl Print {
    pub fn draw(rng: &mut StdRng, faded: bool) -> Self {
        let mirrored = rng.random();
        if !faded {
            return Self { mirrored, saturation: 1.0, contrast: 1.0, tint: [0.0; 3] };
        }
        let saturation = if rng.random_bool(0.15) { 0.0 } else { rng.random_range(0.6..1.15) };
        let tint = if rng.random() { [0; 3].map(|_| rng.random_range(-0.09..0.09)) } else { [0.0; 3] };
        Self { mirrored, saturation, contrast: rng.random_range(0.75..1.05), tint }
    }

    pub fn mirror(prints: &[Self], pictures: Tensor<4>) -> Tensor<4> {
        let mirrored = per_picture(prints, &pictures.device(), |print| [f32::from(print.mirrored)]);
        pictures.clone().flip([2]) * mirrored.clone() + pictures * (1.0 - mirrored)
    }

    pub fn apply(prints: &[Self], pictures: Tensor<4>) -> Tensor<4> {
        Self::fade(prints, Self::mirror(prints, pictures))
    }

    pub fn fade(prints: &[Self], pictures: Tensor<4>) -> Tensor<4> {
        let device = &pictures.device();
        let (saturation, contrast) =
            (per_picture(prints, device, |p| [p.saturation]), per_picture(prints, device, |p| [p.contrast]));
        recoloured(pictures, saturation, contrast, per_picture(prints, device, |p| p.tint)).clamp(-1.0, 1.0)
    }
}

/// What the critic sees differs at random, or it learns the few children by heart.
#[derive(Clone, Copy)]
pub struct Jitter {
    pub saturation: f32,
    pub contrast: f32,
    pub brightness: f32,
    pub zoom: f32,
    pub offset: [f32; 2],
}

impl Jitter {
    pub fn draw(rng: &mut StdRng) -> Self {
        let mut around = |centre: f32, reach: f32| rng.random_range(centre - reach..centre + reach);
        let (saturation, contrast, brightness) = (around(1.0, 0.3), around(1.0, 0.25), around(0.0, 0.2));
        Self {
            saturation,
            contrast,
            brightness,
            zoom: around(1.0, 0.08),
            offset: [around(0.0, 0.09), around(0.0, 0.09)],
        }
    }

    pub fn apply(jitters: &[Self], pictures: Tensor<4>, mask: &Tensor<4>) -> Tensor<4> {
        let device = &pictures.device();
        let one = |number: fn(&Self) -> f32| per_picture(jitters, device, |jitter| [number(jitter)]);
        let pictures =
            recoloured(pictures, one(|j| j.saturation), one(|j| j.contrast), one(|j| j.brightness)) * mask.clone();
        let places = canvas_grid(device) * one(|j| j.zoom) + per_picture(jitters, device, |j| j.offset);
        sample(pictures, places, GridSamplePaddingMode::Zeros)
    }
}
