//! Ages a set's photos as the product does, and reads the results as it would read any photo.

use anyhow::{Context, Result};
use image::RgbImage;
use pollster::block_on;
use stillyou::{Ager, Aging, Detector, Face, Fam, Framing, Photo, Portrait, Subject};

use crate::files;
use crate::set::Set;

/// A portrait's longer side. The face is then about as large as the matcher's crop.
const SIDE: u32 = 320;

pub struct Studio<'a> {
    pub set: &'a Set,
    pub ager: Ager,
    pub detector: Detector,
}

pub struct Sitting {
    subject: Subject,
    portrait: Portrait,
    sample: usize,
}

pub struct Picture {
    pub photo: Photo,
    /// With its feature. `None` if the picture no longer shows a face.
    pub face: Option<(Face, Vec<f32>)>,
}

impl Studio<'_> {
    pub fn sit(&self, sample: usize) -> Result<Sitting> {
        let described = &self.set.samples[sample];
        let face =
            described.face.with_context(|| format!("{}: it holds imported features, and no photos", self.set.name))?;
        let photo = files::photo(&described.photo)?;
        let portrait = Portrait::cut(&photo, &face, self.ager.framing(Framing::Head)).within(SIDE);
        Ok(Sitting { subject: block_on(self.ager.subject(&photo, &face))?, portrait, sample })
    }

    pub fn original(&self, sitting: &Sitting) -> Result<Picture> {
        self.read(sitting.portrait.pixels().clone())
    }

    pub fn aged(&self, sitting: &Sitting, fam: &Fam, to: f32) -> Result<Picture> {
        let labels = &self.set.samples[sitting.sample].labels;
        let aging = Aging { from: labels.age.context("the photo has no age")?, to, sex: labels.sex };
        self.read(block_on(self.ager.edit_with(fam, &sitting.subject, aging))?.apply(&sitting.portrait))
    }

    fn read(&self, pixels: RgbImage) -> Result<Picture> {
        let photo = Photo::new(pixels);
        let describe = |face: &Face| block_on(self.ager.matcher.feature(&photo, face)).map(|feature| (*face, feature));
        let face = block_on(self.detector.faces(&photo))?.first().map(describe).transpose()?;
        Ok(Picture { photo, face })
    }
}

pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
