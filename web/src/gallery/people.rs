//! Many people's searches, and the people that the gallery keeps.

use js_sys::Uint8Array;
use serde::Serialize;
use stillyou::cases::Person;
use stillyou::print::{self, Inquiry};
use stillyou::search::{Query, Results, Search};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Gallery;
use super::findings::Candidate;
use super::views::Jpeg;
use crate::engine::Engine;
use crate::locale::{Words, language, today, words};
use crate::thrown::Result;

const TOP: usize = 10;

/// Several people's searches, with the strongest leads first.
#[wasm_bindgen]
pub struct Inquiries {
    people: Vec<Person>,
    /// In the same order.
    inquiries: Vec<Inquiry>,
}

#[derive(Serialize, Tsify)]
pub struct Overview {
    tally: Words,
    count: usize,
    people: Vec<Summary>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Summary {
    person: String,
    is_kept: bool,
    is_poor: bool,
    jpeg: Jpeg,
    best: Option<Candidate>,
}

#[wasm_bindgen]
impl Inquiries {
    /// With no `people`, those that the gallery keeps.
    #[wasm_bindgen(constructor)]
    pub fn new(people: Option<Vec<Uint8Array>>, gallery: &mut Gallery, engine: &Engine) -> Result<Inquiries> {
        let people = match people {
            Some(given) => {
                given.iter().map(|bytes| Person::from_bytes(&bytes.to_vec())).collect::<stillyou::Result<_>>()?
            }
            None => Vec::from_iter(gallery.cases.people().cloned()),
        };
        let inquire = |person: Person| Ok((gallery.inquire(Query::of(&person, today(), TOP), engine)?, person));
        let mut both: Vec<_> = people.into_iter().map(inquire).collect::<Result<_>>()?;
        both.sort_by(|a, b| a.0.results.order(&b.0.results));
        let (inquiries, people) = both.into_iter().unzip();
        Ok(Self { people, inquiries })
    }

    /// Of the first `count`.
    pub fn overview(&self, count: usize, gallery: &Gallery) -> Result<Ts<Overview>> {
        let summary = |Inquiry { query, results, .. }: &Inquiry| {
            Ok(Summary {
                person: results.person.clone(),
                is_kept: results.kept_as.is_some(),
                is_poor: results.photo_is_poor,
                jpeg: Jpeg(query.photos[0].jpeg.clone()),
                best: results.best().map(|best| Candidate::of(best, &gallery.cases)).transpose()?,
            })
        };
        let people = self.inquiries.iter().take(count).map(summary).collect::<Result<_>>()?;
        Ok(Overview { tally: words(&Results::tally(self.results())), count: self.people.len(), people }.into_ts()?)
    }

    pub fn person(&self, place: usize) -> Option<Vec<u8>> {
        self.people.get(place).map(Person::to_bytes)
    }

    pub fn csv(&self) -> Vec<u8> {
        print::results_csv(self.results())
    }

    /// A line for each person.
    pub fn json(&self) -> String {
        self.results().map(|results| serde_json::to_string(results).expect("results are plain data") + "\n").collect()
    }

    /// `name` is the gallery's.
    pub async fn report(&mut self, name: &str, gallery: &Gallery, engine: &Engine) -> Result<String> {
        engine.0.illustrate(&gallery.cases, &mut self.inquiries).await?;
        Ok(print::report(&gallery.cases, name, &self.inquiries, language()))
    }
}

impl Inquiries {
    fn results(&self) -> impl Iterator<Item = &Results> {
        self.inquiries.iter().map(|inquiry| &inquiry.results)
    }
}

#[wasm_bindgen]
impl Gallery {
    /// Refuses what a search would, as when the photos are of several people.
    #[wasm_bindgen(js_name = tryPerson)]
    pub fn try_person(&mut self, person: &[u8], engine: &Engine) -> Result<()> {
        self.inquire(Query::of(&Person::from_bytes(person)?, today(), 0), engine).map(drop)
    }

    // The index depends on no person.
    pub fn keep(&mut self, person: &[u8], engine: &Engine) -> Result<String> {
        Ok(self.cases.keep(Person::from_bytes(person)?, engine.0.fam()?)?)
    }

    pub fn forget(&mut self, name: &str) -> Result<()> {
        Ok(self.cases.forget(name)?)
    }

    /// What the cases that came since the last call give the people who are kept.
    #[wasm_bindgen(js_name = newLeads)]
    pub fn new_leads(&mut self, engine: &Engine) -> Result<Vec<Ts<Words>>> {
        let leads = self.checked.new_leads(&self.cases, engine.0.fam()?, today())?;
        leads.iter().map(|lead| Ok(words(lead).into_ts()?)).collect()
    }
}

impl Gallery {
    pub(super) fn inquire(&mut self, query: Query, engine: &Engine) -> Result<Inquiry> {
        let results = Search::again(&mut self.index, &self.cases, engine.0.fam()?, &query)?;
        Ok(Inquiry { query, results, aged: Vec::new() })
    }
}
