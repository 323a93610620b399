//! Reads the ages that a user gives, and says which can be drawn.

use serde::Serialize;
use stillyou::text::{OLDEST, WrittenAges};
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
    today: Option<AgeToday>,
}

#[derive(Serialize, Tsify)]
struct AgeToday {
    /// In whole years.
    age: u32,
    /// The nearest that can be drawn.
    target: f32,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = ageLimits)]
    pub fn age_limits(&self) -> Result<Ts<AgeLimits>> {
        let (min, max) = self.0.target_ages()?.into_inner();
        Ok(AgeLimits { from: AgeRange { min: 0.0, max: OLDEST }, to: AgeRange { min, max } }.into_ts()?)
    }

    #[wasm_bindgen(js_name = readAges)]
    pub fn read_ages(&self, written: Ts<WrittenAges>) -> Result<Ts<ReadAges>> {
        let ages = written.to_rust()?.read(today(), None)?;
        let today = ages.today.map(|age| self.0.target_for(age).map(|target| AgeToday { age: age as u32, target }));
        Ok(ReadAges { in_photo: ages.in_photo, today: today.transpose()? }.into_ts()?)
    }

    /// The apparent age, if `given` is very unlikely.
    pub fn doubt(&self, sitter: &Sitter, given: f32) -> Option<f32> {
        self.0.doubt(&sitter.0, given)
    }
}
