use std::path::PathBuf;

use anyhow::Result;
use burn::tensor::Device;
use clap::Args;
use stillyou::Generator;
use stillyou::weights::{Storage, WeightsFile};

use crate::files;
use crate::models::with_generator_file;

/// Store a generator in 8 bits, which halves what a site's visitors download
#[derive(Args)]
pub struct Shrink {
    /// A generator's file, or a run's folder
    generator: PathBuf,
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

impl Shrink {
    pub fn run(self) -> Result<()> {
        files::check_output(&self.out, [&self.generator])?;
        let small = with_generator_file(&self.generator, |file| {
            let card = Generator::load(file, &Device::flex())?.card().clone();
            Ok(WeightsFile::write(&WeightsFile::open(file)?.arrays()?, &card, Storage::I8))
        })?;
        files::write(&self.out, &small)
    }
}
