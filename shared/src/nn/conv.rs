//! The one convolution layer.

use burn::tensor::{FloatDType, Tensor};

use super::{cpu, portable};

#[derive(Clone, Default)]
pub enum Activation {
    #[default]
    None,
    /// The slope below zero; 0 gives ReLU.
    Leaky(f32),
    /// A slope for each channel.
    Prelu(Box<Tensor<1>>),
}

/// The type in which a layer multiplies. Weights and results are f32 whichever it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Products {
    Full,
    /// 16-bit floats, for a GPU that has them.
    Half(FloatDType),
    /// 16-bit integers, on a CPU that is faster with them; elsewhere, and for a weight's gradient, f32. Good to about
    /// 1 in 3,000.
    Integer,
}

#[derive(Clone)]
pub struct ConvSettings {
    pub stride: usize,
    pub pad: usize,
    pub groups: usize,
    /// Doubles the input's size first, by repeating pixels.
    pub upsample: bool,
    pub activation: Activation,
    pub products: Products,
}

impl Default for ConvSettings {
    fn default() -> Self {
        Self { stride: 1, pad: 0, groups: 1, upsample: false, activation: Activation::None, products: Products::Full }
    }
}

impl ConvSettings {
    /// The output's height or width.
    pub(crate) fn output_side(&self, input: usize, kernel: usize) -> usize {
        ((input << usize::from(self.upsample)) + 2 * self.pad - kernel) / self.stride + 1
    }
}

/// A convolution with its bias and activation, on NHWC maps.
pub struct Conv(Path);

enum Path {
    Simd(Box<cpu::Conv>),
    #[cfg(feature = "training")]
    Training(Box<cpu::training::Conv>),
    Portable(Box<portable::Conv>),
}

impl Conv {
    /// `weight` is in PyTorch's order: outputs, inputs per group, height, width.
    pub fn new(weight: Tensor<4>, bias: Option<Tensor<1>>, settings: ConvSettings) -> Self {
        #[cfg(feature = "training")]
        if let Some(conv) = cpu::training::Conv::new(&weight, bias.as_ref(), &settings) {
            return Self(Path::Training(Box::new(conv)));
        }
        Self(match cpu::Conv::pack(&weight, bias.as_ref(), &settings) {
            Some(packed) => Path::Simd(Box::new(packed)),
            None => Path::Portable(Box::new(portable::Conv::new(weight, bias, settings))),
        })
    }

    pub fn forward(&self, map: Tensor<4>) -> Tensor<4> {
        match &self.0 {
            Path::Simd(conv) => conv.forward(map),
            #[cfg(feature = "training")]
            Path::Training(conv) => conv.forward(map),
            Path::Portable(conv) => conv.forward(map),
        }
    }
}

/// A fully connected layer: a convolution of a single pixel.
pub struct Linear(Conv);

impl Linear {
    /// `weight` is in PyTorch's order: outputs, inputs.
    pub fn new(weight: Tensor<2>, bias: Tensor<1>, activation: Activation) -> Self {
        let [outputs, inputs] = weight.dims();
        let settings = ConvSettings { activation, ..Default::default() };
        Self(Conv::new(weight.reshape([outputs, inputs, 1, 1]), Some(bias), settings))
    }

    pub fn forward(&self, rows: Tensor<2>) -> Tensor<2> {
        let [count, inputs] = rows.dims();
        self.0.forward(rows.reshape([count, 1, 1, inputs])).flatten(1, 3)
    }
}
