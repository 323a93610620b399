//! A face that has been through everything that does not depend on the ages.

use serde_wasm_bindgen::from_value;
use stillyou::{Ager, Face, Framing, Message, Photo, Portrait, Subject};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::convert::{Result, image_data, language};

#[wasm_bindgen]
pub struct Sitter {
    pub(crate) subject: Subject,
    head: Cut,
    face: Cut,
    advice: Vec<Message>,
}

/// One framing of the face.
pub struct Cut {
    pub full: Portrait,
    pub on_screen: Portrait,
}

impl Sitter {
    pub(crate) async fn of(photo: &Photo, face: &Face, ager: &Ager, screen_side: u32) -> Result<Self> {
        let cut = |framing| {
            let full = Portrait::cut(photo, face, ager.framing(framing));
            Cut { on_screen: full.within(screen_side), full }
        };
        let subject = ager.subject(photo, face).await?;
        Ok(Self { subject, head: cut(Framing::Head), face: cut(Framing::Face), advice: stillyou::advice(photo, face) })
    }

    pub(crate) fn cut(&self, framing: JsValue) -> Result<&Cut> {
        Ok(if from_value::<Framing>(framing)? == Framing::Head { &self.head } else { &self.face })
    }
}

#[wasm_bindgen]
impl Sitter {
    /// The portrait as it is, at screen size.
    pub fn original(&self, framing: JsValue) -> Result<ImageData> {
        image_data(self.cut(framing)?.on_screen.pixels())
    }

    /// What a better photo would have.
    pub fn advice(&self, language_tag: &str) -> Vec<String> {
        self.advice.iter().map(|message| message.words(language(language_tag))).collect()
    }
}
