//! The paper's FAM: two stacked linear layers from a feature and both ages to the feature at the target age.

use anyhow::Result;
use burn::tensor::{Device, Tensor};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use stillyou::aging::paper_inputs;
use stillyou::nn::{Arrays, Layers, Linear, WeightSource, tensor};

use super::Fitted;
use super::algebra::{Matrix, Moments, rows_of};
use super::calibrate::{INNER_FOLDS, calibrated};
use crate::fit::parameters::{Parameters, starting_weights};
use crate::set::Cohort;
use crate::system::progress;

const RATE: f64 = 2e-4;
const BATCH: usize = 64;

fn inputs(cohort: &Cohort, (from, to): (usize, usize)) -> Vec<f32> {
    paper_inputs(cohort.feature(from), cohort.members[from].age, cohort.members[to].age).collect()
}

/// Where training would end. The layers are linear, so it can be solved for.
pub fn paper_by_least_squares(cohort: &Cohort, device: &Device) -> Result<Fitted> {
    let rows = cohort.pairs().map(|pair| [&inputs(cohort, pair), &[1.0][..], cohort.feature(pair.1)].concat());
    let weights = Moments::of([cohort.width + 3, cohort.width], rows, device)?.ridge(1e-3)?;
    Ok(Fitted::new(cohort, Arrays::from([("paper".into(), rows_of(&weights))])))
}

pub fn paper_layers(weights: &mut dyn WeightSource, width: usize) -> stillyou::Result<[Linear; 2]> {
    let mut layers = Layers(weights);
    Ok([layers.linear("first", width + 2, width, false)?, layers.linear("second", width, width, false)?])
}

/// The mean squared distance to the true feature, over `pairs`.
pub fn paper_loss(
    weights: &mut dyn WeightSource,
    cohort: &Cohort,
    pairs: &[(usize, usize)],
    device: &Device,
) -> Result<Tensor<1>> {
    let [first, second] = paper_layers(weights, cohort.width)?;
    let device = &device.clone().autodiff();
    let given =
        tensor(pairs.iter().flat_map(|pair| inputs(cohort, *pair)).collect(), [pairs.len(), cohort.width + 2], device);
    let wanted = pairs.iter().flat_map(|pair| cohort.feature(pair.1)).copied().collect();
    let error = second.forward(first.forward(given)) - tensor(wanted, [pairs.len(), cohort.width], device);
    Ok(error.square().sum_dim(1).mean())
}

/// Multiplies the two layers into one.
pub fn paper_weights(layers: &Arrays, cohort: &Cohort) -> Fitted {
    let matrix = |name: &str| {
        let values = &layers[name].values;
        Matrix::from_row_iterator(
            cohort.width,
            values.len() / cohort.width,
            values.iter().map(|value| f64::from(*value)),
        )
    };
    let second = matrix("second.weight");
    let mut weights = (&second * matrix("first.weight")).insert_column(cohort.width + 2, 0.0);
    weights.column_mut(cohort.width + 2).copy_from(&(second * matrix("first.bias") + matrix("second.bias")));
    Fitted::new(cohort, Arrays::from([("paper".into(), rows_of(&weights.transpose()))]))
}

pub fn paper_by_adam(cohort: &Cohort, steps: usize, seed: u64, device: &Device) -> Result<Fitted> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut parameters =
        Parameters::new(&starting_weights(rng, |weights| paper_layers(weights, cohort.width))?, device);
    let pairs: Vec<_> = cohort.pairs().collect();
    let bar = progress::bar("Training", steps);
    for step in 0..steps {
        let batch: Vec<_> = (0..BATCH).filter_map(|_| pairs.choose(rng)).copied().collect();
        let loss = parameters.descend(RATE, |weights| paper_loss(weights, cohort, &batch, device))?;
        if step % 200 == 0 {
            bar.set_message(format!("loss {:.4}", loss.into_scalar::<f32>()));
            bar.set_position(step as u64);
        }
    }
    Ok(paper_weights(&parameters.arrays(&parameters.values)?, cohort))
}

/// Calibrates on least-squares fits, which are where training heads and take no time.
pub fn calibrated_paper(fitted: Fitted, cohort: &Cohort, device: &Device) -> Result<Fitted> {
    let folds = cohort.folds(INNER_FOLDS);
    let inner = (0..INNER_FOLDS).map(|fold| paper_by_least_squares(&cohort.only(|index| folds[index] != fold), device));
    calibrated(fitted, cohort, &inner.collect::<Result<Vec<_>>>()?, device)
}
