//! A gallery of cases, and the changes that can be made to it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use super::large::{Room, small_only};
use super::lineage::Identity;
use super::listing::in_order;
use super::number::key;
use super::photo_index::LazyPhotoIndex;
use super::{Case, CasePhoto, Consent, Digest, Entry, FaceRecord, Kept, relative};
use crate::face::MatcherId;
use crate::text::{Message, Result};

/// About 11 KB each, all in memory. Large portraits have a limit of their own.
const MAX_CASES: usize = if cfg!(target_family = "wasm") { 100_000 } else { 1_000_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Gallery {
    pub(crate) matcher: MatcherId,
    pub(crate) width: usize,
    /// By case number, whatever its letter case.
    pub(super) cases: BTreeMap<String, Case>,
    pub(crate) people: Vec<Kept>,
    /// All that is kept of removed cases and forgotten people, so that a merge does not bring them back.
    pub(super) removed: BTreeSet<Identity>,
    pub(super) room: Room,
    photos: LazyPhotoIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Added {
    Case,
    Photo,
    Nothing,
}

#[derive(Debug)]
pub struct Addition {
    pub what: Added,
    /// What a caseworker should look at.
    pub remarks: Vec<Message>,
}

impl Gallery {
    pub(crate) fn of(matcher: MatcherId, width: usize) -> Self {
        Self {
            matcher,
            width,
            cases: BTreeMap::new(),
            people: Vec::new(),
            removed: BTreeSet::new(),
            room: Room::default(),
            photos: LazyPhotoIndex::default(),
        }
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
        Ok(self.cases.get(&key(case)).ok_or_else(|| Message::new("gallery-no-case").quoting("case", case))?)
    }

    /// The cases with these numbers, each once, or all of them if none is given.
    pub fn chosen(&self, numbers: &[String]) -> Result<Vec<&Case>> {
        if numbers.is_empty() {
            return Ok(self.listed());
        }
        let distinct: BTreeMap<_, _> = numbers.iter().map(|number| (key(number), number)).collect();
        distinct.into_values().map(|number| self.case(number)).collect::<Result<_>>().map(in_order)
    }

    pub(super) fn case_mut(&mut self, case: &str) -> Result<&mut Case> {
        self.case(case)?;
        Ok(self.cases.get_mut(&key(case)).expect("the case is there"))
    }

    /// Spares a sheet that is added again the work of finding its faces.
    pub(crate) fn known_face(&self, case: &str, digest: &Digest) -> Option<FaceRecord> {
        self.case(case).ok()?.faces().map(|(face, _)| face).find(|face| face.digest == *digest).cloned()
    }

    pub(super) fn make_room(&self, cases: usize) -> Result<()> {
        if self.len() + cases <= MAX_CASES {
            Ok(())
        } else {
            Err(Message::new("gallery-full").with("limit", MAX_CASES).into())
        }
    }

    /// Puts a case in its place. Returns a remark if a photo after the first `had` is another case's too.
    pub(super) fn file(&mut self, case: Case, had: usize) -> Option<Message> {
        let (own, index) = (key(&case.details.case), self.photos.of(&self.cases));
        let holder = |photo: &CasePhoto| {
            let mut holders = index.holders(&photo.face).filter_map(|number| self.cases.get(number));
            holders.find(|other| other.photo_like(&photo.face).is_some())
        };
        let remark = case.photos.iter().skip(had).find_map(holder).map(|other| {
            Message::new("gallery-shared-photo")
                .quoting("case", &case.details.case)
                .quoting("other", &other.details.case)
        });
        index.note(&own, &case);
        self.cases.insert(own, case);
        remark
    }

    /// Refuses what contradicts the case, and then changes nothing.
    pub fn add(&mut self, entry: Entry, face: FaceRecord, today: Date) -> Result<Addition> {
        self.add_row(entry, Some(face), today)
    }

    /// As [`Self::add`], with no face for an entry that has no photo.
    pub fn add_row(&mut self, mut entry: Entry, mut face: Option<FaceRecord>, today: Date) -> Result<Addition> {
        if entry.has_photo() != face.is_some() {
            return Err(Message::new("row-no-photo").into());
        }
        face.iter().try_for_each(|face| face.matcher_fits(self.width))?;
        let (number, is_poor) = (key(&entry.details.case), face.as_ref().is_some_and(FaceRecord::is_poor));
        let poor = Message::new("gallery-poor-face").quoting("case", &entry.details.case).quoting("file", &entry.photo);
        let (mut remarks, says_found) = (std::mem::take(&mut entry.doubts), entry.found == Some(true));
        let what = match (entry.relation.take(), face.as_mut()) {
            (Some(relation), Some(face)) => {
                let case = self.cases.get_mut(&number).filter(|case| !case.photos.is_empty());
                let case = case.ok_or_else(|| relative::no_child(&entry))?;
                // It is never printed.
                face.large = None;
                if case.add_relative(relation, entry, face.clone())? { Added::Photo } else { Added::Nothing }
            }
            _ => self.add_childs(entry, face, today, &mut remarks)?,
        };
        let case = &self.cases[&number];
        if case.found && !says_found {
            remarks.insert(0, Message::new("gallery-closed").quoting("case", &case.details.case));
        }
        remarks.extend((is_poor && what != Added::Nothing).then_some(poor));
        Ok(Addition { what, remarks })
    }

    fn add_childs(
        &mut self,
        entry: Entry,
        mut face: Option<FaceRecord>,
        today: Date,
        remarks: &mut Vec<Message>,
    ) -> Result<Added> {
        let known = self.cases.get(&key(&entry.details.case));
        let same = known.zip(face.as_ref()).and_then(|(case, face)| case.photo_like(face));
        let (known_age, is_enlarged) = (same.map(|kept| kept.age), same.is_some_and(|kept| kept.face.large.is_some()));
        remarks.extend(face.as_mut().is_some_and(|face| !is_enlarged && self.fit_large(face)).then(small_only));
        let photo = face.map(|face| CasePhoto { file: entry.photo.clone(), age: entry.age, taken: entry.taken, face });
        let Some(known) = known else {
            self.make_room(1)?;
            let (found, photos) = (entry.found == Some(true), Vec::from_iter(photo));
            remarks.extend(self.file(Case { details: entry.details, found, photos, ..Default::default() }.begun(), 0));
            return Ok(Added::Case);
        };
        if photo.as_ref().is_some_and(|photo| known.relative_like(&photo.face).is_some()) {
            return Err(Message::new("gallery-child-or-relative").quoting("case", &known.details.case).into());
        }
        let details = known.details.with_row(&entry, &known.timeline(), known_age, today)?;
        remarks.extend(details.untaken(&entry.details));
        let withholds = details.consent == Some(Consent::Withheld) && details.consent != known.details.consent;
        remarks.extend(withholds.then(|| Message::new("gallery-now-withheld").quoting("case", &details.case)));
        // A sheet closes a case but never reopens one, since it may be older than the closing.
        let closes = entry.found == Some(true) && !known.found;
        remarks.extend(closes.then(|| Message::new("gallery-now-closed").quoting("case", &details.case)));
        let mut case = self.cases.remove(&key(&details.case)).expect("the case is there");
        let had = case.photos.len();
        case.edit(|case| {
            case.details = details;
            if case.found || closes {
                case.set_found(true);
            }
            let Some(photo) = photo else { return };
            match case.photos.iter_mut().find(|kept| kept.face.is_same_photo(&photo.face)) {
                Some(kept) => kept.face.large = kept.face.large.take().or(photo.face.large),
                None => case.photos.push(photo),
            }
        });
        let what = if case.photos.len() > had { Added::Photo } else { Added::Nothing };
        remarks.extend(self.file(case, had));
        Ok(what)
    }

    pub fn set_found(&mut self, case: &str, found: bool) -> Result<()> {
        self.case_mut(case)?.edit(|case| case.set_found(found));
        Ok(())
    }

    pub fn remove(&mut self, case: &str) -> Result<()> {
        let identities = self.case(case)?.lineage.identities.clone();
        self.removed.extend(identities);
        self.room = Room::default();
        self.cases.remove(&key(case));
        Ok(())
    }

    /// Only the photos' digests are kept, so the gallery learns nothing of the found person's face.
    pub fn rule_out(&mut self, case: &str, photos: &[Digest], ruled_out: bool) -> Result<()> {
        self.case_mut(case)?.edit(|case| match ruled_out {
            true => case.ruled_out.extend(photos),
            false => case.ruled_out.retain(|photo| !photos.contains(photo)),
        });
        Ok(())
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = &FaceRecord> {
        self.cases().flat_map(Case::faces).map(|(face, _)| face).chain(self.people().flat_map(|person| &person.photos))
    }

    /// In the order of [`Self::faces`].
    pub(crate) fn faces_mut(&mut self) -> impl Iterator<Item = &mut FaceRecord> {
        let of_cases = self.cases.values_mut().flat_map(|case| {
            let relatives = case.relatives.iter_mut().map(|relative| &mut relative.face);
            case.photos.iter_mut().map(|photo| &mut photo.face).chain(relatives)
        });
        of_cases.chain(self.people.iter_mut().flat_map(|kept| &mut kept.person.photos))
    }

    /// How many photos wait for `Engine::update`.
    pub fn outdated(&self) -> usize {
        self.faces().filter(|face| face.is_outdated()).count()
    }
}
