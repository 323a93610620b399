//! A network's weights and its optimiser. All weights lie in one vector, so that a step of Adam, clipping
//! and averaging are a few kernels each, however many layers there are.

use std::collections::BTreeMap;

use anyhow::Result;
use burn::optim::{Adam, AdamConfig, AdamState, Optimizer};
use burn::tensor::{Device, Gradients, Tensor};
use rand::RngExt;
use rand::rngs::StdRng;
use stillyou::nn::{Array, Arrays, Init, Products, WeightSource, tensor};

/// The paper's.
pub const ADAM_BETAS: [f32; 2] = [0.5, 0.99];

#[derive(Clone)]
pub struct Parameters {
    /// In the order of `values`.
    shapes: BTreeMap<String, Vec<usize>>,
    pub values: Tensor<1>,
    pub moments: Option<AdamState<1>>,
    adam: Adam,
}

/// Gives a network its starting weights, and remembers them.
struct Fresh<'a> {
    rng: &'a mut StdRng,
    arrays: Arrays,
}

impl WeightSource for Fresh<'_> {
    fn weight(&mut self, name: &str, shape: &[usize], init: Init) -> stillyou::Result<Tensor<1>> {
        let length = shape.iter().product();
        let draw = |_| match init {
            Init::Normal { deviation } => self.rng.sample::<f32, _>(rand_distr::StandardNormal) * deviation,
            Init::Uniform { bound } => self.rng.random_range(-bound..bound),
        };
        let values: Vec<f32> = (0..length).map(draw).collect();
        self.arrays.insert(name.into(), Array::new(shape, values.clone()));
        Ok(tensor(values, [length], &Device::flex()))
    }

    fn products(&self) -> Products {
        Products::Full
    }
}

/// The random weights that `build` asks for. It builds on the CPU, and its network is thrown away.
pub fn starting_weights<T>(
    rng: &mut StdRng,
    build: impl FnOnce(&mut dyn WeightSource) -> stillyou::Result<T>,
) -> Result<Arrays> {
    let mut fresh = Fresh { rng, arrays: Arrays::new() };
    build(&mut fresh)?;
    Ok(fresh.arrays)
}

/// The weights of one pass, a tensor each.
pub struct Leaves {
    tensors: BTreeMap<String, Tensor<1>>,
    products: Products,
}

impl WeightSource for Leaves {
    fn weight(&mut self, name: &str, _: &[usize], _: Init) -> stillyou::Result<Tensor<1>> {
        Ok(self.get(name))
    }

    fn products(&self) -> Products {
        self.products
    }
}

impl Leaves {
    pub fn get(&self, name: &str) -> Tensor<1> {
        self.tensors[name].clone()
    }

    /// In the order of [`Parameters::values`].
    pub fn gradient(&self, gradients: &Gradients) -> Tensor<1> {
        let of = |(name, leaf): (&String, &Tensor<1>)| {
            leaf.grad(gradients).unwrap_or_else(|| panic!("{name} has no gradient"))
        };
        Tensor::cat(self.tensors.iter().map(of).collect(), 0)
    }
}

impl Parameters {
    pub fn new(arrays: &Arrays, device: &Device) -> Self {
        let values: Vec<f32> = arrays.values().flat_map(|array| &array.values).copied().collect();
        let shapes = arrays.iter().map(|(name, array)| (name.clone(), array.shape.clone())).collect();
        let adam = AdamConfig::new().with_beta_1(ADAM_BETAS[0]).with_beta_2(ADAM_BETAS[1]).with_epsilon(1e-8).build();
        let length = values.len();
        Self { shapes, values: tensor(values, [length], device), moments: None, adam }
    }

    /// Cuts a vector like `values` into weights, each passed through `prepare`.
    pub fn split(&self, values: &Tensor<1>, products: Products, prepare: fn(Tensor<1>) -> Tensor<1>) -> Leaves {
        let parts =
            values.clone().split_with_sizes(self.shapes.values().map(|shape| shape.iter().product()).collect(), 0);
        Leaves { tensors: self.shapes.keys().cloned().zip(parts.into_iter().map(prepare)).collect(), products }
    }

    /// Weights that gather gradients.
    pub fn tracked(&self, products: Products) -> Leaves {
        self.split(&self.values, products, |weight| weight.autodiff().require_grad())
    }

    pub fn step(&mut self, gradient: Tensor<1>, rate: f64) {
        (self.values, self.moments) = self.adam.step(rate, self.values.clone(), gradient, self.moments.take());
    }

    /// One step down the loss that `loss_of` computes. Returns that loss.
    pub fn descend(&mut self, rate: f64, loss_of: impl FnOnce(&mut Leaves) -> Result<Tensor<1>>) -> Result<Tensor<1>> {
        let mut leaves = self.tracked(Products::Full);
        let loss = loss_of(&mut leaves)?;
        self.step(leaves.gradient(&loss.backward()), rate);
        Ok(loss.inner())
    }

    /// Names the parts of a vector like `values`.
    pub fn arrays(&self, values: &Tensor<1>) -> Result<Arrays> {
        let mut values = values.try_to_vec_as::<f32>()?.into_iter();
        let named = |(name, shape): (&String, &Vec<usize>)| {
            (name.clone(), Array::new(shape.clone(), values.by_ref().take(shape.iter().product()).collect()))
        };
        Ok(self.shapes.iter().map(named).collect())
    }
}
