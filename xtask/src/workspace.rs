//! Where things are in the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use stillyou_hub::Manifest;

use crate::command::{Run, cargo};

#[derive(Deserialize)]
pub(crate) struct Workspace {
    #[serde(rename = "workspace_root")]
    pub(crate) root: PathBuf,
    #[serde(rename = "target_directory")]
    pub(crate) target: PathBuf,
}

impl Workspace {
    /// Asks Cargo at run time, as one target folder, and so one xtask binary, may serve several checkouts.
    pub(crate) fn locate() -> Result<Self> {
        Ok(serde_json::from_str(&cargo()?.args(["metadata", "--no-deps", "--format-version", "1"]).read()?)?)
    }

    /// Every model that the engine may ask for.
    pub(crate) fn models(&self) -> Result<Manifest> {
        Ok(serde_json::from_slice(&read(&self.root.join("shared/models.json"))?)?)
    }
}

/// Reads a file, and names it on failure.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
}

/// Writes a file and the folders above it, and names it on failure.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("writing {}", path.display()))
}
