//! Trains the head that guesses an age from a feature.

use anyhow::{Result, ensure};
use burn::tensor::Device;
use burn::tensor::activation::log_softmax;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use stillyou::aging::AgeHead;
use stillyou::nn::{Arrays, tensor};

use crate::fit::parameters::{Parameters, starting_weights};
use crate::set::Set;
use crate::system::progress;

const STEPS: usize = 3000;
const BATCH: usize = 128;
const RATE: f64 = 2e-3;
/// In lengths of a feature. Without it, the head learns who each face is.
const NOISE: f32 = 0.5;

/// Nearby years get part of the credit, the more so the older the face.
fn soft_label(age: f32) -> Vec<f32> {
    let (age, spread) = (age.min((AgeHead::CLASSES - 1) as f32), 0.5 + 0.08 * age);
    let bell: Vec<_> =
        (0..AgeHead::CLASSES).map(|year| (-0.5 * ((year as f32 - age) / spread).powi(2)).exp()).collect();
    let total: f32 = bell.iter().sum();
    bell.iter().map(|weight| weight / total).collect()
}

pub fn age_head(faces: &Set, seed: u64, device: &Device) -> Result<Arrays> {
    let width = faces.card.width;
    let aged: Vec<_> =
        (0..).zip(&faces.samples).filter_map(|(index, sample)| Some((index, sample.labels.age?))).collect();
    ensure!(!aged.is_empty(), "{}: its photos have no ages", faces.name);
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut parameters = Parameters::new(&starting_weights(rng, |weights| AgeHead::new(weights, width))?, device);
    let (device, bar) = (&device.clone().autodiff(), progress::bar("Age estimate", STEPS));
    let noise = NOISE * (3.0 / width as f32).sqrt();
    for step in bar.wrap_iter(0..STEPS) {
        let batch: Vec<_> = (0..BATCH).filter_map(|_| aged.choose(rng)).collect();
        let features = batch.iter().flat_map(|(index, _)| &faces.reading(*index)[..width]);
        let features =
            tensor(features.map(|value| value + rng.random_range(-noise..noise)).collect(), [BATCH, width], device);
        let labels =
            tensor(batch.iter().flat_map(|(_, age)| soft_label(*age)).collect(), [BATCH, AgeHead::CLASSES], device);
        parameters.descend(RATE * (1.0 - step as f64 / STEPS as f64), |weights| {
            Ok(-(log_softmax(AgeHead::new(weights, width)?.logits(features), 1) * labels).sum_dim(1).mean())
        })?;
    }
    parameters.arrays(&parameters.values)
}
