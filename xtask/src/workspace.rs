//! Where things are in the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::command::{Run, cargo};
use crate::model_cache::Manifest;

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target: PathBuf,
}

impl Workspace {
    /// Asks Cargo at run time, as one target folder, and so one xtask binary, may serve several checkouts.
    pub fn locate() -> Result<Self> {
        Ok(serde_json::from_str(&cargo()?.args(["metadata", "--no-deps", "--format-version", "1"]).read()?)?)
    }

    /// The list of third-party models.
    pub fn models(&self) -> Result<Manifest> {
        Ok(serde_json::from_slice(&read(&self.root.join("shared/models.json"))?)?)
    }
}

/// Reads a file, and names it on failure.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
}

/// Writes a file and the folders above it, and names it on failure.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("writing {}", path.display()))
}
