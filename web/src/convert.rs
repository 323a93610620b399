//! The crate's errors and pictures, as JavaScript values.

use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};
use js_sys::{Reflect, Uint8ClampedArray};
use stillyou::{Error, Language, Message};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

pub type Result<T> = std::result::Result<T, Thrown>;

/// What JavaScript catches. The crate's errors carry the `code` by which the page translates them.
pub struct Thrown(JsValue);

impl Thrown {
    /// A refusal has no wording in the page, so it brings its own.
    pub fn in_language(error: Error, language: Language) -> Self {
        let code = error.code();
        let thrown = js_sys::Error::new(&Message::from(error).words(language));
        Reflect::set(&thrown, &"code".into(), &code.into()).expect("an error is an object");
        Self(thrown.into())
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self::in_language(error, Language::En)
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

/// A language that the crate lacks gets English.
pub fn language(tag: &str) -> Language {
    tag.parse().unwrap_or_default()
}

/// A copy outside the module's memory: a view into it would send all of that memory to the page.
pub fn image_data(picture: &RgbImage) -> Result<ImageData> {
    let opaque: RgbaImage = picture.convert();
    let pixels = Uint8ClampedArray::from(opaque.as_raw().as_slice());
    Ok(ImageData::new_with_js_u8_clamped_array(&pixels, picture.width())?)
}
