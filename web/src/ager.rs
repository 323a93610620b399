//! Ages one face.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{from_value, to_value};
use stillyou::{Aging, Comparison, Error, Fam, Framing, Generator, Matcher, Notice, Poster};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::backend::Backend;
use crate::convert::{Result, Thrown, image_data, language};
use crate::finder::OpenPhoto;
use crate::sitter::Sitter;
use crate::typesetter::CanvasTypesetter;

#[wasm_bindgen]
pub struct Ager(pub(crate) stillyou::Ager);

#[derive(Deserialize)]
struct PosterOrder {
    notice: Notice,
    /// A paper size for a PDF, or nothing for a JPEG.
    paper: Option<String>,
    language: String,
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

    #[wasm_bindgen(js_name = nearestTarget)]
    pub fn nearest_target(&self, age: f32) -> f32 {
        self.0.nearest_target(age)
    }

    #[wasm_bindgen(js_name = suitedFraming, unchecked_return_type = "'head' | 'face'")]
    pub fn suited_framing(aging: JsValue) -> Result<JsValue> {
        Ok(to_value(&Framing::suited_to(from_value(aging)?))?)
    }

    pub async fn study(&self, open: &OpenPhoto, face: usize, screen_side: u32) -> Result<Sitter> {
        Sitter::of(&open.photo, open.faces.get(face).ok_or(Error::NoFace)?, &self.0, screen_side).await
    }

    /// The apparent age, if `given` is very unlikely.
    pub fn doubt(&self, sitter: &Sitter, given: f32) -> Option<f32> {
        self.0.doubt(&sitter.subject, given)
    }

    /// The estimate at screen size.
    pub async fn preview(&self, sitter: &Sitter, aging: JsValue, framing: JsValue) -> Result<ImageData> {
        image_data(&self.0.edit(&sitter.subject, from_value(aging)?).await?.apply(&sitter.cut(framing)?.on_screen))
    }

    /// The PNG file to save.
    pub async fn comparison(&self, sitter: &Sitter, aging: JsValue, framing: JsValue, tag: &str) -> Result<Vec<u8>> {
        let (aging, portrait): (Aging, _) = (from_value(aging)?, &sitter.cut(framing)?.full);
        let estimate = &self.0.edit(&sitter.subject, aging).await?.apply(portrait);
        let comparison = Comparison { original: Some(portrait.pixels()), estimate, aging, language: language(tag) };
        Ok(comparison.to_png(&mut CanvasTypesetter::new()?)?)
    }

    /// A PDF or JPEG file. `tag` is the language of a refusal, which may differ from the poster's.
    pub async fn poster(
        &self,
        sitter: &Sitter,
        aging: JsValue,
        framing: JsValue,
        order: JsValue,
        tag: &str,
    ) -> Result<Vec<u8>> {
        let (aging, order): (Aging, PosterOrder) = (from_value(aging)?, from_value(order)?);
        let portrait = &sitter.cut(framing)?.full;
        let (original, estimate) = (portrait.pixels(), &self.0.edit(&sitter.subject, aging).await?.apply(portrait));
        let poster = Poster { original, estimate, aging, notice: &order.notice, language: language(&order.language) };
        let typesetter = &mut CanvasTypesetter::new()?;
        let file = match order.paper {
            Some(paper) => poster.to_pdf(paper.parse().map_err(|_| JsValue::from("no such paper"))?, typesetter),
            None => poster.to_jpeg(typesetter),
        };
        file.map_err(|error| Thrown::in_language(error, language(tag)))
    }

    /// What the matcher makes of a face, to compare one file of a photo with another.
    pub async fn feature(&self, open: &OpenPhoto, face: usize) -> Result<Vec<f32>> {
        Ok(self.0.matcher.feature(&open.photo, open.faces.get(face).ok_or(Error::NoFace)?).await?)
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
