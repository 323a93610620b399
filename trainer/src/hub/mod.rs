//! The options that every command shares, and the engine that they name.

mod cuda;
mod device;

use std::path::{Path, PathBuf};

use anyhow::Result;
use burn::tensor::Device;
use clap::Args;
pub use device::{DeviceChoice, Job, described, half_products, without_panic};
use stillyou::aging::Fam;
use stillyou::{Engine, Model, ModelFile, Sources, Task};

/// The best weights in a training run's folder.
pub const GENERATOR: &str = "generator.safetensors";
static PAPER: &[u8] = include_bytes!("../../weights/paper.safetensors");

#[derive(Args, Default)]
#[command(next_help_heading = "Models")]
pub struct Models {
    /// Where the networks run
    #[arg(long, global = true, value_enum, default_value_t)]
    pub device: DeviceChoice,
    /// A folder that holds YuNet, SFace and the face mesh [default: a cache, filled from their publishers]
    #[arg(long = "models", global = true, env = "STILLYOU_MODELS", value_name = "FOLDER")]
    pub folder: Option<PathBuf>,
    /// Your own ArcFace-style ONNX matcher, in place of SFace
    #[arg(long, global = true, value_name = "FILE")]
    pub matcher: Option<PathBuf>,
    /// Your own feature aging module
    #[arg(long, global = true, value_name = "FILE")]
    pub fam: Option<PathBuf>,
}

impl Models {
    pub fn file(&self, model: Model) -> stillyou::Result<ModelFile> {
        Sources {
            folder: self.folder.clone(),
            matcher: self.matcher.clone(),
            fam: self.fam.clone(),
            ..Default::default()
        }
        .file(model)
    }

    /// Those that the user named.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.matcher.iter().chain(&self.fam)
    }

    pub fn fam(&self) -> Result<Fam> {
        Ok(self.file(Model::Fam)?.open(Fam::load)?)
    }

    pub fn engine(&self, task: Task) -> Result<Engine> {
        Ok(Engine::new(|model| self.file(model), task, &self.device.open(Job::Small)?)?)
    }
}

/// The options of the commands that draw estimates.
#[derive(Args)]
pub struct Painter {
    #[arg(long, value_name = "detail|paper|FILE", default_value = "detail")]
    pub generator: PathBuf,
    /// Your own growth model. With `none`, the generator does all of the aging
    #[arg(long, value_name = "FILE|none")]
    pub growth: Option<PathBuf>,
}

impl Painter {
    pub fn engine(&self, models: &Models) -> Result<Engine> {
        self.engine_on(models, &models.device.open(Job::Small)?)
    }

    pub fn engine_on(&self, models: &Models, device: &Device) -> Result<Engine> {
        self.engine_for(Task::Estimate, models, device)
    }

    pub fn engine_for(&self, task: Task, models: &Models, device: &Device) -> Result<Engine> {
        let grows = self.growth.as_deref() != Some("none".as_ref());
        let file = |model| match model {
            Model::Generator => generator_file(&self.generator),
            Model::Growth if grows => Sources { growth: self.growth.clone(), ..Default::default() }.file(model),
            _ => models.file(model),
        };
        let engine = Engine::new(file, task, device)?;
        Ok(if grows { engine } else { engine.without_growth() })
    }
}

/// The weights of a run's folder, or the file itself.
pub fn generator_path(name: &Path) -> PathBuf {
    if name.is_dir() { name.join(GENERATOR) } else { name.to_owned() }
}

/// `detail`, `paper`, a file, or a run's folder.
pub fn generator_file(name: &Path) -> stillyou::Result<ModelFile> {
    let generator = match name.to_str() {
        Some("paper") => return Ok(ModelFile { bytes: PAPER.into(), name: None, sha256: None }),
        Some("detail") => None,
        _ => Some(generator_path(name)),
    };
    Sources { generator, ..Default::default() }.file(Model::Generator)
}
