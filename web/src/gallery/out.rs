//! What leaves a gallery: posters, an export, and a partner's copy.

use std::io::{Cursor, Write};

use serde::Deserialize;
use stillyou::Error;
use stillyou::cases::{exported, file_stem};
use stillyou::print::{Notice, Paper, Poster, Shape};
use stillyou::text::age;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Gallery;
use crate::engine::Engine;
use crate::locale::today;
use crate::saving::Artwork;
use crate::thrown::Result;
use crate::typesetter::CanvasTypesetter;

/// A ZIP file, since a page can't download a folder.
#[wasm_bindgen]
pub struct Archive(ZipWriter<Cursor<Vec<u8>>>);

fn storage(cause: impl ToString) -> Error {
    Error::Storage(cause.to_string())
}

impl Default for Archive {
    fn default() -> Self {
        Self::new()
    }
}

#[wasm_bindgen]
impl Archive {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Archive {
        Self(ZipWriter::new(Cursor::default()))
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.finish().map_err(storage)?.into_inner())
    }

    fn add(&mut self, path: &str, file: &[u8]) -> Result<()> {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        self.0.start_file(path, stored).map_err(storage)?;
        Ok(self.0.write_all(file).map_err(storage)?)
    }
}

#[derive(Deserialize, Tsify)]
pub struct CasePosterOrder {
    paper: Paper,
    shape: Shape,
    language: String,
    /// For what the cases don't say.
    notice: Notice,
    /// For the cases whose age today is not known. It may be empty.
    age: String,
}

#[wasm_bindgen]
impl Gallery {
    /// Puts a case's poster into the archive, to print and to send. Returns whether it shows an estimate.
    pub async fn poster(
        &self,
        id: &str,
        order: Ts<CasePosterOrder>,
        artwork: Artwork,
        into: &mut Archive,
        engine: &Engine,
    ) -> Result<bool> {
        let (order, case) = (order.to_rust()?, self.cases.case(id)?);
        case.details.picture_bar(case.found, case.photos.len()).map_or(Ok(()), Err)?;
        let notice = Notice { age_now: case.age_on(today()), ..order.notice.for_case(&case.details, case.found)? };
        let fallback = (!order.age.trim().is_empty()).then(|| age(&order.age)).transpose()?;
        let age = notice.check().and_then(|()| notice.age_today(&case.timeline(), fallback, today()));
        let estimate = engine.0.estimate_case(case, age.map_err(Error::from)?).await?;
        let poster =
            Poster::of(&estimate, &notice, order.language.parse().unwrap_or_default(), today())?.with(&artwork.0);
        let (typesetter, stem) = (&mut CanvasTypesetter::new()?, file_stem(&case.details.case));
        let (pdf, jpeg) = (poster.to_pdf(order.paper, typesetter)?, poster.to_jpeg(order.shape, typesetter)?);
        into.add(&format!("{stem}.pdf"), &pdf)?;
        into.add(&(stem + &order.shape.ending()), &jpeg)?;
        Ok(poster.shows_the_estimate())
    }

    #[wasm_bindgen(js_name = noteEstimates)]
    pub fn note_estimates(&mut self, ids: Vec<String>) -> Result<()> {
        // The index does not depend on this.
        Ok(ids.iter().try_for_each(|id| self.cases.note_estimate(id, today()))?)
    }

    /// A ZIP file of these cases.
    #[wasm_bindgen(js_name = exportCases)]
    pub fn export_cases(&self, ids: Vec<String>) -> Result<Vec<u8>> {
        let mut archive = Archive::new();
        exported(&self.cases.chosen(&ids)?).try_for_each(|(path, file)| archive.add(&path, &file))?;
        archive.finish()
    }

    #[wasm_bindgen(js_name = partnersFile)]
    pub fn partners_file(&self, ids: Vec<String>, with_notes: bool, passphrase: &str) -> Result<Vec<u8>> {
        Ok(self.cases.partners_file(&ids, with_notes, passphrase)?)
    }
}
