use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;

use crate::fit::generator::settings::{Overrides, Settings};
use crate::fit::generator::{Part, SETTINGS, train};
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
    /// Stop with a checkpoint after this long, for a machine that is lent in parts
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    part: Option<Duration>,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn minutes(written: &str) -> Result<Duration, &'static str> {
    let minutes = written.parse().ok().filter(|minutes| (0.0..1e7).contains(minutes));
    minutes.map(|minutes: f64| Duration::from_secs_f64(60.0 * minutes)).ok_or("give a number of minutes")
}

impl TrainGenerator {
    pub fn run(self, models: &Models) -> Result<()> {
        let part = Part { resumes: self.resume, ends: self.part.map(|length| Instant::now() + length) };
        let saved = self.out.join(SETTINGS);
        ensure!(!self.resume || saved.exists(), "{}: there is no run here to resume", self.out.display());
        let settings =
            Settings::resolve(if self.resume { Some(&saved) } else { self.settings.as_deref() }, self.overrides)?;
        let devices = models.device.open_several(settings.gpus)?;
        train(&Set::open_or_prepare(&self.set, models)?, settings, devices, &self.out, part, models)
    }
}
