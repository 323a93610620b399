//! A gallery of cases, open in the worker.

mod findings;
mod locale;
mod sheet;
mod views;

use serde_wasm_bindgen::{from_value, to_value};
use stillyou::Error;
use stillyou::gallery::{self, Added, Digest, FaceRecord, Search};
use stillyou::sheet::{Entry, Fields};
use wasm_bindgen::prelude::*;

use crate::ager::Ager;
use crate::finder::FaceFinder;
use locale::{Result, today, words};
use sheet::Sheet;

#[wasm_bindgen]
pub struct Gallery {
    cases: gallery::Gallery,
    /// Kept from one search to the next.
    index: Option<Search>,
}

#[wasm_bindgen]
impl Gallery {
    #[wasm_bindgen(constructor)]
    pub fn new(ager: &Ager) -> Gallery {
        Self { cases: gallery::Gallery::new(&ager.0.matcher), index: None }
    }

    #[wasm_bindgen(js_name = isEncrypted)]
    pub fn is_encrypted(first_bytes: &[u8]) -> bool {
        gallery::Gallery::is_encrypted(first_bytes)
    }

    /// A gallery made with another matcher is brought over to this one.
    pub async fn read(file: Vec<u8>, passphrase: Option<String>, ager: &Ager) -> Result<Gallery> {
        let mut cases = gallery::Gallery::read(file.as_slice(), passphrase.as_deref())?;
        if cases.matcher() != ager.0.matcher.id() {
            cases.reembed(&ager.0.matcher).await?;
        }
        Ok(Self { cases, index: None })
    }

    pub fn write(&self, passphrase: Option<String>) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.cases.write(&mut file, passphrase.as_deref())?;
        Ok(file)
    }

    #[wasm_bindgen(js_name = addRow)]
    pub async fn add_row(
        &mut self,
        sheet: &Sheet,
        row: usize,
        photo: Vec<u8>,
        finder: &FaceFinder,
        ager: &Ager,
    ) -> Result<JsValue> {
        self.add(sheet.entry(row)?, &photo, finder, ager).await
    }

    #[wasm_bindgen(js_name = addFromForm)]
    pub async fn add_from_form(
        &mut self,
        fields: JsValue,
        photo: Vec<u8>,
        finder: &FaceFinder,
        ager: &Ager,
    ) -> Result<JsValue> {
        let entry = from_value::<Fields>(fields)?.entry(today(), None).map_err(Error::Refused)?;
        self.add(entry, &photo, finder, ager).await
    }

    pub fn list(&self, filter: &str, first: usize, count: usize) -> Result<JsValue> {
        Ok(to_value(&views::Listing::of(&self.cases, filter, first, count))?)
    }

    pub fn show(&self, id: &str) -> Result<JsValue> {
        Ok(to_value(&views::CaseView::of(self.cases.case(id)?))?)
    }

    pub fn correct(&mut self, id: &str, correction: JsValue) -> Result<()> {
        Ok(self.edit().correct(id, from_value(correction)?, today())?)
    }

    #[wasm_bindgen(js_name = setFound)]
    pub fn set_found(&mut self, id: &str, found: bool) -> Result<()> {
        Ok(self.edit().set_found(id, found)?)
    }

    pub fn remove(&mut self, id: &str) -> Result<()> {
        Ok(self.edit().remove(id)?)
    }

    #[wasm_bindgen(js_name = ruleOut)]
    pub fn rule_out(&mut self, id: &str, person: JsValue, ruled_out: bool) -> Result<()> {
        // The index does not depend on this.
        Ok(self.cases.rule_out(id, &from_value::<Vec<Digest>>(person)?, ruled_out)?)
    }

    pub fn merge(&mut self, other: Gallery) -> Result<JsValue> {
        let merged = self.edit().merge(other.cases)?;
        let notes = merged.notes.iter().map(words).collect();
        Ok(to_value(&views::Merged { added: merged.added, joined: merged.joined, notes })?)
    }
}

impl Gallery {
    fn edit(&mut self) -> &mut gallery::Gallery {
        self.index = None;
        &mut self.cases
    }

    async fn add(&mut self, entry: Entry, photo: &[u8], finder: &FaceFinder, ager: &Ager) -> Result<JsValue> {
        let face = match self.cases.known_face(&entry.details.case, &gallery::digest(photo, entry.face)) {
            Some(known) => known,
            None => FaceRecord::of(photo, entry.face, &finder.0, &ager.0.matcher).await?,
        };
        let added = match self.edit().add(entry, face)? {
            Added::Case => "case",
            Added::Photo => "photo",
            Added::Nothing => "nothing",
        };
        Ok(added.into())
    }
}
