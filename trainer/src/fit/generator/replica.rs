//! One device's copy of a run, and its training step.

use anyhow::{Context, Result};
use burn::tensor::distributed::{ReduceOperation, all_reduce};
use burn::tensor::{Device, FloatDType, Tensor};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use stillyou::Model;
use stillyou::aging::{Generator, GeneratorCard};
use stillyou::face::Matcher;
use stillyou::nn::{Arrays, Products, WeightSource, WeightsFile};

use super::critic::Critic;
use super::faces::Faces;
use super::growing::Growing;
use super::losses::{self, Loss, R1_EVERY};
use super::pixels::Pixels;
use super::settings::{Recipe, Settings};
use super::state::Weights;
use crate::fit::fam::{paper_layers, paper_loss};
use crate::fit::parameters::{Leaves, Parameters, starting_weights};
use crate::hub::{Models, generator_file, half_products};
use crate::set::Cohort;
use crate::set::Set;
use crate::system::files;

/// What all devices share.
pub struct Plan<'a> {
    pub set: &'a Set,
    pub settings: Settings,
    pub faces: Faces,
    pub growing: Option<Growing<'a>>,
    /// The training photos whose person is known, and their pairs, for the paper's FAM.
    pub cohort: Cohort<'a>,
    pub pairs: Vec<(usize, usize)>,
    pub devices: Vec<Device>,
}

impl<'a> Plan<'a> {
    pub fn new(set: &'a Set, settings: Settings, devices: Vec<Device>, models: &Models) -> Result<Self> {
        let growing = (settings.recipe == Recipe::Finish).then(|| Growing::new(set, models)).transpose()?;
        let faces = Faces::new(set, &settings)?;
        let (everyone, trained_on) = (Cohort::of(set), faces.trained_on());
        let cohort =
            everyone.only(|index| !settings.is_detail() && trained_on.contains(&everyone.members[index].sample));
        Ok(Self { set, settings, faces, growing, pairs: cohort.pairs().collect(), cohort, devices })
    }

    pub fn card(&self) -> GeneratorCard {
        GeneratorCard {
            matcher: self.set.card.matcher.clone(),
            target_ages: [self.settings.youngest, self.settings.oldest],
        }
    }

    pub fn generator(&self, weights: &mut dyn WeightSource, device: &Device) -> stillyou::Result<Generator> {
        Generator::new(weights, self.settings.is_detail(), self.set.card.width, self.card(), device)
    }

    /// Random, or from `init` unless a checkpoint is about to replace them.
    pub fn first_weights(&self, use_init: bool, device: &Device) -> Result<Weights> {
        let (settings, rng) = (&self.settings, &mut StdRng::seed_from_u64(self.settings.seed));
        let mut generator = starting_weights(rng, |weights| self.generator(weights, &Device::flex()))?;
        if use_init && !settings.init.is_empty() {
            generator_file(settings.init.as_ref())?.open(|file| {
                WeightsFile::open(file)?
                    .about::<GeneratorCard>()?
                    .matcher
                    .require(&self.set.card.matcher, "generator")?;
                overwrite(&mut generator, file)
            })?;
        }
        let mut critic = settings
            .is_detail()
            .then(|| starting_weights(rng, |weights| Critic::new(weights, self.faces.groups)))
            .transpose()?;
        if let (true, Some(critic), Some(path)) = (use_init, &mut critic, settings.critic_file()) {
            overwrite(critic, &files::read(&path)?).with_context(|| files::name(&path))?;
        }
        let fam = (!self.pairs.is_empty())
            .then(|| starting_weights(rng, |weights| paper_layers(weights, self.cohort.width)))
            .transpose()?;
        let (generator, on_device) =
            (Parameters::new(&generator, device), |arrays: Arrays| Parameters::new(&arrays, device));
        Ok(Weights {
            average: generator.values.clone(),
            generator,
            critic: critic.map(on_device),
            fam: fam.map(on_device),
        })
    }
}

fn overwrite(arrays: &mut Arrays, file: &[u8]) -> stillyou::Result<()> {
    let file = WeightsFile::open(file)?;
    arrays.iter_mut().try_for_each(|(name, array)| file.values(name, &array.shape).map(|values| array.values = values))
}

pub struct Replica<'a> {
    plan: &'a Plan<'a>,
    index: usize,
    pub pixels: Pixels<'a>,
    matcher: Matcher,
    pub products: Products,
    pub weights: Weights,
}

