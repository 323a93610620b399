//! The user's language and date.

use std::cell::Cell;

use serde::Deserialize;
use stillyou::text::Date;
use stillyou::{Language, Message};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::thrown::Result;

#[derive(Deserialize, Tsify)]
pub struct Locale {
    language: String,
    /// In ISO form.
    #[tsify(type = "string")]
    today: Date,
}

thread_local! {
    static LOCALE: Cell<(Language, Date)> = Cell::new((Language::default(), Date::ZERO));
}

/// It comes before any call that gives words or reckons an age.
#[wasm_bindgen]
pub fn localise(locale: Ts<Locale>) -> Result<()> {
    let Locale { language, today } = locale.to_rust()?;
    LOCALE.set((language.parse().unwrap_or_default(), today));
    Ok(())
}

pub(crate) fn language() -> Language {
    LOCALE.get().0
}

pub(crate) fn today() -> Date {
    LOCALE.get().1
}

pub(crate) fn words(message: &Message) -> String {
    message.words(language())
}
