//! Reads the ages that a user gives, and says which can be drawn.

use serde::{Deserialize, Serialize};
use stillyou::text::{OLDEST, Timeline, WrittenAges};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, Sitter};
use crate::locale::today;
use crate::thrown::Result;

#[derive(Serialize, Tsify)]
pub struct AgeLimits {
    from: AgeRange,
    to: AgeRange,
}

#[derive(Serialize, Tsify)]
struct AgeRange {
    min: f32,
    max: f32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReadAges {
    in_photo: Option<f32>,
}

#[derive(Serialize, Tsify)]
pub struct AgeToday {
    /// In whole years.
    age: u32,
    /// The nearest that can be drawn.
    target: f32,
}

#[derive(Deserialize, Tsify)]
pub struct AlbumAges(Vec<WrittenAges>);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = ageLimits)]
    pub fn age_limits(&self) -> Result<Ts<AgeLimits>> {
        let (min, max) = self.0.target_ages()?.into_inner();
        Ok(AgeLimits { from: AgeRange { min: 0.0, max: OLDEST }, to: AgeRange { min, max } }.into_ts()?)
    }

    #[wasm_bindgen(js_name = readAges)]
    pub fn read_ages(&self, written: Ts<WrittenAges>) -> Result<Ts<ReadAges>> {
        Ok(ReadAges { in_photo: written.to_rust()?.read(today(), None)?.in_photo }.into_ts()?)
    }

    /// From what is given of each photo. Nothing if that tells no age, or can't all be true.
    #[wasm_bindgen(js_name = ageToday)]
    pub fn age_today(&self, photos: Ts<AlbumAges>) -> Result<Option<Ts<AgeToday>>> {
        let life = Timeline::written(&photos.to_rust()?.0, today(), None).ok();
        let Some(age) = life.and_then(|life| life.age_on(today())) else { return Ok(None) };
        Ok(Some(AgeToday { age: age as u32, target: self.0.target_for(age)? }.into_ts()?))
    }

    /// The apparent age, if `given` is very unlikely.
    pub fn doubt(&self, sitter: &Sitter, given: f32) -> Option<f32> {
        self.0.doubt(&sitter.0, given)
    }
}
