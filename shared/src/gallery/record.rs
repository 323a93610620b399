//! What a gallery keeps of a photo.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::Case;
use crate::{Ager, Aging, Detector, Error, Face, Framing, Matcher, Photo, Portrait, Result, VIEWS, synthetic};

/// Names one face of one file.
pub type Digest = [u8; 16];

/// The portrait's height at which its face has as many pixels as the generator reads, and more than a matcher does.
const PORTRAIT_SIDE: u32 = 220;
const QUALITY: u8 = 85;

pub fn digest(file: &[u8], face: Option<usize>) -> Digest {
    let hash = Sha256::new().chain_update(file).chain_update((face.unwrap_or(1) as u32).to_le_bytes()).finalize();
    *hash.first_chunk().expect("a hash has 32 bytes")
}

/// The matcher's raw features, which outlive any FAM, and a crop, which outlives any matcher.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaceRecord {
    pub digest: Digest,
    pub reading: Vec<f32>,
    /// A small head portrait, with none of the photo's metadata.
    #[serde(with = "serde_bytes")]
    pub jpeg: Vec<u8>,
    /// In that portrait.
    pub face: Face,
}

impl FaceRecord {
    /// `number` picks a face, from 1, and is needed if there are several.
    pub async fn of(file: &[u8], number: Option<usize>, detector: &Detector, matcher: &Matcher) -> Result<Self> {
        let photo = Photo::decode(file)?;
        let face = Face::choose(&detector.faces(&photo).await?, number)?;
        let portrait = Portrait::cut(&photo, &face, Framing::Head).within(PORTRAIT_SIDE);
        let (reading, jpeg) =
            (matcher.reading(&face.crop(&photo)).await?, synthetic::unmarked_jpeg(portrait.pixels(), QUALITY)?);
        Ok(Self { digest: digest(file, number), reading, jpeg, face: portrait.place_of(&face) })
    }

    pub(super) fn open(&self) -> Result<(Photo, Face)> {
        Ok((Photo::decode(&self.jpeg)?, self.face))
    }

    /// Also true of a copy that differs only in its metadata.
    pub(super) fn is_same_photo(&self, other: &Self) -> bool {
        self.digest == other.digest || self.jpeg == other.jpeg
    }

    pub(super) fn matcher_fits(&self, width: usize) -> Result<()> {
        let sound = self.reading.len() == VIEWS * width && self.reading.iter().all(|value| value.is_finite());
        if sound {
            Ok(())
        } else {
            Err(Error::UnsupportedModel("its features are not as wide as the gallery's".into()))
        }
    }
}

/// An old photo, aged.
pub struct Aged {
    /// The nearest to the wanted age that the generator can draw.
    pub age: f32,
    pub jpeg: Vec<u8>,
}

impl Aged {
    pub async fn of(case: &Case, photo: usize, ager: &Ager, age: f32) -> Result<Self> {
        let which = || crate::Message::new("gallery.which-photo").with("count", case.photos.len());
        let old = case.photos.get(photo).ok_or_else(which)?;
        let (portrait, face) = old.face.open()?;
        let aging = Aging { from: old.age, to: ager.nearest_target(age.round()), sex: case.details.sex };
        let edit = ager.edit(&ager.subject(&portrait, &face).await?, aging).await?;
        let estimate = edit.apply(&Portrait::cut(&portrait, &face, ager.framing(Framing::Head)));
        Ok(Self { age: aging.to, jpeg: synthetic::jpeg(&estimate)? })
    }
}
