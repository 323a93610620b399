use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::fit::generator::settings::{Overrides, Settings};
use crate::fit::generator::{SETTINGS, train};
use crate::hub::Models;
use crate::set::Set;

/// Train a generator on faces with ages
#[derive(Args)]
pub struct TrainGenerator {
    /// A prepared set
    set: PathBuf,
    /// The run's folder
    #[arg(short, long, value_name = "RUN")]
    out: PathBuf,
    /// Read settings from this file
    #[arg(long, value_name = "FILE.toml", conflicts_with = "resume")]
    settings: Option<PathBuf>,
    /// Go on from the run's checkpoint, with its settings
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl TrainGenerator {
    pub fn run(self, models: &Models) -> Result<()> {
        let saved = self.out.join(SETTINGS);
        ensure!(!self.resume || saved.exists(), "{}: there is no run here to resume", self.out.display());
        let settings =
            Settings::resolve(if self.resume { Some(&saved) } else { self.settings.as_deref() }, self.overrides)?;
        let devices = models.device.open_several(settings.gpus)?;
        train(&Set::open_or_prepare(&self.set, models)?, settings, devices, &self.out, self.resume, models)
    }
}
