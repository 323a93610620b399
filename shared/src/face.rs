//! A face's place in its photo, and the two aligned crops that the networks read.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Similarity};
use crate::resample::Outside;
use crate::{Error, Photo, Result};

/// In the pixels of the photo as a viewer shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    /// Left, top, width, height.
    #[serde(rename = "box")]
    pub bounds: [f32; 4],
    /// The eyes, the nose's tip and the mouth's corners, each pair from the left of an upright picture.
    pub landmarks: [Point; 5],
    pub score: f32,
}

/// The side of the matcher's crop.
pub const CROP: usize = 112;
/// The side of the generator's crop.
pub const CANVAS: usize = 128;

/// Where ArcFace-style matchers expect the landmarks.
pub(crate) const TEMPLATE: [Point; 5] =
    [[38.2946, 51.6963], [73.5318, 51.5014], [56.0252, 71.7366], [41.5493, 92.3655], [70.7299, 92.2041]];

impl Face {
    /// The face with this number, from 1, or else the only one.
    pub fn choose(faces: &[Self], number: Option<usize>) -> Result<Self> {
        match (faces, number) {
            ([], _) => Err(Error::NoFace),
            ([only], None) => Ok(*only),
            (_, None) => Err(Error::SeveralFaces(faces.len())),
            (_, Some(number)) => {
                faces.get(number.wrapping_sub(1)).copied().ok_or(Error::NoSuchFace { number, count: faces.len() })
            }
        }
    }

    /// Whether the landmarks, which may have come from a file or a user, give a crop of a sensible size.
    pub(crate) fn is_sound(&self) -> bool {
        self.landmarks.as_flattened().iter().all(|place| place.abs() < 1e6)
            && (1e-3..50.0).contains(&self.to_crop().scale())
    }

    pub(crate) fn to_crop(self) -> Similarity {
        Similarity::fit(&self.landmarks, &TEMPLATE)
    }

    /// The canvas is x 8..104, y 24..120 of the matcher's template.
    pub(crate) fn to_canvas(self) -> Similarity {
        self.to_crop().then(Similarity::shifting([-8.0, -24.0])).then(Similarity::resizing(4.0 / 3.0))
    }

    /// Black past the photo's edge: a repeated edge makes strangers match.
    pub fn crop(&self, photo: &Photo) -> RgbImage {
        photo.crop(self.to_crop(), (CROP as u32, CROP as u32), Outside::Black)
    }

    pub fn canvas(&self, photo: &Photo) -> RgbImage {
        photo.crop(self.to_canvas(), (CANVAS as u32, CANVAS as u32), Outside::Repeat)
    }

    /// For each pixel of the canvas, whether the photo reaches it.
    pub fn coverage(&self, photo: &Photo) -> impl Iterator<Item = bool> + use<> {
        let (back, (width, height)) = (self.to_canvas().inverse(), photo.pixels().dimensions());
        let places =
            (0..CANVAS * CANVAS).map(move |pixel| back.apply([(pixel % CANVAS) as f32, (pixel / CANVAS) as f32]));
        places.map(move |[x, y]| (0.0..width as f32).contains(&(x + 0.5)) && (0.0..height as f32).contains(&(y + 0.5)))
    }

    /// The longer side of the box.
    pub fn size(&self) -> f32 {
        self.bounds[2].max(self.bounds[3])
    }

    pub(crate) fn centre(&self) -> Point {
        let [left, top, width, height] = self.bounds;
        [left + width / 2.0, top + height / 2.0]
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        let [left, top, width, height] = self.bounds;
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }

    /// The box keeps its size and stays level, turning only by quarters.
    pub(crate) fn moved(&self, by: Similarity) -> Self {
        let [x, y] = by.apply(self.centre());
        let sideways = by.quarters().0 as usize % 2;
        let [width, height] = [2 + sideways, 3 - sideways].map(|side| self.bounds[side] * by.scale());
        let bounds = [x - width / 2.0, y - height / 2.0, width, height];
        Self { bounds, landmarks: self.landmarks.map(|point| by.apply(point)), score: self.score }
    }
}
