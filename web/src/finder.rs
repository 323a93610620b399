//! Opens photos and finds their faces.

use stillyou::{Detector, Error, Face, Framing, Photo, Portrait};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::backend::Backend;
use crate::convert::{Result, Thrown, image_data, language};
use crate::picture::Picture;

#[wasm_bindgen]
pub struct FaceFinder(pub(crate) Detector);

#[wasm_bindgen]
impl FaceFinder {
    #[wasm_bindgen(constructor)]
    pub fn new(detector: &[u8], backend: &Backend) -> Result<FaceFinder> {
        Ok(Self(Detector::load(detector, &backend.0)?))
    }

    pub async fn open(&self, picture: Picture) -> Result<OpenPhoto> {
        let photo = picture.0;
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
    /// `marks` are the eyes and the mouth, as fractions of the picture's width and height.
    pub fn marked(picture: Picture, marks: JsValue, language_tag: &str) -> Result<OpenPhoto> {
        let (width, height) = picture.0.pixels().dimensions();
        let marks: [[f32; 2]; 3] = serde_wasm_bindgen::from_value(marks)?;
        let face = Face::marked(marks.map(|[x, y]| [x * width as f32 - 0.5, y * height as f32 - 0.5]))
            .map_err(|error| Thrown::in_language(error, language(language_tag)))?;
        Ok(OpenPhoto { photo: picture.0, faces: vec![face] })
    }

    /// One for each face, largest first.
    pub fn thumbnails(&self, side: u32) -> Result<Vec<ImageData>> {
        let thumbnail = |face| image_data(Portrait::cut(&self.photo, face, Framing::Head).within(side).pixels());
        self.faces.iter().map(thumbnail).collect()
    }
}
