//! Opens photos and finds their faces.

use stillyou::{Detector, Error, Face, Framing, Photo, Portrait};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::backend::Backend;
use crate::convert::{Result, image_data};

#[wasm_bindgen]
pub struct FaceFinder(pub(crate) Detector);

#[wasm_bindgen]
impl FaceFinder {
    #[wasm_bindgen(constructor)]
    pub fn new(detector: &[u8], backend: &Backend) -> Result<FaceFinder> {
        Ok(Self(Detector::load(detector, &backend.0)?))
    }

    pub async fn open(&self, file: Vec<u8>) -> Result<OpenPhoto> {
        let photo = Photo::decode(&file)?;
        let faces = self.0.faces(&photo).await?;
        if faces.is_empty() {
            return Err(Error::NoFace.into());
        }
        Ok(OpenPhoto { photo, faces })
    }
}

/// A photo with at least one face.
#[wasm_bindgen]
pub struct OpenPhoto {
    pub(crate) photo: Photo,
    pub(crate) faces: Vec<Face>,
}

#[wasm_bindgen]
impl OpenPhoto {
    /// One for each face, largest first.
    pub fn thumbnails(&self, side: u32) -> Result<Vec<ImageData>> {
        let thumbnail = |face| image_data(Portrait::cut(&self.photo, face, Framing::Head).within(side).pixels());
        self.faces.iter().map(thumbnail).collect()
    }
}
