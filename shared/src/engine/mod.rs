//! The pipeline, put together once: open a photo, choose a face, estimate at an age.

mod ages;
mod casework;
mod models;
mod open_photo;
mod sitter;
#[cfg(not(target_family = "wasm"))]
mod sources;
mod trace;

use serde::Deserialize;

pub use models::{Model, ModelFile, Task};
pub use open_photo::OpenPhoto;
pub use sitter::Sitter;
#[cfg(not(target_family = "wasm"))]
pub use sources::Sources;

use crate::aging::{Aging, Drawing, Edit, Encoding, Estimate, Fam, Framing, Generator};
use crate::face::{Detector, Face, Matcher};
use crate::nn::{pictures, tensor};
use crate::photo::{Photo, Tone};
use crate::text::Result;

/// The loaded models, and all that is done with them.
///
/// Methods that run a network are async because a browser can't wait for its GPU. They need no runtime.
pub struct Engine {
    detector: Detector,
    // Absent if the engine was loaded for a task that does without them.
    matcher: Option<Matcher>,
    fam: Option<Fam>,
    generator: Option<Generator>,
}

/// Which estimate to draw. An [`Aging`] converts to one with the defaults.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Look {
    pub aging: Aging,
    /// By default, the one that suits the ages.
    #[serde(default)]
    pub framing: Option<Framing>,
    /// The most pixels along the longer side. By default, the photo's own resolution.
    #[serde(default)]
    pub within: Option<u32>,
}

impl From<Aging> for Look {
    fn from(aging: Aging) -> Self {
        Self { aging, framing: None, within: None }
    }
}

/// What the stages need of a face, whatever the age.
struct Study {
    feature: Vec<f32>,
    encoding: Encoding,
    tone: Option<Tone>,
}

impl Engine {
    /// Decodes a photo's file and finds its faces.
    pub async fn open(&self, file: &[u8]) -> Result<OpenPhoto> {
        self.find_faces(Photo::decode(file)?).await
    }

    pub async fn find_faces(&self, photo: Photo) -> Result<OpenPhoto> {
        let faces = self.detector.faces(&photo).await?;
        Ok(OpenPhoto::with_faces(photo, faces))
    }

    /// Does all the work on a face that does not depend on the ages. `number` counts from 1, the largest face,
    /// and is needed if there are several.
    pub async fn choose(&self, open: &OpenPhoto, number: Option<usize>) -> Result<Sitter> {
        let (face, generator) = (open.face(number)?, self.generator()?);
        let canvas = face.canvas(open.photo());
        let (tone, encoding) = (Tone::of(&canvas), generator.encode(pictures(&[canvas], &generator.device())));
        let study = Study { feature: self.feature(open, &face).await?, encoding, tone };
        Ok(Sitter::new(open.photo(), &face, study, if generator.is_detail() { Framing::Head } else { Framing::Canvas }))
    }

    pub async fn estimate(&self, sitter: &Sitter, look: impl Into<Look>) -> Result<Estimate> {
        self.estimate_with(self.fam()?, sitter, look.into()).await
    }

    /// With another FAM for the same matcher, as an evaluation needs.
    pub async fn estimate_with(&self, fam: &Fam, sitter: &Sitter, look: Look) -> Result<Estimate> {
        let Look { aging, framing, within } = look;
        self.check(aging)?;
        let framing = sitter.nearest_framing(framing.unwrap_or_else(|| Framing::suited_to(aging)));
        let original = sitter.portrait(framing, within);

        let aged_feature = fam.aged(&sitter.study.feature, aging.from, aging.to);
        let drawing = self.draw(&sitter.study.encoding, aged_feature, aging)?;
        let picture = Edit::read(drawing, sitter.study.tone).await?.apply(&original);
        Ok(Estimate { original, picture, aging, framing })
    }

    /// What the matcher makes of one of the photo's faces, at length 1.
    pub async fn feature(&self, open: &OpenPhoto, face: &Face) -> Result<Vec<f32>> {
        self.matcher()?.features(&[face.crop(open.photo())]).await
    }

    fn draw(&self, encoding: &Encoding, aged_feature: Vec<f32>, aging: Aging) -> Result<Drawing> {
        let generator = self.generator()?;
        let identity = tensor(aged_feature, [1, generator.width()], &generator.device());
        Ok(generator.decode(encoding, identity, &[aging]))
    }
}
