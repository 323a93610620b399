//! The pipeline, put together once: open a photo, choose a face, estimate at an age.

mod ages;
mod case_estimate;
mod casework;
mod encodings;
mod models;
mod open_photo;
mod placing;
mod rehearsal;
mod review;
mod sitter;
#[cfg(not(target_family = "wasm"))]
mod sources;
mod start;
mod trace;

use burn::tensor::Tensor;
use encodings::Encodings;
use image::RgbImage;
use serde::Deserialize;

pub use models::{Model, ModelFile, Task};
pub use open_photo::OpenPhoto;
pub use rehearsal::Rehearsal;
pub use sitter::Sitter;
#[cfg(not(target_family = "wasm"))]
pub use sources::Sources;
pub use start::{Offer, best_start};

use crate::aging::{Aging, Edit, Encoding, Estimate, Fam, Framing, Generator, Growth, Head};
use crate::face::{Detector, Face, Matcher, MeshFinder};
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
    mesh_finder: Option<MeshFinder>,
    growth: Option<Growth>,
}

/// Which estimate to draw. An [`Aging`] converts to one with the defaults.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Look {
    pub aging: Aging,
    /// By default, the whole head.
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
    origin: Origin,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each face")]
enum Origin {
    /// The head is grown, and the generator finishes it.
    Head { head: Head, encodings: Encodings },
    /// The generator does it all.
    Canvas { encoding: Encoding, tone: Option<Tone> },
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
        let (mut face, generator, photo) = (open.face(number)?, self.generator()?, open.photo());
        let origin = match self.growth.as_ref().filter(|_| generator.is_detail()) {
            Some(growth) => {
                let mesh = self.mesh(open, &face).await?;
                face.landmarks = mesh.five_points();
                Origin::Head { head: growth.study(photo, &face, &mesh), encodings: Encodings::default() }
            }
            None => {
                let canvas = face.canvas(photo);
                Origin::Canvas { tone: Tone::of(&canvas), encoding: self.encode(canvas)? }
            }
        };
        let study = Study { feature: self.feature(open, &face).await?, origin };
        Ok(Sitter::new(photo, &face, study, if generator.is_detail() { Framing::Head } else { Framing::Canvas }))
    }

    pub async fn estimate(&self, sitter: &Sitter, look: impl Into<Look>) -> Result<Estimate> {
        self.estimate_with(self.fam()?, sitter, look.into()).await
    }

    /// With another FAM for the same matcher, as an evaluation needs.
    pub async fn estimate_with(&self, fam: &Fam, sitter: &Sitter, look: Look) -> Result<Estimate> {
        let Look { aging, framing, within } = look;
        self.check(aging)?;
        let framing = sitter.nearest_framing(framing.unwrap_or(Framing::Head));
        let original = sitter.portrait(framing, within);

        let generator = self.generator()?;
        let identity = self.identity(fam.aged(&sitter.study.feature, aging.from, aging.to))?;
        let picture = match &sitter.study.origin {
            Origin::Head { head, encodings } => {
                let growth = self.growth()?;
                let encoding = encodings.near(aging, |nearby| self.encode(growth.grow(head, nearby).canvas()))?;
                let grown = growth.grow(head, aging);
                let finish = generator.finish(&encoding, identity, &[grown.left_to_finish()]);
                grown.draw(&Edit::read(finish, None).await?, &original)
            }
            Origin::Canvas { encoding, tone } => {
                Edit::read(generator.decode(encoding, identity, &[aging]), *tone).await?.apply(&original)
            }
        };
        Ok(Estimate { original, picture, aging, framing, composite: false, drawable: self.target_ages()? })
    }

    /// What the matcher makes of one of the photo's faces, at length 1.
    pub async fn feature(&self, open: &OpenPhoto, face: &Face) -> Result<Vec<f32>> {
        self.matcher()?.features(&[face.crop(open.photo())]).await
    }

    fn encode(&self, canvas: RgbImage) -> Result<Encoding> {
        let generator = self.generator()?;
        Ok(generator.encode(pictures(&[canvas], &generator.device())))
    }

    fn identity(&self, aged_feature: Vec<f32>) -> Result<Tensor<2>> {
        let generator = self.generator()?;
        Ok(tensor(aged_feature, [1, generator.width()], &generator.device()))
    }
}
