//! The two baselines that know nothing of age, in a FAM's form so that one code scores all.

use anyhow::Result;
use burn::tensor::activation::log_softmax;
use burn::tensor::{Device, Int, Tensor, TensorData};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use stillyou::aging::{AGE_BASIS, FamCard, unit};
use stillyou::face::MatcherId;
use stillyou::nn::{Array, Arrays, tensor, unit_rows};

use super::Fitted;
use super::algebra::{Matrix, rows_of};
use crate::fit::parameters::Parameters;
use crate::set::Cohort;

// CosFace's scale and margin, and the paper's rate and batch.
const SCALE: f32 = 30.0;
const MARGIN: f32 = 0.35;
const RATE: f64 = 2e-4;
const BATCH: usize = 64;
const STEPS: usize = 400;

/// The matcher alone.
pub fn plain(matcher: &MatcherId, width: usize) -> Fitted {
    let zeros = Array::new([AGE_BASIS, width], vec![0.0; AGE_BASIS * width]);
    let arrays = [("shift", zeros.clone()), ("means", zeros), ("projection", rows_of(&Matrix::identity(width, width)))];
    let card = FamCard { matcher: matcher.clone(), ..Default::default() };
    Fitted { arrays: arrays.map(|(name, array)| (name.to_owned(), array)).into(), card }
}

/// The matcher with its last layer W tuned to A·W, by CosFace's loss on these people. That needs only the
/// features, so it works for imported ones too.
pub fn fine_tuned(cohort: &Cohort, seed: u64, device: &Device) -> Result<Fitted> {
    let (people, width) = (cohort.people(), cohort.width);
    let classes: Vec<_> = people.keys().collect();
    let centre = |photos: &Vec<usize>| {
        unit((0..width).map(|at| photos.iter().map(|photo| cohort.feature(*photo)[at]).sum()).collect())
    };
    let mut fitted = plain(cohort.matcher, width);
    let centres = Array::new([people.len(), width], people.values().flat_map(centre).collect());
    let start = Arrays::from([("projection".into(), fitted.arrays["projection"].clone()), ("centres".into(), centres)]);
    let (mut parameters, rng, device) =
        (Parameters::new(&start, device), &mut StdRng::seed_from_u64(seed), &device.clone().autodiff());
    for _ in 0..STEPS {
        let batch: Vec<_> = (0..BATCH).map(|_| rng.random_range(0..cohort.members.len())).collect();
        let features =
            tensor(batch.iter().flat_map(|photo| cohort.feature(*photo)).copied().collect(), [BATCH, width], device);
        let class = |photo: &usize| classes.partition_point(|person| **person < cohort.members[*photo].person) as i32;
        let truth = Tensor::<1, Int>::from_data(TensorData::new(batch.iter().map(class).collect(), [BATCH]), device);
        let truth = truth.one_hot::<2>(classes.len()).float();
        parameters.descend(RATE, |weights| {
            let tuned = unit_rows(features.matmul(weights.get("projection").reshape([width, width])));
            let cosines = tuned.matmul(unit_rows(weights.get("centres").reshape([classes.len(), width])).transpose());
            Ok(-(log_softmax((cosines - truth.clone() * MARGIN) * SCALE, 1) * truth).sum_dim(1).mean())
        })?;
    }
    fitted.arrays.extend(parameters.arrays(&parameters.values)?.remove_entry("projection"));
    Ok(fitted)
}
