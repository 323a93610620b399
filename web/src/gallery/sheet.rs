//! A sheet of cases, whose rows wait for their photos.

use serde::Serialize;
use serde_wasm_bindgen::to_value;
use stillyou::Error;
use stillyou::sheet::{CaseRow, Entry, read_cases};
use wasm_bindgen::prelude::*;

use super::locale::{Result, today, words};

#[wasm_bindgen]
pub struct Sheet(Vec<CaseRow>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowView<'a> {
    line: usize,
    case: &'a str,
    photo: &'a str,
    cause: Option<String>,
    ambiguous_date: bool,
}

#[wasm_bindgen]
impl Sheet {
    /// `order` is `dmy` or `mdy`.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], order: Option<String>) -> Result<Sheet> {
        Ok(Self(read_cases(file, today(), order.and_then(|name| name.parse().ok()))?))
    }

    pub fn rows(&self) -> Result<JsValue> {
        let views = self.0.iter().map(|row| RowView {
            line: row.line,
            case: &row.case,
            photo: row.entry.as_ref().map_or("", |entry| &entry.photo),
            cause: row.entry.as_ref().err().map(words),
            ambiguous_date: row.entry.as_ref().is_err_and(|cause| cause.key() == "date.ambiguous"),
        });
        Ok(to_value(&views.collect::<Vec<_>>())?)
    }
}

impl Sheet {
    pub fn entry(&self, row: usize) -> stillyou::Result<Entry> {
        let row = self.0.get(row).ok_or_else(|| Error::Storage("the sheet has changed since it was read".into()))?;
        row.entry.clone().map_err(Error::Refused)
    }
}
