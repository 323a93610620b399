//! Holds a device's training step against the CPU's, and times it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use burn::tensor::Device;
use serde::{Deserialize, Serialize};

use super::losses::R1_EVERY;
use super::replica::{Plan, Replica};
use super::settings::Settings;
use crate::hub::Models;
use crate::set::Set;

/// The CPU is quick with this many faces.
const CHECKED_FACES: usize = 2;
const TIMED_FOR: Duration = Duration::from_secs(8);

#[derive(Serialize, Deserialize)]
pub struct Figures {
    /// The largest in any term, as a share of the largest term.
    pub loss_error: f32,
    /// The largest in any network, as a share of its gradient's length.
    pub gradient_error: f32,
    /// With its kernels' compiling.
    pub first_step_seconds: f64,
    pub images_per_second: f64,
}

/// The terms and the gradients of a run's first step.
pub struct FirstStep {
    terms: BTreeMap<&'static str, f32>,
    gradients: Vec<Vec<f32>>,
}

fn with_replica<T>(
    set: &Set,
    settings: Settings,
    device: &Device,
    models: &Models,
    work: impl FnOnce(&mut Replica) -> Result<T>,
) -> Result<T> {
    let plan = Plan::new(set, Settings { gpus: 1, ..settings }, vec![device.clone()], models)?;
    work(&mut Replica::new(&plan, 0, plan.first_weights(true, device)?, models)?)
}

impl FirstStep {
    pub fn on(device: &Device, set: &Set, settings: &Settings, models: &Models) -> Result<Self> {
        // Clipping would hide a gradient of the wrong length.
        let settings = Settings { batch: settings.batch.min(CHECKED_FACES), clip: 0.0, ..settings.clone() };
        with_replica(set, settings, device, models, |replica| {
            let terms = replica.step(0, 0.0)?.into_iter().map(|(name, term)| (name, term.into_scalar())).collect();
            // After one step, Adam's mean is a fixed share of the gradient.
            let gradients = replica.weights.networks().map(|(_, network)| {
                Ok(network.moments.clone().context("a network took no step")?.momentum.moment_1.try_into_vec_as()?)
            });
            Ok(Self { terms, gradients: gradients.collect::<Result<_>>()? })
        })
    }

    /// Of the losses and of the gradients. What is not a number is infinitely wrong.
    fn errors(&self, right: &Self) -> [f32; 2] {
        let worse = |worst: f32, error: f32| if error.is_nan() { f32::INFINITY } else { worst.max(error) };
        let largest = right.terms.values().fold(0.0, |largest, term| term.abs().max(largest));
        let terms = self.terms.values().zip(right.terms.values()).map(|(term, right)| (term - right).abs() / largest);
        let gradients = self.gradients.iter().zip(&right.gradients).map(|(gradient, right)| {
            let squares = gradient.iter().zip(right).map(|(a, b)| [f64::from(a - b).powi(2), f64::from(*b).powi(2)]);
            let [wrong, whole] = squares.fold([0.0; 2], |sums, squares| [sums[0] + squares[0], sums[1] + squares[1]]);
            (wrong / whole).sqrt() as f32
        });
        [terms.fold(0.0, worse), gradients.fold(0.0, worse)]
    }

    /// Refuses a device whose first step is not this one.
    pub fn try_out(&self, device: &Device, set: &Set, settings: &Settings, models: &Models) -> Result<Figures> {
        let started = Instant::now();
        let [loss_error, gradient_error] = Self::on(device, set, settings, models)?.errors(self);
        let first_step_seconds = started.elapsed().as_secs_f64();
        // Rounding takes a few activations across their kink, which moves a gradient more than it moves a loss.
        let [of_loss, of_gradient] = if settings.half { [0.05, 0.25] } else { [0.005, 0.03] };
        ensure!(
            loss_error <= of_loss && gradient_error <= of_gradient,
            "its losses are off by {loss_error:.4} and its gradients by {gradient_error:.4}"
        );
        let images_per_second = with_replica(set, settings.clone(), device, models, |replica| {
            let mut run = |steps: std::ops::Range<usize>| {
                steps.into_iter().try_for_each(|step| replica.step(step, settings.rate).map(drop))?;
                anyhow::Ok(device.sync()?)
            };
            run(0..1)?;
            let (started, mut done) = (Instant::now(), 0);
            while started.elapsed() < TIMED_FOR {
                run(done + 1..done + 1 + R1_EVERY)?;
                done += R1_EVERY;
            }
            Ok((done * settings.batch) as f64 / started.elapsed().as_secs_f64())
        })?;
        Ok(Figures { loss_error, gradient_error, first_step_seconds, images_per_second })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_a_missing_or_an_undefined_gradient_shows() {
        let step = |term, gradient: [f32; 2]| FirstStep {
            terms: [("a", 2.0), ("b", term)].into(),
            gradients: vec![gradient.into()],
        };
        let right = step(1.0, [3.0, 4.0]);
        assert_eq!(right.errors(&right), [0.0; 2]);
        assert_eq!(step(1.5, [3.0, 5.0]).errors(&right), [0.25, 0.2]);
        assert_eq!(step(f32::NAN, [0.0; 2]).errors(&right), [f32::INFINITY, 1.0]);
    }
}