pub type Terms = Vec<(&'static str, Tensor<1>)>;

impl<'a> Replica<'a> {
    pub fn new(plan: &'a Plan, index: usize, weights: Weights, models: &Models) -> Result<Self> {
        let device = &plan.devices[index];
        let products = if plan.settings.half { half_products(device) } else { Products::Full };
        let matcher =
            models.file(Model::Matcher)?.open(|onnx| Matcher::load_with(onnx, &device.clone().autodiff(), products))?;
        plan.set.card.matcher.require(matcher.id(), "set").with_context(|| plan.set.name.clone())?;
        Ok(Self {
            plan,
            index,
            pixels: Pixels::new(plan.set, plan.settings.resident_megabytes, device),
            matcher,
            products,
            weights,
        })
    }

    fn loss_scale(&self) -> f32 {
        if self.products == Products::Half(FloatDType::F16) { 256.0 } else { 1.0 }
    }

    /// Averaged over the devices, and clipped.
    fn usable(&self, mut gradient: Tensor<1>) -> Tensor<1> {
        let scale = self.loss_scale();
        if scale > 1.0 {
            // The odd overflow of f16 costs a weight one step, not the run.
            gradient = gradient.clone().mask_fill(gradient.is_finite().bool_not(), 0.0) / scale;
        }
        if self.plan.devices.len() > 1 {
            gradient = all_reduce(gradient, ReduceOperation::Mean, self.plan.devices.clone()).resolve();
        }
        match self.plan.settings.clip {
            0.0 => gradient,
            clip => gradient.clone() * (clip / (gradient.square().sum().sqrt() + 1e-6)).clamp_max(1.0),
        }
    }

    /// The step's randomness depends only on the seed and its number, so a resumed run draws what an unbroken one does.
    pub fn step(&mut self, step: usize, rate: f64) -> Result<Terms> {
        let Plan { settings, faces, growing, cohort, pairs, devices, .. } = self.plan;
        let (device, mut weights) = (&devices[self.index].clone().autodiff(), self.weights.clone());
        let rng =
            &mut StdRng::from_seed(bytemuck::cast([settings.seed, step as u64, self.index as u64, 1].map(u64::to_le)));
        let batch = faces.batch(&self.pixels, growing.as_ref(), settings, rng)?;
        let mut terms = Terms::new();
        let mut gradient = |leaves: &Leaves, loss: Loss| {
            terms.extend(loss.terms.into_iter().map(|(name, term)| (name, term.inner())));
            leaves.gradient(&(loss.total * self.loss_scale()).backward())
        };

        let mut leaves = weights.generator.tracked(self.products);
        let generator = self.plan.generator(&mut leaves, device)?;
        if let Some(critic) = &mut weights.critic {
            let frozen = Critic::new(&mut critic.split(&critic.values, self.products, Tensor::autodiff), faces.groups)?;
            let (loss, made) = losses::detail(&generator, &frozen, &self.matcher, &batch, settings);
            weights.generator.step(self.usable(gradient(&leaves, loss)), rate);
            drop((generator, leaves));
            // One pass after the other, so that the maps of only one are held.
            let mut of_critic = |loss_of: &dyn Fn(&Critic) -> Loss| {
                let mut leaves = critic.tracked(self.products);
                let loss = loss_of(&Critic::new(&mut leaves, faces.groups)?);
                anyhow::Ok(gradient(&leaves, loss))
            };
            let mut sum = of_critic(&|critic| losses::critic(critic, made.clone(), &batch, settings))?;
            if step.is_multiple_of(R1_EVERY) && settings.r1 > 0.0 {
                sum = sum + of_critic(&|critic| losses::penalty(critic, &frozen, &batch, settings, self.loss_scale()))?;
            }
            critic.step(self.usable(sum), rate);
        } else {
            let loss = losses::paper(&generator, &self.matcher, &batch, settings);
            weights.generator.step(self.usable(gradient(&leaves, loss)), rate);
        }
        if let Some(fam) = &mut weights.fam {
            let drawn: Vec<_> = (0..settings.batch).filter_map(|_| pairs.choose(rng)).copied().collect();
            let mut leaves = fam.tracked(Products::Full);
            let total = paper_loss(&mut leaves, cohort, &drawn, device)?;
            fam.step(self.usable(gradient(&leaves, Loss { terms: vec![("fam", total.clone())], total })), rate);
        }
        // Early on the average follows closely, so that a short run does not save its starting weights.
        let pull = settings.average.max(9.0 / (step + 10) as f32);
        weights.average = weights.average * (1.0 - pull) + weights.generator.values.clone() * pull;
        self.weights = weights;
        Ok(terms)
    }
}
