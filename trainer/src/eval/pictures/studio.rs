//! Ages a set's photos as the product does, and reads the results as it would read any photo.

use anyhow::{Context, Result};
use image::RgbImage;
use stillyou::aging::Fam;
use stillyou::face::{Face, Mesh};
use stillyou::photo::Photo;
use stillyou::{Aging, Framing};
use stillyou::{Engine, Error, Look, OpenPhoto, Sitter, block_on};

use crate::set::Set;
use crate::system::files;

/// A portrait's longer side. The face is then about as large as the matcher's crop.
const SIDE: u32 = 370;

pub struct Studio<'a> {
    pub set: &'a Set,
    pub engine: Engine,
}

pub struct Sitting {
    sitter: Sitter,
    sample: usize,
}

pub struct Picture {
    pub open: OpenPhoto,
    /// With its feature. `None` if the picture no longer shows a face.
    pub face: Option<(Face, Vec<f32>)>,
}

impl Studio<'_> {
    pub fn open(&self, sample: usize) -> Result<OpenPhoto> {
        let described = &self.set.samples[sample];
        let face =
            described.face.with_context(|| format!("{}: it holds imported features, and no photos", self.set.name))?;
        Ok(OpenPhoto::with_faces(files::photo(&described.photo)?, vec![face]))
    }

    /// `None` where the product would ask the user to mark the face.
    pub fn sit(&self, sample: usize) -> Result<Option<Sitting>> {
        let sitter = unless_unclear(block_on(self.engine.choose(&self.open(sample)?, None)))?;
        Ok(sitter.map(|sitter| Sitting { sitter, sample }))
    }

    /// Of the largest face, found anew.
    pub fn mesh(&self, open: &OpenPhoto) -> Result<Option<Mesh>> {
        open.faces().first().map_or(Ok(None), |face| unless_unclear(block_on(self.engine.mesh(open, face))))
    }

    pub fn original(&self, sitting: &Sitting) -> Result<Picture> {
        self.read(sitting.sitter.original(Framing::Head, Some(SIDE)))
    }

    pub fn aged(&self, sitting: &Sitting, fam: &Fam, to: f32) -> Result<Picture> {
        let labels = &self.set.samples[sitting.sample].labels;
        let aging = Aging { from: labels.age.context("the photo has no age")?, to, sex: labels.sex };
        let look = Look { aging, framing: Some(Framing::Head), within: Some(SIDE) };
        self.read(block_on(self.engine.estimate_with(fam, &sitting.sitter, look))?.picture)
    }

    fn read(&self, pixels: RgbImage) -> Result<Picture> {
        let open = block_on(self.engine.find_faces(Photo::new(pixels)))?;
        let describe = |face: &Face| block_on(self.engine.feature(&open, face)).map(|feature| (*face, feature));
        let face = open.faces().first().map(describe).transpose()?;
        Ok(Picture { open, face })
    }
}

fn unless_unclear<T>(result: stillyou::Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::UnclearFace) => Ok(None),
        other => Ok(Some(other?)),
    }
}

pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
