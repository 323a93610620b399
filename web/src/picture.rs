//! Pixels that come from the page, and go to it.

use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};
use js_sys::Uint8ClampedArray;
use stillyou::Error;
use stillyou::photo::{self, Photo};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::thrown::Result;

/// A photo, before any face is known.
#[wasm_bindgen]
pub struct Picture(pub(crate) Photo);

#[wasm_bindgen]
impl Picture {
    pub fn decode(file: Vec<u8>) -> Result<Picture> {
        Ok(Self(Photo::decode(&file)?))
    }

    #[wasm_bindgen(js_name = isHeif)]
    pub fn is_heif(start: &[u8]) -> bool {
        photo::is_heif(start)
    }

    #[wasm_bindgen(js_name = intoJpeg)]
    pub fn into_jpeg(self) -> Result<Vec<u8>> {
        Ok(photo::encode::unmarked_jpeg(self.0.pixels(), 95)?)
    }

    /// Refuses a size that `decode` would refuse.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        Ok(photo::check_size(width, height)?)
    }

    /// From opaque pixels that the browser decoded.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(pixels: &ImageData) -> Result<Picture> {
        let rgba = RgbaImage::from_raw(pixels.width(), pixels.height(), pixels.data().0).ok_or(Error::NotAnImage)?;
        let rgb: RgbImage = rgba.convert();
        Ok(Self(Photo::new(rgb)))
    }

    pub fn preview(&self, max_side: u32) -> Result<ImageData> {
        image_data(&self.0.preview(max_side))
    }
}

/// A copy outside the module's memory: a view into it would send all of that memory to the page.
pub(crate) fn image_data(picture: &RgbImage) -> Result<ImageData> {
    let opaque: RgbaImage = picture.convert();
    let pixels = Uint8ClampedArray::from(opaque.as_raw().as_slice());
    Ok(ImageData::new_with_js_u8_clamped_array(&pixels, picture.width())?)
}
