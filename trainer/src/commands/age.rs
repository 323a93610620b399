use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use image::ImageFormat;
use rayon::prelude::*;
use stillyou::{Aging, Comparison};

use super::sitting::{Sitter, Sitters};
use crate::files::{self, Staged};
use crate::fonts::Fonts;
use crate::models::Models;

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
    /// A .png or .jpg file or, for several ages or a sheet, a folder
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
}

impl Age {
    pub fn run(self, models: &Models) -> Result<()> {
        self.sitters.each(&self.to, models, |sitter, sitting| {
            let stage = |fonts: &mut Fonts, &(aging, portrait): &(Aging, usize)| {
                let path = self.output(sitter, aging.to)?;
                let (original, estimate) = sitting.draw((aging, portrait))?;
                let original = (!self.alone).then_some(original);
                let comparison = Comparison { original, estimate: &estimate, aging, language: self.sitters.language };
                let file = match ImageFormat::from_path(&path) {
                    Ok(ImageFormat::Png) => fonts.whole(|fonts| comparison.to_png(fonts))?,
                    Ok(ImageFormat::Jpeg) => fonts.whole(|fonts| comparison.to_jpeg(fonts))?,
                    _ => bail!("{}: give -o a name that ends in .png or .jpg", path.display()),
                };
                Staged::new(&path, &file)
            };
            let staged: Vec<_> = sitting.agings.par_iter().map_init(Fonts::default, stage).collect::<Result<_>>()?;
            staged.into_iter().try_for_each(Staged::commit)
        })?;
        eprintln!("Saved {}. It is an estimate, and the person may look quite different.", self.out.display());
        Ok(())
    }

    fn output(&self, sitter: &Sitter, to: f32) -> Result<PathBuf> {
        let path = if !self.sitters.is_sheet() && (self.to.len() > 1 || self.out.is_dir()) {
            files::create_folder(&self.out)?;
            self.out.join(format!("{to}.png"))
        } else {
            sitter.output(&self.out, &format!("-at-{to}.png"))?
        };
        files::keep_apart(&path, [sitter.photo.as_path()])?;
        Ok(path)
    }
}
