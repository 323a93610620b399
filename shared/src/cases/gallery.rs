//! A gallery of cases, and the changes that can be made to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::case::key;
use super::{Case, CasePhoto, Digest, Entry, FaceRecord};
use crate::face::{Matcher, MatcherId};
use crate::text::{Message, Result};

/// About 11 KB each, all in memory.
const MAX_CASES: usize = if cfg!(target_family = "wasm") { 100_000 } else { 1_000_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Gallery {
    pub(super) matcher: MatcherId,
    pub(crate) width: usize,
    /// By case number, whatever its letter case.
    pub(super) cases: BTreeMap<String, Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Added {
    Case,
    Photo,
    Nothing,
}

impl Gallery {
    pub(crate) fn of(matcher: MatcherId, width: usize) -> Self {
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
        Ok(self.cases.get(&key(case)).ok_or_else(|| Message::new("gallery-no-case").with("case", case))?)
    }

    fn case_mut(&mut self, case: &str) -> Result<&mut Case> {
        self.case(case)?;
        Ok(self.cases.get_mut(&key(case)).expect("the case is there"))
    }

    /// Spares a sheet that is added again the work of finding its faces.
    pub(crate) fn known_face(&self, case: &str, digest: &Digest) -> Option<FaceRecord> {
        self.case(case).ok()?.photos.iter().map(|photo| &photo.face).find(|face| face.digest == *digest).cloned()
    }

    pub(super) fn make_room(&self, cases: usize) -> Result<()> {
        if self.len() + cases <= MAX_CASES {
            Ok(())
        } else {
            Err(Message::new("gallery-full").with("limit", MAX_CASES).into())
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
        let known_age = case.photo_like(&face).map(|kept| kept.age);
        case.details.admit(&details, age, known_age)?;
        if known_age.is_some() {
            return Ok(Added::Nothing);
        }
        case.photos.push(CasePhoto { file, age, taken, face });
        Ok(Added::Photo)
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
    pub(crate) async fn reembed(&mut self, matcher: &Matcher) -> Result<()> {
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
