//! Ages one face.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_wasm_bindgen::{from_value, to_value};
use stillyou::{Aging, Comparison, Error, Fam, Framing, Generator, Matcher, Portrait, Subject};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::backend::Backend;
use crate::convert::{Result, image_data};
use crate::finder::OpenPhoto;
use crate::typesetter::CanvasTypesetter;

#[wasm_bindgen]
pub struct Ager(pub(crate) stillyou::Ager);

/// A face that has been through everything that does not depend on the ages.
#[wasm_bindgen]
pub struct Sitter {
    subject: Subject,
    portrait: Portrait,
    on_screen: Portrait,
}

#[wasm_bindgen]
impl Sitter {
    /// The portrait as it is, at screen size.
    pub fn original(&self) -> Result<ImageData> {
        image_data(self.on_screen.pixels())
    }
}

#[wasm_bindgen]
impl Ager {
    #[wasm_bindgen(constructor)]
    pub fn new(matcher: &[u8], fam: &[u8], generator: &[u8], backend: &Backend) -> Result<Ager> {
        let (matcher, generator) = (Matcher::load(matcher, &backend.0)?, Generator::load(generator, &backend.0)?);
        Ok(Self(stillyou::Ager::new(matcher, Fam::load(fam)?, generator)?))
    }

    #[wasm_bindgen(js_name = sourceAges, unchecked_return_type = "{ min: number, max: number }")]
    pub fn source_ages(&self) -> Result<JsValue> {
        age_range(0.0..=stillyou::years::OLDEST)
    }

    #[wasm_bindgen(js_name = targetAges, unchecked_return_type = "{ min: number, max: number }")]
    pub fn target_ages(&self) -> Result<JsValue> {
        age_range(self.0.target_ages())
    }

    pub async fn study(&self, open: &OpenPhoto, face: usize, screen_side: u32) -> Result<Sitter> {
        let face = open.faces.get(face).ok_or(Error::NoFace)?;
        let portrait = Portrait::cut(&open.photo, face, self.0.framing(Framing::Head));
        let subject = self.0.subject(&open.photo, face).await?;
        Ok(Sitter { subject, on_screen: portrait.within(screen_side), portrait })
    }

    /// The estimate at screen size.
    pub async fn preview(&self, sitter: &Sitter, aging: JsValue) -> Result<ImageData> {
        image_data(&self.0.edit(&sitter.subject, from_value(aging)?).await?.apply(&sitter.on_screen))
    }

    /// The PNG file to save.
    pub async fn comparison(&self, sitter: &Sitter, aging: JsValue) -> Result<Vec<u8>> {
        let aging: Aging = from_value(aging)?;
        let estimate = self.0.edit(&sitter.subject, aging).await?.apply(&sitter.portrait);
        let comparison = Comparison { original: Some(sitter.portrait.pixels()), estimate: &estimate, aging };
        Ok(comparison.to_png(&mut CanvasTypesetter::new()?)?)
    }

    /// Every network's output for these inputs, to compare with the reference's.
    pub async fn trace(&self, crop: Vec<f32>, canvas: Vec<f32>, aging: JsValue) -> Result<JsValue> {
        Ok(to_value(&self.0.trace(&crop, &canvas, from_value(aging)?).await?)?)
    }
}

fn age_range(ages: RangeInclusive<f32>) -> Result<JsValue> {
    #[derive(Serialize)]
    struct AgeRange {
        min: f32,
        max: f32,
    }
    Ok(to_value(&AgeRange { min: *ages.start(), max: *ages.end() })?)
}
