//! The options that every command shares, and the networks that they name.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use burn::tensor::Device;
use clap::Args;
use stillyou::{Ager, Detector, Fam, Generator, Matcher, shipped};

use crate::device::DeviceChoice;
use crate::files;
use crate::model_cache::{self, Manifest, ModelFile};

static PAPER: &[u8] = include_bytes!("../weights/paper.safetensors");

#[derive(Args, Default)]
#[command(next_help_heading = "Models")]
pub struct Models {
    /// Where the networks run
    #[arg(long, global = true, value_enum, default_value_t)]
    pub device: DeviceChoice,
    /// A folder that holds YuNet and SFace [default: a cache, filled from Hugging Face]
    #[arg(long = "models", global = true, env = "STILLYOU_MODELS", value_name = "FOLDER")]
    pub folder: Option<PathBuf>,
    /// Your own ArcFace-style ONNX matcher, in place of SFace
    #[arg(long, global = true, value_name = "FILE")]
    pub matcher: Option<PathBuf>,
    /// Your own feature aging module
    #[arg(long, global = true, value_name = "FILE")]
    pub fam: Option<PathBuf>,
}

fn load<T>(path: Option<&Path>, default: &'static [u8], open: impl FnOnce(&[u8]) -> stillyou::Result<T>) -> Result<T> {
    let bytes = path.map_or(Ok(Cow::Borrowed(default)), |path| files::read(path).map(Cow::Owned))?;
    open(&bytes).with_context(|| path.map_or("the built-in weights".into(), files::name))
}

impl Models {
    fn third_party(&self, pick: fn(&Manifest) -> &ModelFile) -> Result<Vec<u8>> {
        let (manifest, folder) = (serde_json::from_str(stillyou::MODELS)?, self.folder.as_deref());
        model_cache::fetch(pick(&manifest), folder).map_err(|cause| anyhow!("{cause:#}. {}.", manifest.advice(folder)))
    }

    pub fn detector(&self, device: &Device) -> Result<Detector> {
        Ok(Detector::load(&self.third_party(|models| &models.detector)?, device)?)
    }

    pub fn matcher(&self, device: &Device) -> Result<Matcher> {
        self.with_matcher_file(|onnx| Matcher::load(onnx, device))
    }

    pub fn with_matcher_file<T>(&self, open: impl FnOnce(&[u8]) -> stillyou::Result<T>) -> Result<T> {
        match &self.matcher {
            Some(path) => load(Some(path), &[], open),
            None => Ok(open(&self.third_party(|models| &models.matcher)?)?),
        }
    }

    pub fn fam(&self) -> Result<Fam> {
        load(self.fam.as_deref(), shipped::FAM, Fam::load)
    }

    pub fn ager(&self, generator: &Path, device: &Device) -> Result<Ager> {
        let (matcher, generator) = rayon::join(|| self.matcher(device), || self::generator(generator, device));
        Ok(Ager::new(matcher?, self.fam()?, generator?)?)
    }
}

/// Opens `detail`, `paper`, a file, or the best weights in a run's folder.
pub fn with_generator_file<T>(name: &Path, open: impl FnOnce(&[u8]) -> stillyou::Result<T>) -> Result<T> {
    match name.to_str() {
        Some("detail") => load(None, shipped::DETAIL, open),
        Some("paper") => load(None, PAPER, open),
        _ if name.is_dir() => load(Some(&name.join(crate::train::generator::GENERATOR)), &[], open),
        _ => load(Some(name), &[], open),
    }
}

pub fn generator(name: &Path, device: &Device) -> Result<Generator> {
    with_generator_file(name, |file| Generator::load(file, device))
}
