use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pollster::block_on;
use rayon::prelude::*;
use stillyou::{Aging, Comparison, Face, Framing, Portrait, Sex};

use crate::device::Job;
use crate::files::{self, Staged};
use crate::fonts::Fonts;
use crate::models::Models;

/// Estimate how the face in a photo looks at another age
#[derive(Args)]
pub struct Age {
    photo: PathBuf,
    /// The age in the photo
    #[arg(long, value_name = "AGE", allow_negative_numbers = true)]
    from: f32,
    /// The age to draw, or several: 18,25
    #[arg(long, value_name = "AGE", required = true, value_delimiter = ',', allow_negative_numbers = true)]
    to: Vec<f32>,
    #[arg(long, value_name = "male|female")]
    sex: Option<Sex>,
    /// Which face, if there are several: 1 is the largest
    #[arg(long, value_name = "N")]
    face: Option<usize>,
    /// Give the face alone, not the head
    #[arg(long)]
    crop: bool,
    /// Leave out the original, to set it beside the estimate yourself
    #[arg(long)]
    alone: bool,
    #[arg(long, value_name = "detail|paper|FILE", default_value = "detail")]
    generator: PathBuf,
    /// A .png or .jpg file or, for several ages, a folder
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
}

impl Age {
    pub fn run(self, models: &Models) -> Result<()> {
        let outputs = self.outputs()?;
        let device = models.device.open(Job::Small)?;
        let find = || -> Result<_> {
            let photo = files::photo(&self.photo)?;
            let faces = block_on(models.detector(&device)?.faces(&photo))?;
            Ok((Face::choose(&faces, self.face).with_context(|| files::name(&self.photo))?, photo))
        };
        let (found, ager) = rayon::join(find, || models.ager(&self.generator, &device));
        let ((face, photo), ager) = (found?, ager?);
        outputs.iter().try_for_each(|(aging, _)| ager.check(*aging))?;

        let subject = block_on(ager.subject(&photo, &face))?;
        if let Some(seen) = ager.doubt(&subject, self.from) {
            eprintln!("This face looks about {seen}, not {}. Check --from.", self.from);
        }
        let portrait =
            Portrait::cut(&photo, &face, ager.framing(if self.crop { Framing::Face } else { Framing::Head }));
        drop(photo);
        if self.to.len() > 1 {
            files::create_folder(&self.out)?;
        }
        let original = (!self.alone).then(|| portrait.pixels());
        let stage = |fonts: &mut Fonts, (aging, path): &(Aging, PathBuf)| {
            let estimate = block_on(ager.edit(&subject, *aging))?.apply(&portrait);
            let comparison = Comparison { original, estimate: &estimate, aging: *aging };
            Staged::new(path, &if is_jpeg(path)? { comparison.to_jpeg(fonts)? } else { comparison.to_png(fonts)? })
        };
        let staged: Vec<_> = outputs.par_iter().map_init(Fonts::default, stage).collect::<Result<_>>()?;
        staged.into_iter().try_for_each(Staged::commit)?;
        eprintln!("Saved {}. It is an estimate, and the person may look quite different.", self.out.display());
        Ok(())
    }

    fn outputs(&self) -> Result<Vec<(Aging, PathBuf)>> {
        let output = |&to: &f32| {
            let in_folder = self.to.len() > 1 || self.out.is_dir();
            let path = if in_folder { self.out.join(format!("{to}.png")) } else { self.out.clone() };
            files::keep_apart(&path, [self.photo.as_path()])?;
            is_jpeg(&path)?;
            Ok((Aging { from: self.from, to, sex: self.sex }, path))
        };
        self.to.iter().map(output).collect()
    }
}

fn is_jpeg(path: &Path) -> Result<bool> {
    match image::ImageFormat::from_path(path) {
        Ok(image::ImageFormat::Png) => Ok(false),
        Ok(image::ImageFormat::Jpeg) => Ok(true),
        _ => bail!("{}: give -o a name that ends in .png or .jpg", path.display()),
    }
}
