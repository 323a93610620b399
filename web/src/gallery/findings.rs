//! One person's search: the ranking, and the aged pictures made for it so far.

use std::collections::BTreeMap;

use serde::Serialize;
use stillyou::Sex;
use stillyou::cases::{self, Digest, Person};
use stillyou::print::{self, Aged, Inquiry};
use stillyou::search::{self, Query};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Gallery;
use super::views::Jpeg;
use crate::engine::Engine;
use crate::locale::{Words, language, today, words};
use crate::thrown::Result;

#[wasm_bindgen]
#[derive(Default)]
pub struct Findings {
    last: Option<Inquiry>,
    /// By the old photo, the bits of both ages and the sex, so that a decision draws nothing again.
    pictures: BTreeMap<(Digest, [u32; 2], Option<Sex>), Option<Aged>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ranking {
    person: String,
    kept_as: Option<String>,
    verdict: Words,
    advice: Vec<Words>,
    /// Whether the candidates get estimates.
    draws: bool,
    searched: usize,
    closed: usize,
    ages: [f32; 2],
    jpeg: Jpeg,
    candidates: Vec<Candidate>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct Candidate {
    case: String,
    name: String,
    lead: bool,
    ruled_out: bool,
    strength: Words,
    evidence: Vec<Words>,
    marks: Vec<Words>,
    decisions: Vec<Words>,
    photo_age: f32,
    jpeg: Jpeg,
}

impl Candidate {
    pub(super) fn of(candidate: &search::Candidate, cases: &cases::Gallery) -> Result<Self> {
        Ok(Self {
            case: candidate.case.clone(),
            name: candidate.name.clone(),
            lead: candidate.lead,
            ruled_out: candidate.ruled_out,
            strength: words(&candidate.strength()),
            evidence: candidate.evidence().iter().map(words).collect(),
            marks: candidate.marks().iter().map(words).collect(),
            decisions: candidate
                .decisions
                .iter()
                .map(|decision| Words::of(|language| decision.words(language)))
                .collect(),
            photo_age: candidate.photo_age,
            jpeg: Jpeg(cases.case(&candidate.case)?.photos[candidate.photo].face.jpeg.clone()),
        })
    }
}

#[derive(Serialize, Tsify)]
pub struct AgedView {
    age: f32,
    jpeg: Jpeg,
}

#[wasm_bindgen]
impl Findings {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Findings {
        Self::default()
    }

    pub fn rank(&mut self, person: &[u8], top: usize, gallery: &mut Gallery, engine: &Engine) -> Result<Ts<Ranking>> {
        self.last = None;
        let query = Query::of(&Person::from_bytes(person)?, today(), top);
        let Inquiry { query, results, .. } = self.last.insert(gallery.inquire(query, engine)?);
        let ranking = Ranking {
            person: results.person.clone(),
            kept_as: results.kept_as.clone(),
            verdict: words(&results.verdict()),
            advice: results.advice().iter().map(words).collect(),
            draws: engine.0.draws(),
            searched: results.searched,
            closed: results.closed,
            ages: query.ages,
            jpeg: Jpeg(query.photos[0].jpeg.clone()),
            candidates: results
                .candidates
                .iter()
                .map(|found| Candidate::of(found, &gallery.cases))
                .collect::<Result<_>>()?,
        };
        Ok(ranking.into_ts()?)
    }

    /// Nothing if the face can't be placed.
    pub async fn aged(&mut self, place: usize, gallery: &Gallery, engine: &Engine) -> Result<Option<Ts<AgedView>>> {
        let aged = self.picture(place, gallery, engine).await?;
        Ok(aged.map(|aged| AgedView { age: aged.age, jpeg: Jpeg(aged.jpeg) }.into_ts()).transpose()?)
    }

    pub fn csv(&self) -> Vec<u8> {
        print::results_csv([&self.last().results])
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.last().results).expect("results are plain data")
    }

    /// `name` is the gallery's.
    pub async fn report(&mut self, name: &str, gallery: &Gallery, engine: &Engine) -> Result<String> {
        let mut pictures = Vec::new();
        for place in 0..self.last().results.candidates.len() {
            pictures.push(self.picture(place, gallery, engine).await?);
        }
        let last = self.last.as_mut_slice();
        last[0].aged = pictures;
        Ok(print::report(&gallery.cases, name, last, language()))
    }
}

impl Findings {
    fn last(&self) -> &Inquiry {
        self.last.as_ref().expect("the page asks about a ranking only while it shows one")
    }

    async fn picture(&mut self, place: usize, gallery: &Gallery, engine: &Engine) -> Result<Option<Aged>> {
        let Inquiry { query, results, .. } = self.last();
        let candidate = &results.candidates[place];
        let case = gallery.cases.case(&candidate.case)?;
        let ages = [candidate.photo_age, query.age()].map(f32::to_bits);
        let key = (case.photos[candidate.photo].face.digest, ages, case.details.sex);
        if let Some(kept) = self.pictures.get(&key) {
            return Ok(kept.clone());
        }
        let aged = engine.0.aged_candidate(&gallery.cases, candidate, query).await?;
        self.pictures.insert(key, aged.clone());
        Ok(aged)
    }
}
