//! Builds named layers from a source of weights, so that one definition serves loading and training.

use burn::tensor::{Device, Tensor};

use crate::nn::{Activation, Conv, ConvSettings, LEAK, Linear, Products, WeightsFile, tensor};
use crate::text::Result;

/// How a weight starts when it is trained from scratch.
#[derive(Clone, Copy)]
pub enum Init {
    Normal { deviation: f32 },
    Uniform { bound: f32 },
}

pub trait WeightSource {
    /// The weight's values, flattened.
    fn weight(&mut self, name: &str, shape: &[usize], init: Init) -> Result<Tensor<1>>;

    fn products(&self) -> Products;
}

impl WeightSource for (&WeightsFile<'_>, &Device, Products) {
    fn products(&self) -> Products {
        self.2
    }

    fn weight(&mut self, name: &str, shape: &[usize], _: Init) -> Result<Tensor<1>> {
        Ok(tensor(self.0.values(name, shape)?, [shape.iter().product()], self.1))
    }
}

/// Names and shapes are PyTorch's.
pub struct Layers<'a>(pub &'a mut dyn WeightSource);

#[derive(Clone, Copy)]
pub struct ConvShape {
    pub inputs: usize,
    pub outputs: usize,
    pub size: usize,
    pub stride: usize,
    /// Scales the starting weights.
    pub gain: f32,
    pub activated: bool,
}

impl ConvShape {
    /// 3 × 3 with a leaky ReLU.
    pub fn new(inputs: usize, outputs: usize) -> Self {
        Self { inputs, outputs, size: 3, stride: 1, gain: 1.0, activated: true }
    }
}

fn activation(activated: bool) -> Activation {
    if activated { Activation::Leaky(LEAK) } else { Activation::None }
}

impl Layers<'_> {
    pub fn conv(&mut self, name: &str, shape: ConvShape) -> Result<Conv> {
        let (weight, bias, settings) = self.conv_parts(name, shape)?;
        Ok(Conv::new(weight, Some(bias), settings))
    }

    pub(crate) fn conv_parts(&mut self, name: &str, shape: ConvShape) -> Result<(Tensor<4>, Tensor<1>, ConvSettings)> {
        let ConvShape { inputs, outputs, size, stride, gain, activated } = shape;
        let dims = [outputs, inputs, size, size];
        let deviation = gain * (2.0 / (1.0 + LEAK * LEAK) / (inputs * size * size) as f32).sqrt();
        let weight = self.0.weight(&format!("{name}.weight"), &dims, Init::Normal { deviation })?;
        let bias = self.0.weight(&format!("{name}.bias"), &[outputs], Init::Normal { deviation: 0.0 })?;
        let (pad, activation, products) = ((size - 1) / 2, activation(activated), self.0.products());
        Ok((weight.reshape(dims), bias, ConvSettings { stride, pad, activation, products, ..Default::default() }))
    }

    pub fn linear(&mut self, name: &str, inputs: usize, outputs: usize, activated: bool) -> Result<Linear> {
        let init = Init::Uniform { bound: (inputs as f32).sqrt().recip() };
        let weight = self.0.weight(&format!("{name}.weight"), &[outputs, inputs], init)?;
        let bias = self.0.weight(&format!("{name}.bias"), &[outputs], init)?;
        Ok(Linear::new(weight.reshape([outputs, inputs]), bias, activation(activated)))
    }
}
