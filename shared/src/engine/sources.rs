//! Where a native program gets the models. This is the crate's only use of files and of the network.

use std::path::PathBuf;

use burn::tensor::Device;
use stillyou_hub::Manifest;

use super::{Engine, Model, ModelFile, Task};
use crate::nn::MODELS;
use crate::text::{Error, Result};

/// What is left out is the default.
#[derive(Clone, Default)]
pub struct Sources {
    /// A folder that holds the third-party models. By default, a cache that is filled from their publishers.
    pub folder: Option<PathBuf>,
    /// An ArcFace-style ONNX file.
    pub matcher: Option<PathBuf>,
    pub fam: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub growth: Option<PathBuf>,
}

impl Sources {
    pub fn file(&self, model: Model) -> Result<ModelFile> {
        let (own, shipped): (_, Option<&'static [u8]>) = match model {
            Model::Detector | Model::Mesh => (&None, None),
            Model::Matcher => (&self.matcher, None),
            Model::Fam => (&self.fam, Some(include_bytes!("../../weights/fam.safetensors"))),
            Model::Generator => (&self.generator, Some(include_bytes!("../../weights/detail.safetensors"))),
            Model::Growth => (&self.growth, Some(include_bytes!("../../weights/growth.safetensors"))),
        };
        match (own, shipped) {
            (Some(path), _) => {
                let name = path.display().to_string();
                let bytes = std::fs::read(path).map_err(|cause| Error::MissingModel(format!("{name}: {cause}")))?;
                Ok(ModelFile { name: Some(name), ..bytes.into() })
            }
            (None, Some(bytes)) => Ok(ModelFile { bytes: bytes.into(), name: None, sha256: None }),
            (None, None) => {
                let manifest: Manifest = serde_json::from_str(MODELS).expect("the manifest is JSON");
                let published = &manifest.published[&model.to_string()];
                let bytes = manifest.fetch(published, self.folder.as_deref());
                let bytes = bytes.map_err(|cause| Error::MissingModel(cause.to_string()))?;
                Ok(ModelFile { sha256: Some(published.sha256.clone()), ..bytes.into() })
            }
        }
    }
}

impl Engine {
    /// The default models, on the CPU. The third-party ones come from the folder that `STILLYOU_MODELS` names, or
    /// else are downloaded once.
    pub fn load() -> Result<Self> {
        let folder = std::env::var_os("STILLYOU_MODELS").map(PathBuf::from);
        Self::load_from(&Sources { folder, ..Default::default() }, Task::Estimate)
    }

    pub fn load_from(sources: &Sources, task: Task) -> Result<Self> {
        Self::new(|model| sources.file(model), task, &Device::flex())
    }
}
