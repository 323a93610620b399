//! Scores and previews the averaged weights on faces that training never sees.

use anyhow::Result;
use burn::tensor::{Device, Tensor};
use image::RgbImage;
use stillyou::Aging;
use stillyou::Model;
use stillyou::aging::{Generator, UnfinishedFaces};
use stillyou::face::Matcher;
use stillyou::nn::{Products, tensor, unit_rows};

use super::faces::Example;
use super::losses::{drawn, features};
use super::replica::{Plan, Replica};
use crate::hub::Models;
use crate::system::contact_sheet;

const SCORED_AGES: [f32; 4] = [6.0, 12.0, 20.0, 35.0];
const PREVIEW_AGES: [f32; 7] = [2.0, 6.0, 10.0, 14.0, 18.0, 25.0, 40.0];
const PREVIEW_FACES: usize = 8;

pub struct HeldOut<'a> {
    plan: &'a Plan<'a>,
    matcher: Matcher,
    device: &'a Device,
}

impl<'a> HeldOut<'a> {
    pub fn new(plan: &'a Plan, models: &Models) -> Result<Self> {
        let device = &plan.devices[0];
        Ok(Self { plan, matcher: models.file(Model::Matcher)?.open(|onnx| Matcher::load(onnx, device))?, device })
    }

    /// The score, of which less is better, and a sheet with a face a row and an age a column.
    pub fn check(&self, replica: &Replica) -> Result<(f32, RgbImage)> {
        let weights = &replica.weights;
        let generator = self
            .plan
            .generator(&mut weights.generator.split(&weights.average, Products::Full, |weight| weight), self.device)?;
        let canvases = |examples: &[Example]| {
            replica.pixels.gather(&examples.iter().map(|example| example.sample).collect::<Vec<_>>()).0
        };
        let held_out = &self.plan.faces.held_out;
        let scores = held_out
            .chunks(16)
            .map(|examples| Ok(self.score(&generator, examples, canvases(examples))?.sum().into_scalar::<f32>()));
        let score = scores.sum::<Result<f32>>()? / held_out.len() as f32;

        let shown = &held_out[..held_out.len().min(PREVIEW_FACES)];
        let originals = canvases(shown);
        let identity = features(&self.matcher, originals.clone());
        let mut columns = vec![originals.clone()];
        for age in PREVIEW_AGES {
            columns.push(self.aged(&generator, shown, &originals, &identity, |_| age)?.0);
        }
        Ok((score, contact_sheet::grid(Tensor::cat(columns, 2))?))
    }

    /// The faces, and the features that they should have.
    fn aged(
        &self,
        generator: &Generator,
        examples: &[Example],
        canvases: &Tensor<4>,
        identity: &Tensor<2>,
        target: impl Fn(&Example) -> f32,
    ) -> Result<(Tensor<4>, Tensor<2>)> {
        let agings: Vec<_> =
            examples.iter().map(|example| Aging { from: example.age, to: target(example), sex: example.sex }).collect();
        let aged = unit_rows(identity.clone() + self.plan.faces.shifts(&agings, self.device));
        let grown = self.plan.growing.as_ref().map(|growing| growing.grown(examples, &agings)).transpose()?;
        let grown = grown.map(|faces| UnfinishedFaces::new(faces, self.device));
        Ok((drawn(generator, canvases, grown.as_ref(), aged.clone(), &agings).1, aged))
    }

    /// For `paper`, its own loss. For `detail`, identity lost plus the miss in log age, since likeness alone
    /// would reward doing nothing.
    fn score(&self, generator: &Generator, examples: &[Example], canvases: Tensor<4>) -> Result<Tensor<2>> {
        let settings = &self.plan.settings;
        let target = |example: &Example| {
            if settings.is_detail() { SCORED_AGES[example.sample % SCORED_AGES.len()] } else { example.age }
        };
        let (faces, wanted) =
            self.aged(generator, examples, &canvases, &features(&self.matcher, canvases.clone()), target)?;
        let seen = features(&self.matcher, faces.clone());
        let lost = 1f32 - (seen.clone() * wanted).sum_dim(1);
        if !settings.is_detail() {
            return Ok(lost * 2.0 * settings.identity
                + (faces - canvases).abs().flatten::<2>(1, 3).mean_dim(1) * settings.colour);
        }
        let (constant, slopes) = self.plan.faces.age_line.values.split_last().expect("the line has a constant");
        let log_age = seen.matmul(tensor(slopes.to_vec(), [slopes.len(), 1], self.device)) + *constant;
        let wanted = examples.iter().map(|example| (target(example) + 2.0).ln()).collect();
        Ok(lost + (log_age - tensor(wanted, [examples.len(), 1], self.device)).abs())
    }
}
