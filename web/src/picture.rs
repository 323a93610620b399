//! A photo's pixels, before any face is known.

use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};
use stillyou::{Error, MAX_MEGAPIXELS, Photo};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::convert::{Result, image_data};

#[wasm_bindgen]
pub struct Picture(pub(crate) Photo);

#[wasm_bindgen]
impl Picture {
    pub fn decode(file: Vec<u8>) -> Result<Picture> {
        Ok(Self(Photo::decode(&file)?))
    }

    /// Refuses a size that `decode` would refuse.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
            return Err(Error::OversizedImage { width, height, limit: MAX_MEGAPIXELS }.into());
        }
        Ok(())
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
