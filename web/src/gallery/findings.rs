//! One search: what was asked, the ranking, and the aged pictures made for it so far.

use std::collections::btree_map::{BTreeMap, Entry};
use std::mem;

use serde::Serialize;
use serde_wasm_bindgen::to_value;
use stillyou::Sex;
use stillyou::gallery::{Aged, Digest, FaceRecord, Query, Results, Search, digest};
use wasm_bindgen::prelude::*;

use super::Gallery;
use super::locale::{Result, language, today, words};
use super::views::Jpeg;
use crate::ager::Ager;
use crate::finder::FaceFinder;

#[wasm_bindgen]
pub struct Findings {
    query: Query,
    /// The faces of the search before, which is often asked again.
    earlier: Vec<FaceRecord>,
    results: Option<Results>,
    /// By the old photo, the bits of both ages and the sex, so that ruling a case out draws nothing again.
    pictures: BTreeMap<(Digest, [u32; 2], Option<Sex>), Aged>,
}

#[derive(Serialize)]
struct Ranking<'a> {
    verdict: String,
    searched: usize,
    closed: usize,
    ages: [f32; 2],
    jpeg: Jpeg<'a>,
    person: Vec<Digest>,
    candidates: Vec<CandidateView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CandidateView<'a> {
    case: &'a str,
    name: &'a str,
    lead: bool,
    ruled_out: bool,
    strength: String,
    marks: Vec<String>,
    photo_age: f32,
    jpeg: Jpeg<'a>,
}

#[derive(Serialize)]
struct AgedView<'a> {
    age: f32,
    jpeg: Jpeg<'a>,
}

impl Default for Findings {
    fn default() -> Self {
        Self::new()
    }
}

#[wasm_bindgen]
impl Findings {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Findings {
        let query = Query { photos: Vec::new(), ages: [0.0; 2], today: today(), top: 0 };
        Self { query, earlier: Vec::new(), results: None, pictures: BTreeMap::new() }
    }

    pub fn begin(&mut self, youngest: f32, oldest: f32, top: usize) {
        let query = Query { photos: Vec::new(), ages: [youngest, oldest], today: today(), top };
        self.earlier = mem::replace(&mut self.query, query).photos;
        self.results = None;
    }

    #[wasm_bindgen(js_name = addPhoto)]
    pub async fn add_photo(
        &mut self,
        file: Vec<u8>,
        face: Option<usize>,
        finder: &FaceFinder,
        ager: &Ager,
    ) -> Result<()> {
        let wanted = digest(&file, face);
        self.query.photos.push(match self.earlier.iter().find(|record| record.digest == wanted) {
            Some(known) => known.clone(),
            None => FaceRecord::of(&file, face, &finder.0, &ager.0.matcher).await?,
        });
        Ok(())
    }

    pub fn rank(&mut self, gallery: &mut Gallery, ager: &Ager) -> Result<JsValue> {
        let (cases, fam, query) = (&gallery.cases, &ager.0.fam, &self.query);
        let index = match gallery.index.take().filter(|index| index.serves(fam, query)) {
            Some(kept) => kept,
            None => Search::new(cases, fam, query)?,
        };
        let results = self.results.insert(gallery.index.insert(index).rank(cases, fam, query)?);
        let candidates = results.candidates.iter().map(|candidate| {
            Ok(CandidateView {
                case: &candidate.case,
                name: &candidate.name,
                lead: candidate.lead,
                ruled_out: candidate.ruled_out,
                strength: words(&candidate.strength()),
                marks: candidate.marks().iter().map(words).collect(),
                photo_age: candidate.photo_age,
                jpeg: Jpeg(&cases.case(&candidate.case)?.photos[candidate.photo].face.jpeg),
            })
        });
        Ok(to_value(&Ranking {
            verdict: words(&results.verdict()),
            searched: results.searched,
            closed: results.closed,
            ages: query.ages,
            jpeg: Jpeg(&query.photos[0].jpeg),
            person: query.photos.iter().map(|photo| photo.digest).collect(),
            candidates: candidates.collect::<Result<_>>()?,
        })?)
    }

    pub async fn aged(&mut self, place: usize, gallery: &Gallery, ager: &Ager) -> Result<JsValue> {
        let aged = self.picture(place, gallery, ager).await?;
        Ok(to_value(&AgedView { age: aged.age, jpeg: Jpeg(&aged.jpeg) })?)
    }

    pub fn csv(&self) -> Vec<u8> {
        self.ranked().to_csv()
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self.ranked()).expect("results are plain data")
    }

    pub async fn report(&mut self, gallery: &Gallery, ager: &Ager) -> Result<String> {
        let mut pictures = Vec::new();
        for place in 0..self.ranked().candidates.len() {
            pictures.push(self.picture(place, gallery, ager).await?);
        }
        Ok(self.ranked().report(&gallery.cases, &self.query, &pictures, language()))
    }
}

impl Findings {
    fn ranked(&self) -> &Results {
        self.results.as_ref().expect("the page asks about a ranking only while it shows one")
    }

    async fn picture(&mut self, place: usize, gallery: &Gallery, ager: &Ager) -> Result<Aged> {
        let candidate = &self.ranked().candidates[place];
        let (case, photo) = (gallery.cases.case(&candidate.case)?, candidate.photo);
        let age = self.query.age();
        let key = (case.photos[photo].face.digest, [candidate.photo_age, age].map(f32::to_bits), case.details.sex);
        let aged = match self.pictures.entry(key) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(gap) => gap.insert(Aged::of(case, photo, &ager.0, age).await?),
        };
        Ok(Aged { age: aged.age, jpeg: aged.jpeg.clone() })
    }
}
