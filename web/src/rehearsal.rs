//! The numbers by which a GPU is held against the CPU.

use stillyou::Task;
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, OpenPhoto};
use crate::thrown::Result;

#[wasm_bindgen]
pub struct Rehearsal(stillyou::Rehearsal);

#[wasm_bindgen]
impl Rehearsal {
    #[wasm_bindgen(js_name = agreesWith)]
    pub fn agrees_with(&self, other: &Rehearsal) -> bool {
        self.0.agrees_with(&other.0)
    }
}

#[wasm_bindgen]
impl Engine {
    pub async fn rehearse(&self, open: &OpenPhoto, for_cases: bool) -> Result<Rehearsal> {
        Ok(Rehearsal(self.0.rehearse(&open.0, if for_cases { Task::Review } else { Task::Estimate }).await?))
    }
}
