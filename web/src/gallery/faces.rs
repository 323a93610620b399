//! Reads a found person's photos. The page holds the result, so that it outlasts the worker.

use std::mem;

use serde::{Deserialize, Serialize};
use stillyou::cases::{ChosenPhoto, FaceRecord, ListedPerson, PeopleList, digest, find_chosen_photos};
use stillyou::text::sex;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::locale::{Words, today, words};
use crate::thrown::Result;

#[wasm_bindgen]
#[derive(Default)]
pub struct Faces {
    current: Vec<FaceRecord>,
    /// Of the person before, who is often searched again with another age.
    earlier: Vec<FaceRecord>,
}

#[derive(Deserialize, Tsify)]
pub struct Guesses {
    name: String,
    ages: Option<[f32; 2]>,
    sex: Option<String>,
}

#[wasm_bindgen]
impl Faces {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Faces {
        Self::default()
    }

    pub fn begin(&mut self) {
        self.earlier = mem::take(&mut self.current);
    }

    pub async fn add(&mut self, file: Vec<u8>, face: Option<usize>, engine: &Engine) -> Result<()> {
        let wanted = digest(&file, face);
        self.current.push(match self.earlier.iter().find(|record| record.digest == wanted) {
            Some(known) => known.clone(),
            None => engine.0.record(&file, face).await?,
        });
        Ok(())
    }

    pub fn person(&self, guesses: Ts<Guesses>, engine: &Engine) -> Result<Vec<u8>> {
        let Guesses { name, ages, sex: written } = guesses.to_rust()?;
        let sex = sex(&written.unwrap_or_default())?;
        Ok(engine.0.person(&name, ages, sex, self.current.clone(), today())?.to_bytes())
    }
}

#[derive(Serialize, Tsify)]
pub struct Roll {
    /// A photo's path is that among the chosen files. One that is not there, or not surely, is left out.
    people: Vec<ListedPerson>,
    assumed: Vec<Words>,
    refused: Vec<(usize, Words)>,
    /// Each photo that was left out, after its person's name.
    unfound: Vec<(String, String)>,
}

/// `chosen` are the paths of the files that the user chose, and `own_path` is the sheet's among them. With no sheet,
/// they are a folder's files.
#[wasm_bindgen(js_name = listPeople)]
pub fn list_people(sheet: Option<Vec<u8>>, own_path: &str, chosen: Vec<String>) -> Result<Ts<Roll>> {
    let PeopleList { mut people, refused, assumed } =
        sheet.map_or_else(|| PeopleList::of_folder(chosen.clone()), |file| PeopleList::of_sheet(&file))?;
    let wanted: Vec<_> = people.iter().flat_map(|person| &person.photos).map(|photo| photo.path.as_str()).collect();
    let mut files =
        find_chosen_photos(&wanted, &Vec::from_iter(chosen.iter().map(String::as_str)), own_path).into_iter();
    let mut unfound = Vec::new();
    for ListedPerson { name, photos, .. } in &mut people {
        photos.retain_mut(|photo| {
            let Some(ChosenPhoto::Found(place)) = files.next() else {
                unfound.push((name.clone(), photo.path.clone()));
                return false;
            };
            photo.path.clone_from(&chosen[place]);
            true
        });
    }
    people.retain(|person| !person.photos.is_empty());
    let refused = refused.iter().map(|(line, cause)| (*line, words(cause))).collect();
    Ok(Roll { people, assumed: assumed.iter().map(words).collect(), refused, unfound }.into_ts()?)
}
