//! Which of a child's photos to start from.

use serde::Deserialize;
use stillyou::Offer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::thrown::Result;

#[derive(Deserialize, Tsify)]
pub struct Offers(Vec<Offer>);

/// The place of the best, from 0.
#[wasm_bindgen(js_name = bestStart)]
pub fn best_start(offers: Ts<Offers>) -> Result<Option<usize>> {
    Ok(stillyou::best_start(&offers.to_rust()?.0))
}
