use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use burn::tensor::Device;
use clap::Args;
use serde::{Deserialize, Serialize};
use stillyou::nn::Products;
use stillyou::{Aging, Look, Task, block_on};

use super::train_generator::minutes;
use crate::fit::generator::settings::{Overrides, Settings};
use crate::fit::generator::trial::{Figures, FirstStep};
use crate::fit::generator::{Part, SETTINGS, train};
use crate::hub::{DeviceChoice, Job, Models, described, half_products, without_panic};
use crate::set::Set;
use crate::system::kind::Kind;
use crate::system::output::Outputs;
use crate::system::{files, terminal};

const REPORT: &str = "devices.json";
const TRIALS: Kind = Kind::new("a report on devices", |start| serde_json::from_slice::<Trials>(start).is_ok());
/// Each way to use a GPU, and whether it multiplies in 16 bits.
const WAYS: [(&str, DeviceChoice, bool); 4] = [
    ("gpu, f32", DeviceChoice::Gpu, false),
    ("gpu, half", DeviceChoice::Gpu, true),
    ("cuda, f32", DeviceChoice::Cuda, false),
    ("cuda, half", DeviceChoice::Cuda, true),
];

/// Check each way to use this machine's GPU against the CPU, time it, and train on the fastest. Run it again to go on
#[derive(Args)]
pub struct TrainTrial {
    /// A prepared set
    set: PathBuf,
    /// A folder for the report and the run
    #[arg(short, long, value_name = "FOLDER")]
    out: PathBuf,
    /// Start nothing new after this long
    #[arg(long, value_name = "MINUTES", default_value = "7", value_parser = minutes)]
    part: Duration,
    #[command(flatten)]
    overrides: Overrides,
}

type Trials = BTreeMap<String, Trial>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Trial {
    Passed { device: String, training: Figures, slider_step_ms: f64 },
    Failed(String),
}

impl TrainTrial {
    pub fn run(self, models: &Models) -> Result<()> {
        let (ends, run, path) = (Instant::now() + self.part, self.out.join("run"), self.out.join(REPORT));
        let saved = Some(run.join(SETTINGS)).filter(|file| file.exists());
        let (settings, set) =
            (Settings::resolve(saved.as_deref(), self.overrides)?, Set::open_or_prepare(&self.set, models)?);
        files::create_folder(&self.out)?;
        let report = Outputs::apart_from([&self.set]).file(&path, TRIALS)?;
        let mut trials: Trials =
            if path.exists() { serde_json::from_slice(&files::read(&path)?)? } else { Trials::new() };
        let mut on_the_cpu = None;
        for (way, choice, half) in WAYS {
            if trials.contains_key(way) {
                continue;
            }
            let right = match &on_the_cpu {
                Some(right) => right,
                None => on_the_cpu.insert(FirstStep::on(
                    &Device::flex(),
                    &set,
                    &Settings { half: false, ..settings.clone() },
                    models,
                )?),
            };
            // Written first, so that a driver that hangs or crashes costs only this part.
            trials
                .insert(way.into(), Trial::Failed(format!("it crashed or was stopped; to try again, delete {REPORT}")));
            report.write(&serde_json::to_vec_pretty(&trials)?)?;
            let trial = choice.open(Job::Training).and_then(|device| {
                without_panic(|| try_out(&device, right, &set, &Settings { half, ..settings.clone() }, models))
            });
            let trial = trial.unwrap_or_else(|cause| Trial::Failed(format!("{cause:#}")));
            terminal::note(&format!("{way}: {}", serde_json::to_string(&trial)?));
            trials.insert(way.into(), trial);
            report.write(&serde_json::to_vec_pretty(&trials)?)?;
            if Instant::now() >= ends {
                terminal::note("This part is over. Run the same command to go on.");
                return Ok(());
            }
        }
        let speeds = WAYS.into_iter().filter_map(|(way, choice, half)| match &trials[way] {
            Trial::Passed { training, .. } => Some((training.images_per_second, choice, half)),
            Trial::Failed(_) => None,
        });
        let fastest = speeds.max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, choice, half) = fastest
            .with_context(|| format!("{}: no GPU passed. Use `train generator --device cpu`.", path.display()))?;
        let (devices, part) =
            (choice.open_several(settings.gpus)?, Part { resumes: saved.is_some(), ends: Some(ends) });
        train(&set, Settings { half, ..settings }, devices, &run, part, models)
    }
}

fn try_out(device: &Device, right: &FirstStep, set: &Set, settings: &Settings, models: &Models) -> Result<Trial> {
    let products = if settings.half { half_products(device) } else { Products::Full };
    anyhow::ensure!(!settings.half || products != Products::Full, "it has no fast 16-bit products");
    let training = right.try_out(device, set, settings, models)?;
    Ok(Trial::Passed {
        device: described(device, products),
        training,
        slider_step_ms: slider_step(device, set, models)?,
    })
}

/// The mean of a short drag, in milliseconds, once the kernels are compiled.
fn slider_step(device: &Device, set: &Set, models: &Models) -> Result<f64> {
    let shipped = Models { folder: models.folder.clone(), ..Default::default() };
    let engine = stillyou::Engine::new(|model| shipped.file(model), Task::Estimate, device)?;
    let on_the_cpu = shipped.engine(Task::Estimate)?;
    let usable = set.samples.iter().find_map(|sample| {
        let open = stillyou::OpenPhoto::with_faces(files::photo(&sample.photo).ok()?, vec![sample.face?]);
        block_on(on_the_cpu.choose(&open, None)).is_ok().then_some(open)
    });
    let sitter = block_on(engine.choose(&usable.context("none of the set's photos is still in place")?, None))?;
    let draw = |to: u8| {
        block_on(
            engine.estimate(&sitter, Look { within: Some(1), ..Aging { from: 5.0, to: to.into(), sex: None }.into() }),
        )
    };
    draw(17)?;
    let started = Instant::now();
    (18..21).try_for_each(|to| draw(to).map(drop))?;
    Ok(started.elapsed().as_secs_f64() * 1000.0 / 3.0)
}
