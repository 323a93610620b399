//! A gallery of missing children's cases, and the search of it.

mod correction;
mod file;
mod merge;
mod record;
mod report;
mod search;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use correction::Correction;
pub use merge::Merged;
pub use record::{Aged, Digest, FaceRecord, digest};
pub use search::{Candidate, Query, Results, Search};

use crate::sheet::{Details, Entry, age_on, fold_case};
use crate::words::years;
use crate::{Matcher, MatcherId, Message, Result};

/// About 11 KB each, all in memory.
pub const MAX_CASES: usize = if cfg!(target_family = "wasm") { 100_000 } else { 1_000_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Gallery {
    matcher: MatcherId,
    width: usize,
    /// By case number, whatever its letter case.
    cases: BTreeMap<String, Case>,
}

/// The order of the fields, here and in the types within, is the file's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub details: Details,
    /// A found child's case is kept, but no longer searched.
    pub found: bool,
    /// Never empty.
    pub photos: Vec<CasePhoto>,
    /// The photos of found people who are known not to be this child.
    ruled_out: BTreeSet<Digest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasePhoto {
    pub file: String,
    pub age: f32,
    pub taken: Option<Date>,
    pub face: FaceRecord,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Added {
    Case,
    Photo,
    Nothing,
}

fn key(case: &str) -> String {
    fold_case(case.trim())
}

impl Case {
    /// From the date of birth, or else from a dated photo.
    pub fn age_on(&self, day: Date) -> Option<f32> {
        let by_photo = || self.photos.iter().find_map(|photo| Some(photo.age + age_on(photo.taken?, day).ok()?));
        self.details.born.and_then(|born| age_on(born, day).ok()).or_else(by_photo)
    }

    fn photo_like(&self, face: &FaceRecord) -> Option<&CasePhoto> {
        self.photos.iter().find(|photo| photo.face.is_same_photo(face))
    }

    /// Why `other` may be another child under the same number.
    fn conflict(&self, other: &Details) -> Option<Message> {
        let facts = |details: &Details| {
            let name = Some(details.name.clone()).filter(|name| !name.is_empty());
            [name, details.sex.map(|sex| sex.to_string()), details.born.map(|born| born.to_string())]
        };
        let mut both = facts(&self.details).into_iter().zip(facts(other)).filter_map(|(kept, given)| kept.zip(given));
        let (kept, given) = both.find(|(kept, given)| fold_case(kept) != fold_case(given))?;
        Some(Message::new("gallery.conflict").with("case", &self.details.case).with("kept", kept).with("given", given))
    }

    /// Fills in what is missing, and overwrites nothing.
    fn learn(&mut self, other: Details) {
        let details = &mut self.details;
        (details.sex, details.born) = (details.sex.or(other.sex), details.born.or(other.born));
        if details.name.is_empty() {
            details.name = other.name;
        }
        for line in other.notes.lines() {
            if !details.notes.lines().any(|kept| kept == line) {
                details.notes = [&details.notes, line].join("\n").trim().to_owned();
            }
        }
    }
}

impl Gallery {
    pub fn new(matcher: &Matcher) -> Self {
        Self::of(matcher.id().clone(), matcher.width())
    }

    pub fn of(matcher: MatcherId, width: usize) -> Self {
        Self { matcher, width, cases: BTreeMap::new() }
    }

    pub fn matcher(&self) -> &MatcherId {
        &self.matcher
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.values()
    }

    pub fn case(&self, case: &str) -> Result<&Case> {
        Ok(self.cases.get(&key(case)).ok_or_else(|| Message::new("gallery.no-case").with("case", case))?)
    }

    fn case_mut(&mut self, case: &str) -> Result<&mut Case> {
        self.case(case)?;
        Ok(self.cases.get_mut(&key(case)).expect("the case is there"))
    }

    /// Spares a sheet that is added again the work of finding its faces.
    pub fn known_face(&self, case: &str, digest: &Digest) -> Option<FaceRecord> {
        self.case(case).ok()?.photos.iter().map(|photo| &photo.face).find(|face| face.digest == *digest).cloned()
    }

    fn make_room(&self, cases: usize) -> Result<()> {
        if self.len() + cases <= MAX_CASES {
            Ok(())
        } else {
            Err(Message::new("gallery.full").with("limit", MAX_CASES).into())
        }
    }

    /// Refuses what contradicts the case, and then changes nothing.
    pub fn add(&mut self, entry: Entry, face: FaceRecord) -> Result<Added> {
        face.matcher_fits(self.width)?;
        let Entry { details, photo: file, age, taken, .. } = entry;
        let Some(case) = self.cases.get_mut(&key(&details.case)) else {
            self.make_room(1)?;
            let photos = vec![CasePhoto { file, age, taken, face }];
            self.cases.insert(key(&details.case), Case { details, found: false, photos, ruled_out: BTreeSet::new() });
            return Ok(Added::Case);
        };
        if let Some(conflict) = case.conflict(&details) {
            return Err(conflict.into());
        }
        let added = match case.photo_like(&face) {
            Some(kept) if (kept.age - age).abs() >= 1.0 => {
                return Err(Message::new("gallery.other-age")
                    .with("case", &details.case)
                    .with("age", years(kept.age))
                    .into());
            }
            Some(_) => Added::Nothing,
            None => {
                case.photos.push(CasePhoto { file, age, taken, face });
                Added::Photo
            }
        };
        case.learn(details);
        Ok(added)
    }

    pub fn set_found(&mut self, case: &str, found: bool) -> Result<()> {
        self.case_mut(case)?.found = found;
        Ok(())
    }

    pub fn remove(&mut self, case: &str) -> Result<()> {
        self.case(case)?;
        self.cases.remove(&key(case));
        Ok(())
    }

    /// Only the photos' digests are kept, so the gallery learns nothing of the found person's face.
    pub fn rule_out(&mut self, case: &str, photos: &[Digest], ruled_out: bool) -> Result<()> {
        let marked = &mut self.case_mut(case)?.ruled_out;
        if ruled_out {
            marked.extend(photos)
        } else {
            marked.retain(|photo| !photos.contains(photo))
        }
        Ok(())
    }

    /// Moves the gallery to another matcher, by reading the kept crops again.
    pub async fn reembed(&mut self, matcher: &Matcher) -> Result<()> {
        let mut readings = Vec::new();
        for photo in self.cases().flat_map(|case| &case.photos) {
            let (portrait, face) = photo.face.open()?;
            readings.push(matcher.reading(&face.crop(&portrait)).await?);
        }
        let photos = self.cases.values_mut().flat_map(|case| &mut case.photos);
        photos.zip(readings).for_each(|(photo, reading)| photo.face.reading = reading);
        (self.matcher, self.width) = (matcher.id().clone(), matcher.width());
        Ok(())
    }
}
