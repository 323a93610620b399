//! Errors, as JavaScript catches them.

use js_sys::Reflect;
use stillyou::{Error, Message};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::locale::words;

pub(crate) type Result<T> = std::result::Result<T, Thrown>;

/// One of the crate's errors has its `code`, and its `words` in every language. Any other counts as a crash.
pub struct Thrown(JsValue);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        let said = words(&error.message()).into_ts().expect("words are plain data");
        for (name, value) in [("code", JsValue::from(error.code())), ("words", said.js_value())] {
            Reflect::set(&thrown, &name.into(), &value).expect("an error is an object");
        }
        Self(thrown.into())
    }
}

impl From<Message> for Thrown {
    fn from(refusal: Message) -> Self {
        Error::from(refusal).into()
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Self(JsError::from(error).into())
    }
}

impl From<JsValue> for Thrown {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
