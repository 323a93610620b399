use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use image::ImageFormat;
use rayon::prelude::*;
use stillyou::Look;
use stillyou::print::{Comparison, Fonts};

use super::caseload::Purpose;
use super::child::Child;
use super::sitting::Sitters;
use crate::hub::Models;
use crate::system::kind::Kind;
use crate::system::output::Batch;
use crate::system::{files, terminal};

/// Estimate how the face in a photo looks at another age
#[derive(Args)]
pub struct Age {
    #[command(flatten)]
    sitters: Sitters,
    /// The age to draw, or several: 18,25 [default: the age today, if a date is given]
    #[arg(long, value_name = "AGE", value_delimiter = ',', allow_negative_numbers = true)]
    to: Vec<f32>,
    /// Leave out the original, to set it beside the estimate yourself
    #[arg(long)]
    alone: bool,
    /// Enlarge a small face to 480 pixels across, as the page does
    #[arg(long)]
    enlarge: bool,
    /// A .png or .jpg file or, for several ages or many cases, a folder
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
}

impl Age {
    pub fn run(self, models: &Models) -> Result<()> {
        self.sitters.each(Purpose::Picture, &self.to, models, |child, sitting| {
            let claim = |look: &Look| {
                let path = self.output(child, look.aging.to)?;
                let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = ImageFormat::from_path(&path) else {
                    bail!("{}: give -o a name that ends in .png or .jpg", path.display());
                };
                Ok((*look, format, sitting.outputs.file(&path, Kind::PICTURE)?))
            };
            let (pictures, batch) = (sitting.looks.iter().map(claim).collect::<Result<Vec<_>>>()?, Batch::new());
            pictures.into_par_iter().try_for_each_init(Fonts::default, |fonts, (look, format, output)| {
                let estimate = sitting.draw(look)?;
                let comparison = Comparison::of(&estimate, self.sitters.language.chosen);
                let comparison = if self.alone { comparison.alone() } else { comparison };
                let comparison = if self.enlarge { comparison.enlarged() } else { comparison };
                let file =
                    if format == ImageFormat::Png { comparison.to_png(fonts) } else { comparison.to_jpeg(fonts) };
                batch.add(output, &file?)
            })?;
            batch.write().map(|()| true)
        })?;
        terminal::note(&format!(
            "Saved {}. It is an estimate, and the person may look quite different.",
            self.out.display()
        ));
        Ok(())
    }

    fn output(&self, child: &Child, to: f32) -> Result<PathBuf> {
        if child.listed.is_none() && (self.to.len() > 1 || self.out.is_dir()) {
            files::create_folder(&self.out)?;
            return Ok(self.out.join(format!("{to}.png")));
        }
        child.output(&self.out, &format!("-at-{to}.png"))
    }
}
