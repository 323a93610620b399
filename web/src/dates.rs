//! Ages from dates.

use serde_wasm_bindgen::from_value;
use stillyou::sheet;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, Thrown, language};

/// In years. Both dates are in ISO form.
#[wasm_bindgen(js_name = ageOn)]
pub fn age_on(born: JsValue, day: JsValue, language_tag: &str) -> Result<f32> {
    sheet::age_on(from_value(born)?, from_value(day)?)
        .map_err(|message| Thrown::in_language(message.into(), language(language_tag)))
}
