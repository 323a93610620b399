//! Guesses an age from a matcher's feature.

use burn::tensor::activation::softmax;
use burn::tensor::{Device, Tensor};

use crate::nn::{Layers, Linear, Products, WeightSource, WeightsFile, tensor};
use crate::text::Result;

const HIDDEN: usize = 192;

pub struct AgeHead {
    hidden: Linear,
    years: Linear,
}

impl AgeHead {
    /// One class for each year from 0.
    pub const CLASSES: usize = 81;

    pub fn new(weights: &mut dyn WeightSource, width: usize) -> Result<Self> {
        let mut layers = Layers(weights);
        let hidden = layers.linear("age.hidden", width, HIDDEN, true)?;
        Ok(Self { hidden, years: layers.linear("age.years", HIDDEN, Self::CLASSES, false)? })
    }

    pub(super) fn load(file: &WeightsFile, width: usize) -> Result<Option<Self>> {
        let load = |_| Self::new(&mut (file, &Device::flex(), Products::Full), width);
        file.shape("age.years.weight").map(load).transpose()
    }

    pub fn logits(&self, features: Tensor<2>) -> Tensor<2> {
        let gain = (features.dims()[1] as f32).sqrt();
        self.years.forward(self.hidden.forward(features * gain))
    }

    /// The median of the likely ages, which errs least, in whole years.
    pub fn estimate(&self, feature: &[f32]) -> f32 {
        let chances = softmax(self.logits(tensor(feature.to_vec(), [1, feature.len()], &Device::flex())), 1);
        chances.cumsum(1).into_data().iter::<f32>().filter(|below| *below < 0.5).count() as f32
    }
}
