//! The crate's errors and pictures, as JavaScript values.

use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};
use js_sys::{Reflect, Uint8ClampedArray};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

pub type Result<T> = std::result::Result<T, Thrown>;

/// What JavaScript catches. The crate's errors carry the `code` by which the page translates them.
pub struct Thrown(JsValue);

impl From<stillyou::Error> for Thrown {
    fn from(error: stillyou::Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        Reflect::set(&thrown, &"code".into(), &error.code().into()).expect("an error is an object");
        Self(thrown.into())
    }
}

impl From<serde_wasm_bindgen::Error> for Thrown {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(error.into())
    }
}

impl From<JsValue> for Thrown {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// A copy outside the module's memory: a view into it would send all of that memory to the page.
pub fn image_data(picture: &RgbImage) -> Result<ImageData> {
    let opaque: RgbaImage = picture.convert();
    let pixels = Uint8ClampedArray::from(opaque.as_raw().as_slice());
    Ok(ImageData::new_with_js_u8_clamped_array(&pixels, picture.width())?)
}
