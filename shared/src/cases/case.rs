//! One child's case, and the checks that keep another child out of it.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Digest, FaceRecord};
use crate::text::{DatedAge, Message, Sex, age_today, fold_case, years};

/// The order of the fields, here and in the types within, is the file's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub details: Details,
    /// A found child's case is kept, but no longer searched.
    pub found: bool,
    /// Never empty.
    pub photos: Vec<CasePhoto>,
    /// The photos of found people who are known not to be this child.
    pub(crate) ruled_out: BTreeSet<Digest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasePhoto {
    pub file: String,
    pub age: f32,
    pub taken: Option<Date>,
    pub face: FaceRecord,
}

/// What is known of a child.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Details {
    pub case: String,
    pub name: String,
    pub sex: Option<Sex>,
    pub notes: String,
    #[cfg_attr(feature = "typescript", tsify(type = "string | undefined"))]
    pub born: Option<Date>,
}

/// Equal for two spellings of one case number.
pub(super) fn key(case: &str) -> String {
    fold_case(case.trim())
}

/// Whether one photo can't have been taken at both ages.
pub(super) fn ages_differ(kept: f32, given: f32) -> bool {
    (kept - given).abs() >= 1.0
}

impl Case {
    pub fn age_on(&self, day: Date) -> Option<f32> {
        let dated = self.photos.iter().filter_map(|photo| Some(DatedAge { age: photo.age, on: photo.taken? }));
        age_today(self.details.born, dated, day)
    }

    pub(super) fn photo_like(&self, face: &FaceRecord) -> Option<&CasePhoto> {
        self.photos.iter().find(|photo| photo.face.is_same_photo(face))
    }
}

impl Details {
    /// Takes in a further row of this case, unless it contradicts the case; then nothing changes.
    /// `known_age` is the age that the case already gives the row's photo.
    pub(super) fn admit(&mut self, row: &Self, age: f32, known_age: Option<f32>) -> Result<(), Message> {
        if let Some(conflict) = self.conflict(row) {
            return Err(conflict);
        }
        if let Some(known) = known_age.filter(|known| ages_differ(*known, age)) {
            return Err(Message::new("gallery-other-age").with("case", &row.case).with("age", years(known)));
        }
        self.learn(row);
        Ok(())
    }

    /// Why `other` may be another child under the same number.
    pub(super) fn conflict(&self, other: &Self) -> Option<Message> {
        let facts = |details: &Self| {
            let name = Some(details.name.clone()).filter(|name| !name.is_empty());
            [name, details.sex.map(|sex| sex.to_string()), details.born.map(|born| born.to_string())]
        };
        let mut both = facts(self).into_iter().zip(facts(other)).filter_map(|(kept, given)| kept.zip(given));
        let (kept, given) = both.find(|(kept, given)| fold_case(kept) != fold_case(given))?;
        Some(Message::new("gallery-conflict").with("case", &self.case).with("kept", kept).with("given", given))
    }

    /// Fills in what is missing, and overwrites nothing.
    pub(super) fn learn(&mut self, other: &Self) {
        (self.sex, self.born) = (self.sex.or(other.sex), self.born.or(other.born));
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
        for line in other.notes.lines() {
            if !self.notes.lines().any(|kept| kept == line) {
                self.notes = [&self.notes, line].join("\n").trim().to_owned();
            }
        }
    }
}
