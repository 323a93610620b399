//! Everything that a run needs in order to go on, and its file.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use burn::optim::{AdamState, AdaptiveMomentumState};
use burn::tensor::{Device, Tensor};
use serde::{Deserialize, Serialize};
use stillyou::nn::{Array, Arrays, Storage, WeightsFile, tensor};

use crate::fit::parameters::Parameters;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub step: usize,
    pub seconds: f64,
    /// The lowest held-out score, and its step.
    pub best: Option<(f32, usize)>,
    /// Each term's values, by step.
    pub curves: BTreeMap<String, Vec<(usize, f32)>>,
    /// Tells a set from another, so that a run does not go on with different faces.
    pub faces: u64,
}

/// Cloning copies no weights.
#[derive(Clone)]
pub struct Weights {
    pub generator: Parameters,
    /// The generator's weights, averaged over recent steps. These are what is saved.
    pub average: Tensor<1>,
    pub critic: Option<Parameters>,
    pub fam: Option<Parameters>,
}

impl Weights {
    pub fn networks(&mut self) -> impl Iterator<Item = (&'static str, &mut Parameters)> {
        let all =
            [("generator", Some(&mut self.generator)), ("critic", self.critic.as_mut()), ("fam", self.fam.as_mut())];
        all.into_iter().filter_map(|(name, network)| Some((name, network?)))
    }

    pub fn are_finite(&self) -> bool {
        self.clone().networks().all(|(_, network)| network.values.clone().sum().into_scalar::<f32>().is_finite())
    }

    pub fn checkpoint(&self, progress: &Progress) -> Result<Vec<u8>> {
        let mut vectors = vec![("average".to_owned(), self.average.clone())];
        for (name, network) in self.clone().networks() {
            vectors.push((name.into(), network.values.clone()));
            if let Some(AdamState { momentum }) = network.moments.take() {
                vectors.extend([
                    (format!("{name}.mean"), momentum.moment_1),
                    (format!("{name}.square"), momentum.moment_2),
                ]);
            }
        }
        let array =
            |(name, vector): (String, Tensor<1>)| Ok((name, Array::new(vector.dims(), vector.try_into_vec_as()?)));
        Ok(WeightsFile::write(&vectors.into_iter().map(array).collect::<Result<Arrays>>()?, progress, Storage::F32))
    }

    pub fn restore(&mut self, checkpoint: &[u8], device: &Device) -> Result<Progress> {
        let file = WeightsFile::open(checkpoint)?;
        let progress: Progress = file.about()?;
        let read = |name: &str, like: &Tensor<1>| {
            let values = file.values(name, &like.dims()).context("it does not fit these settings and this set")?;
            anyhow::Ok(tensor(values, like.dims(), device))
        };
        self.average = read("average", &self.average)?;
        for (name, network) in self.networks() {
            network.values = read(name, &network.values)?;
            if progress.step > 0 {
                let [mean, square] =
                    ["mean", "square"].map(|moment| read(&format!("{name}.{moment}"), &network.values));
                network.moments = Some(AdamState::new(AdaptiveMomentumState::new(progress.step, mean?, square?)));
            }
        }
        Ok(progress)
    }
}
