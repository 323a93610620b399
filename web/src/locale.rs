//! The user's language and date.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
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

/// It comes before any call that makes a file or reckons an age.
#[wasm_bindgen]
pub fn localise(locale: Ts<Locale>) -> Result<()> {
    let Locale { language, today } = locale.to_rust()?;
    LOCALE.set((language.parse().unwrap_or_default(), today));
    Ok(())
}

/// Of the files that are made.
pub(crate) fn language() -> Language {
    LOCALE.get().0
}

pub(crate) fn today() -> Date {
    LOCALE.get().1
}

/// A sentence in every language, by tag, so that the page can change language without asking again.
#[derive(Serialize, Tsify)]
pub struct Words(#[tsify(type = "Map<string, string>")] BTreeMap<&'static str, String>);

impl Words {
    pub(crate) fn of(say: impl Fn(Language) -> String) -> Self {
        Self(Language::all().map(|language| (language.tag(), say(language))).collect())
    }
}

pub(crate) fn words(message: &Message) -> Words {
    Words::of(|language| message.words(language))
}
