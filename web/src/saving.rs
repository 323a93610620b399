//! An estimate as a file to save.

use serde::{Deserialize, Serialize};
use stillyou::print::{self, Comparison, Fault, Notice, Paper, Poster, Shape};
use stillyou::text::{Timeline, WrittenAges, age};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, Estimate};
use crate::locale::{Words, language, today, words};
use crate::picture::Picture;
use crate::thrown::Result;
use crate::typesetter::CanvasTypesetter;

#[derive(Deserialize, Tsify)]
#[serde(untagged)]
enum Format {
    Pdf(Paper),
    Jpeg(Shape),
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PosterOrder {
    notice: Notice,
    /// Of each photo. They are never printed, but they give the age today, and the notice must agree with them.
    ages: Vec<WrittenAges>,
    /// As typed.
    age_now: String,
    format: Format,
    /// It may differ from the user's own.
    language: String,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum PosterReading {
    /// The age to draw.
    Sound {
        target: f32,
    },
    Faulty {
        field: &'static str,
        refusal: Words,
    },
}

impl PosterOrder {
    fn notice(&self) -> std::result::Result<Notice, Fault> {
        let of_age = |cause| Fault { field: "age_now", cause };
        let life = Timeline::written(&self.ages, today(), None).map_err(of_age)?;
        let typed = (!self.age_now.trim().is_empty()).then(|| age(&self.age_now)).transpose().map_err(of_age)?;
        let age_now = Some(self.notice.age_today(&life, typed, today())?);
        self.notice.check().map(|()| Notice { age_now, ..self.notice.clone() })
    }
}

#[wasm_bindgen]
pub struct Artwork(pub(crate) print::Artwork);

#[wasm_bindgen]
impl Artwork {
    #[wasm_bindgen(constructor)]
    pub fn new(logo: Option<Picture>, impression: Option<Picture>) -> Artwork {
        let [logo, impression] = [&logo, &impression].map(|given| given.as_ref().map(|picture| &picture.0));
        Self(print::Artwork::new(logo, impression))
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = readPoster)]
    pub fn read_poster(&self, order: Ts<PosterOrder>) -> Result<Ts<PosterReading>> {
        let reading = match order.to_rust()?.notice() {
            Ok(notice) => PosterReading::Sound { target: self.0.target_for(notice.age_now.unwrap_or_default())? },
            Err(Fault { field, cause }) => PosterReading::Faulty { field, refusal: words(&cause) },
        };
        Ok(reading.into_ts()?)
    }
}

#[wasm_bindgen]
impl Estimate {
    /// Has the saved files say that they show no real child.
    #[wasm_bindgen(js_name = markComposite)]
    pub fn mark_composite(&mut self) {
        self.0.composite = true;
    }

    /// The age in the photo, as its caption gives it.
    #[wasm_bindgen(js_name = captionedAge)]
    pub fn captioned_age(&self) -> f32 {
        print::spoken_age(self.0.aging.from)
    }

    /// A PNG file.
    pub fn comparison(&self) -> Result<Vec<u8>> {
        Ok(Comparison::of(&self.0, language()).enlarged().to_png(&mut CanvasTypesetter::new()?)?)
    }

    pub fn poster(&self, order: Ts<PosterOrder>, artwork: Artwork) -> Result<Vec<u8>> {
        let order = order.to_rust()?;
        let notice = order.notice().map_err(stillyou::Error::from)?;
        let poster = Poster::of(&self.0, &notice, order.language.parse().unwrap_or_default(), today())?;
        let (poster, typesetter) = (poster.with(&artwork.0), &mut CanvasTypesetter::new()?);
        Ok(match order.format {
            Format::Pdf(paper) => poster.to_pdf(paper, typesetter)?,
            Format::Jpeg(shape) => poster.to_jpeg(shape, typesetter)?,
        })
    }
}
