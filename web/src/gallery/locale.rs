//! The user's language and date, and errors put into that language.

use std::cell::Cell;

use js_sys::Reflect;
use stillyou::{Date, Error, Language, Message};
use wasm_bindgen::prelude::*;

use crate::convert::Thrown;

thread_local! {
    static LOCALE: Cell<(Language, Date)> = const { Cell::new((Language::En, Date::ZERO)) };
}

/// It comes before any call that gives words or reckons an age. A language that the crate lacks gets English.
#[wasm_bindgen]
pub fn localise(language: &str, today: JsValue) -> Result<()> {
    LOCALE.set((language.parse().unwrap_or(Language::En), serde_wasm_bindgen::from_value(today)?));
    Ok(())
}

pub fn language() -> Language {
    LOCALE.get().0
}

pub fn today() -> Date {
    LOCALE.get().1
}

pub fn words(message: &Message) -> String {
    message.words(language())
}

pub type Result<T> = std::result::Result<T, Worded>;

/// An error that the page shows as it is. It does not stop the worker, which a model from a newer version would.
pub struct Worded(JsValue);

impl From<Error> for Worded {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Device(_)) {
            return Self(Thrown::from(error).into());
        }
        let thrown = js_sys::Error::new(&words(&error.into()));
        Reflect::set(&thrown, &"code".into(), &"worded".into()).expect("an error is an object");
        Self(thrown.into())
    }
}

impl From<serde_wasm_bindgen::Error> for Worded {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(error.into())
    }
}

impl From<Worded> for JsValue {
    fn from(worded: Worded) -> Self {
        worded.0
    }
}
