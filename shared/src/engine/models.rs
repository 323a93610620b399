//! Loads the models that a task needs, and checks that they belong together.

use std::borrow::Cow;

use burn::tensor::Device;

use super::Engine;
use crate::aging::{Fam, Generator, Growth};
use crate::face::{Detector, Matcher, MatcherId, MeshFinder, VIEWS};
use crate::nn::Products;
use crate::text::{Error, Result};

/// Each displays as its name in `models.json`.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Model {
    Detector,
    Matcher,
    Fam,
    Generator,
    Mesh,
    Growth,
}

/// What an engine is loaded for. Each task includes those before it, so a matcher that has no FAM or
/// generator of its own yet can still do the first ones.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Task {
    /// Finding faces.
    Find,
    /// Reading their features, as for a gallery or a dataset.
    Read,
    Search,
    Estimate,
}

pub struct ModelFile {
    pub bytes: Cow<'static, [u8]>,
    /// What an error calls the file.
    pub name: Option<String>,
    /// If the bytes have been checked against it already.
    pub sha256: Option<String>,
}

impl From<Vec<u8>> for ModelFile {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), name: None, sha256: None }
    }
}

impl ModelFile {
    /// Names the file if `load` fails.
    pub fn open<T>(&self, load: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        load(&self.bytes).map_err(|cause| match &self.name {
            Some(name) => Error::InFile { name: name.clone(), cause: cause.into() },
            None => cause,
        })
    }
}

fn loaded<T>(part: &Option<T>, model: Model) -> Result<&T> {
    part.as_ref().ok_or_else(|| Error::MissingModel(format!("the engine was loaded for a task that needs no {model}")))
}

impl Engine {
    /// Asks `files` only for the models that `task` needs, several at a time.
    pub fn new(files: impl Fn(Model) -> Result<ModelFile> + Sync, task: Task, device: &Device) -> Result<Self> {
        let load_matcher = || {
            let file = files(Model::Matcher)?;
            file.open(|onnx| match file.sha256.clone() {
                Some(sha256) => Matcher::load_as(MatcherId(sha256), onnx, device, Products::Integer),
                None => Matcher::load(onnx, device),
            })
        };
        let load_others = || -> Result<_> {
            let detector = files(Model::Detector)?.open(|onnx| Detector::load(onnx, device))?;
            let fam = (task >= Task::Search).then(|| files(Model::Fam)?.open(Fam::load)).transpose()?;
            let generator = |file: &[u8]| Generator::load(file, device);
            let generator = (task >= Task::Estimate).then(|| files(Model::Generator)?.open(generator)).transpose()?;
            let mesh_finder = |file: &[u8]| MeshFinder::load(file, device);
            let mesh_finder = (task >= Task::Estimate).then(|| files(Model::Mesh)?.open(mesh_finder)).transpose()?;
            let growth = (task >= Task::Estimate).then(|| files(Model::Growth)?.open(Growth::load)).transpose()?;
            Ok(Self { detector, matcher: None, fam, generator, mesh_finder, growth })
        };
        let (others, matcher) = rayon::join(load_others, || (task >= Task::Read).then(load_matcher).transpose());
        let others = others?;
        let engine = Self { matcher: matcher?, ..others };
        engine.require_one_matcher()?;
        Ok(engine)
    }

    /// Leaves all of the aging to the generator, for comparison.
    pub fn without_growth(self) -> Self {
        Self { growth: None, ..self }
    }

    fn require_one_matcher(&self) -> Result<()> {
        let Some(matcher) = &self.matcher else { return Ok(()) };
        self.fam.iter().try_for_each(|fam| fam.require(matcher.id(), matcher.width(), VIEWS))?;
        let Some(generator) = &self.generator else { return Ok(()) };
        generator.card().matcher.require(matcher.id(), "generator")?;
        match generator.width() == matcher.width() {
            true => Ok(()),
            false => Err(Error::UnsupportedModel("the generator is not as wide as the matcher's features".into())),
        }
    }

    pub fn matcher(&self) -> Result<&Matcher> {
        loaded(&self.matcher, Model::Matcher)
    }

    pub fn fam(&self) -> Result<&Fam> {
        loaded(&self.fam, Model::Fam)
    }

    pub fn generator(&self) -> Result<&Generator> {
        loaded(&self.generator, Model::Generator)
    }

    pub(super) fn mesh_finder(&self) -> Result<&MeshFinder> {
        loaded(&self.mesh_finder, Model::Mesh)
    }

    pub(super) fn growth(&self) -> Result<&Growth> {
        loaded(&self.growth, Model::Growth)
    }
}
