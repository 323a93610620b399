//! The crate's engine: open a photo, choose a face, estimate at an age.

use std::collections::BTreeMap;
use std::sync::Mutex;

use js_sys::{Map, Uint8Array};
use serde::Deserialize;
use stillyou::{Error, Framing, Look, Model, ModelFile, Task};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::backend::Backend;
use crate::locale::{Words, words};
use crate::picture::{Picture, image_data};
use crate::thrown::Result;

#[wasm_bindgen]
pub struct Engine(pub(crate) stillyou::Engine);

#[wasm_bindgen]
impl Engine {
    /// `models` are by their names in `models.json`. An engine for cases need not draw, so it takes any matcher.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] models: &Map,
        backend: &Backend,
        for_cases: Option<bool>,
    ) -> Result<Engine> {
        let mut files = BTreeMap::new();
        models.for_each(&mut |bytes, name| {
            files.insert(name.as_string().unwrap_or_default(), bytes.unchecked_into::<Uint8Array>().to_vec());
        });
        // Handed over rather than copied, since WebAssembly's memory never shrinks.
        let files = Mutex::new(files);
        let file = |model: Model| {
            let (mut files, own) = (files.lock().expect("a panic aborts"), format!("own_{model}"));
            let hosts = files.remove(&own).map(|bytes| ModelFile { name: Some(own), ..bytes.into() });
            hosts
                .or_else(|| files.remove(&model.to_string()).map(ModelFile::from))
                .ok_or(Error::MissingModel(model.to_string()))
        };
        let task = if for_cases == Some(true) { Task::Review } else { Task::Estimate };
        Ok(Self(stillyou::Engine::new(file, task, &backend.0)?))
    }

    /// Refuses a photo without a face.
    #[wasm_bindgen(js_name = findFaces)]
    pub async fn find_faces(&self, picture: Picture) -> Result<OpenPhoto> {
        let open = self.0.find_faces(picture.0).await?;
        if open.faces().is_empty() { Err(Error::NoFace.into()) } else { Ok(OpenPhoto(open)) }
    }

    /// `face` counts from 1.
    pub async fn choose(&self, open: &OpenPhoto, face: usize) -> Result<Sitter> {
        Ok(Sitter(self.0.choose(&open.0, Some(face)).await?))
    }

    pub async fn estimate(&self, sitter: &Sitter, look: Ts<Look>) -> Result<Estimate> {
        Ok(Estimate(self.0.estimate(&sitter.0, look.to_rust()?).await?))
    }
}

/// Both eyes and then the mouth, as fractions of the photo's width and height.
#[derive(Deserialize, Tsify)]
pub struct Marks(#[tsify(type = "[x: number, y: number][]")] [[f32; 2]; 3]);

#[wasm_bindgen]
pub struct OpenPhoto(pub(crate) stillyou::OpenPhoto);

#[wasm_bindgen]
impl OpenPhoto {
    pub fn marked(picture: Picture, marks: Ts<Marks>) -> Result<OpenPhoto> {
        let (width, height) = picture.0.pixels().dimensions();
        let points = marks.to_rust()?.0.map(|[x, y]| [x * width as f32 - 0.5, y * height as f32 - 0.5]);
        Ok(Self(stillyou::OpenPhoto::marked(picture.0, points)?))
    }

    /// One for each face, largest first.
    pub fn thumbnails(&self, side: u32) -> Result<Vec<ImageData>> {
        self.0.thumbnails(side).map(|thumbnail| image_data(&thumbnail)).collect()
    }
}

#[wasm_bindgen]
pub struct Sitter(pub(crate) stillyou::Sitter);

#[wasm_bindgen]
impl Sitter {
    pub fn original(&self, framing: Ts<Framing>, within: u32) -> Result<ImageData> {
        image_data(&self.0.original(framing.to_rust()?, Some(within)))
    }

    /// What a better photo would have.
    pub fn advice(&self) -> Result<Vec<Ts<Words>>> {
        self.0.advice().iter().map(|tip| Ok(words(tip).into_ts()?)).collect()
    }
}

#[wasm_bindgen]
pub struct Estimate(pub(crate) stillyou::Estimate);

#[wasm_bindgen]
impl Estimate {
    pub fn picture(&self) -> Result<ImageData> {
        image_data(&self.0.picture)
    }
}
