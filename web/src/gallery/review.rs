//! A found person beside one case, and the decision about them.

use serde::Serialize;
use stillyou::cases::{Details, Feature, Person, Ruling};
use stillyou::print::{self, CloseUp};
use stillyou::search::Query;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Gallery;
use super::views::Jpeg;
use crate::engine::Engine;
use crate::locale::{Words, language, today, words};
use crate::thrown::Result;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    details: Details,
    /// The found person's.
    name: String,
    person: Vec<Jpeg>,
    /// Each with the age in it.
    photos: Vec<(f32, Jpeg)>,
    close_ups: Vec<CloseUpView>,
    /// Each with its name.
    features: Vec<(Feature, Words)>,
    /// The same, to print.
    page: String,
}

#[derive(Serialize, Tsify)]
struct CloseUpView {
    name: Words,
    middle: [f32; 2],
    zoom: f32,
}

#[wasm_bindgen]
impl Gallery {
    /// `name` is the gallery's.
    pub async fn review(&self, id: &str, person: Vec<u8>, name: &str, engine: &Engine) -> Result<Ts<Review>> {
        let (case, person) = (self.cases.case(id)?, Person::from_bytes(&person)?);
        let aligned = engine.0.side_by_side(&person, case).await?;
        let close_up = |part: CloseUp| CloseUpView { name: words(&part.name()), middle: part.middle, zoom: part.zoom };
        let review = Review {
            page: print::review(name, case, &Query::of(&person, today(), 0), &aligned, language()),
            details: case.details.clone(),
            name: person.name,
            person: aligned.person.into_iter().map(Jpeg).collect(),
            photos: case.photos.iter().map(|photo| photo.age).zip(aligned.case.into_iter().map(Jpeg)).collect(),
            close_ups: CloseUp::ALL.map(close_up).into(),
            features: Feature::ALL.iter().map(|feature| (*feature, words(&feature.name()))).collect(),
        };
        Ok(review.into_ts()?)
    }

    pub fn decide(&mut self, id: &str, person: &[u8], ruling: Ts<Ruling>, engine: &Engine) -> Result<()> {
        self.cases.keep_and_decide(id, Person::from_bytes(person)?, ruling.to_rust()?, engine.0.fam()?, today())?;
        Ok(())
    }
}
