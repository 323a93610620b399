//! The feature aging module: what a matcher's feature is expected to be at another age.

use serde::Deserialize;

use crate::weights::WeightsFile;
use crate::years::{AGE_BASIS, age_basis};
use crate::{Error, MatcherId, Result};

pub struct Fam {
    matcher: MatcherId,
    /// A row for each function of the age basis.
    shift: Vec<f32>,
}

#[derive(Deserialize)]
struct About {
    #[serde(default = "MatcherId::sface")]
    matcher: MatcherId,
}

impl Fam {
    pub fn load(file: &[u8]) -> Result<Self> {
        let file = WeightsFile::open(file)?;
        let Some(&[AGE_BASIS, width @ (1..)]) = file.shape("shift").as_deref() else {
            return Err(Error::UnsupportedModel("it is not a feature aging module".into()));
        };
        Ok(Self { matcher: file.about::<About>()?.matcher, shift: file.values("shift", &[AGE_BASIS, width])? })
    }

    pub fn matcher(&self) -> &MatcherId {
        &self.matcher
    }

    pub fn width(&self) -> usize {
        self.shift.len() / AGE_BASIS
    }

    pub fn aged(&self, feature: &[f32], from: f32, to: f32) -> Vec<f32> {
        let mut aged = feature.to_vec();
        for ((row, to), from) in self.shift.chunks_exact(self.width()).zip(age_basis(to)).zip(age_basis(from)) {
            aged.iter_mut().zip(row).for_each(|(value, shift)| *value += (to - from) * shift);
        }
        let length = aged.iter().map(|value| value * value).sum::<f32>().sqrt();
        aged.iter().map(|value| value / length).collect()
    }
}
