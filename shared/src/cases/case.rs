//! One child's case, and the checks that keep another child out of it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::lineage::Lineage;
use super::{Consent, Decision, Digest, Entry, FaceRecord, Relative, names};
use crate::text::{Message, Period, PhotoAge, Sex, Timeline, years};

pub(super) const MOST_PHOTOS: usize = 500;

/// The order of the fields, here and in the types within, is the file's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub details: Details,
    /// A found child's case is kept, but no longer searched.
    pub found: bool,
    /// Of the child. There may be none yet.
    pub photos: Vec<CasePhoto>,
    pub relatives: Vec<Relative>,
    /// The photos of found people who are known not to be this child.
    pub(crate) ruled_out: BTreeSet<Digest>,
    /// In the order in which they were made.
    pub decisions: Vec<Decision>,
    pub(super) lineage: Lineage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasePhoto {
    pub file: String,
    pub age: f32,
    pub taken: Option<Period>,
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
    pub born: Option<Period>,
    /// A sheet's status that says neither open nor found. The case is searched, but gets no poster.
    pub unclear_status: String,
    pub consent: Option<Consent>,
    #[cfg_attr(feature = "typescript", tsify(type = "string | undefined"))]
    pub missing_since: Option<Period>,
    pub missing_from: String,
    pub marks: String,
    /// When last seen, with its unit.
    pub height: String,
    pub hair: String,
    pub eyes: String,
    /// Whom a poster says to call.
    pub call: String,
    /// When an estimate was last made.
    #[cfg_attr(feature = "typescript", tsify(type = "string | undefined"))]
    pub estimated: Option<Period>,
    /// What else a sheet said, by its headings.
    pub columns: BTreeMap<String, String>,
}

/// With the lines of `given` that it lacks.
fn with_lines(kept: &str, given: &str) -> String {
    if kept.is_empty() {
        return given.to_owned();
    }
    let known: BTreeSet<_> = kept.lines().collect();
    let new_lines = given.lines().filter(|line| !line.is_empty() && !known.contains(line));
    new_lines.fold(kept.to_owned(), |lines, line| lines + "\n" + line)
}

/// The same date, if `given` knows it better.
fn finer(kept: Option<Period>, given: Option<Period>) -> Option<Period> {
    given.filter(|given| kept.is_none_or(|kept| kept.holds(*given))).or(kept)
}

/// Whether one photo can't have been taken at both ages.
pub(super) fn ages_differ(kept: f32, given: f32) -> bool {
    (kept - given).abs() >= 1.0
}

impl CasePhoto {
    pub(super) fn photo_age(&self) -> PhotoAge {
        PhotoAge { age: self.age, taken: self.taken }
    }
}

impl Case {
    pub fn timeline(&self) -> Timeline {
        Timeline {
            born: self.details.born,
            photos: self.photos.iter().map(CasePhoto::photo_age).collect(),
            missing_since: self.details.missing_since,
        }
    }

    /// `open`, `found`, or a sheet's word that is neither.
    pub fn status(&self) -> &str {
        match self.details.unclear_status.as_str() {
            _ if self.found => "found",
            "" => "open",
            unclear => unclear,
        }
    }

    /// Also settles a status that was unclear.
    pub(super) fn set_found(&mut self, found: bool) {
        self.found = found;
        self.details.unclear_status.clear();
    }

    pub fn age_on(&self, day: Date) -> Option<f32> {
        self.timeline().age_on(day)
    }

    /// The child's, and then the relatives', each with the age in it.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (&FaceRecord, f32)> {
        let relatives = self.relatives.iter().map(|relative| (&relative.face, relative.age));
        self.photos.iter().map(|photo| (&photo.face, photo.age)).chain(relatives)
    }

    pub(crate) fn photo_like(&self, face: &FaceRecord) -> Option<&CasePhoto> {
        self.photos.iter().find(|photo| photo.face.is_same_photo(face))
    }
}

impl Details {
    /// What is known with a further row of this case, unless the row contradicts it. `timeline` is the case's, and
    /// `known_age` the age that the case already gives the row's photo.
    pub(super) fn with_row(
        &self,
        row: &Entry,
        timeline: &Timeline,
        known_age: Option<f32>,
        today: Date,
    ) -> Result<Self, Message> {
        if let Some(conflict) = self.conflict(&row.details) {
            return Err(conflict);
        }
        if let Some(known) = known_age.filter(|known| ages_differ(*known, row.age)) {
            return Err(Message::new("gallery-other-age").quoting("case", &self.case).with("age", years(known)));
        }
        let is_new = row.has_photo() && known_age.is_none();
        if is_new && timeline.photos.len() >= MOST_PHOTOS {
            return Err(Message::new("gallery-many-photos").quoting("case", &self.case).with("limit", MOST_PHOTOS));
        }
        let mut learnt = self.learnt(&row.details);
        if row.found.is_some() {
            learnt.unclear_status.clear();
        }
        let photos = timeline.photos.iter().copied().chain(is_new.then(|| row.photo_age())).collect();
        let with_row = Timeline { born: learnt.born, photos, missing_since: learnt.missing_since };
        with_row.check_since(timeline, today).map(|()| learnt)
    }

    /// What `row` says for a poster, and this does not take.
    pub(super) fn untaken(&self, row: &Self) -> Vec<Message> {
        let since = |details: &Self| details.missing_since.map(String::from).unwrap_or_default();
        let consent = |details: &Self| details.consent.map(|consent| consent.to_string()).unwrap_or_default();
        let is_rougher = row.missing_since.zip(self.missing_since).is_some_and(|(given, kept)| given.holds(kept));
        let pairs = [
            [since(self), if is_rougher { String::new() } else { since(row) }],
            [consent(self), consent(row)],
            [self.missing_from.clone(), row.missing_from.clone()],
            [self.marks.clone(), row.marks.clone()],
            [self.height.clone(), row.height.clone()],
            [self.hair.clone(), row.hair.clone()],
            [self.eyes.clone(), row.eyes.clone()],
            [self.call.clone(), row.call.clone()],
        ];
        let remark = |[kept, given]: [String; 2]| {
            let remark = Message::new("gallery-kept").quoting("case", &self.case);
            remark.quoting("kept", &kept).quoting("given", &given)
        };
        pairs.into_iter().filter(|[kept, given]| !given.is_empty() && kept != given).map(remark).collect()
    }

    /// Why `other` may be another child under the same number.
    pub(super) fn conflict(&self, other: &Self) -> Option<Message> {
        let names_agree = names::starts(&self.name, &other.name) || names::starts(&other.name, &self.name);
        let sexes = self.sex.zip(other.sex).filter(|(kept, given)| kept != given);
        let births = self.born.zip(other.born).filter(|(kept, given)| !kept.holds(*given) && !given.holds(*kept));
        let [kept, given] = (!names_agree)
            .then(|| [self.name.clone(), other.name.clone()])
            .or(sexes.map(|(kept, given)| [kept.to_string(), given.to_string()]))
            .or(births.map(|(kept, given)| [kept.to_string(), given.to_string()]))?;
        Some(
            Message::new("gallery-conflict")
                .quoting("case", &self.case)
                .quoting("kept", &kept)
                .quoting("given", &given),
        )
    }

    /// With what `other` knows more fully. Nothing is overwritten but consent, and that only if it is not withheld.
    pub(super) fn learnt(&self, other: &Self) -> Self {
        let is_fuller =
            self.name.is_empty() || names::starts(&self.name, &other.name) && !names::starts(&other.name, &self.name);
        let either = |kept: &String, given: &String| if kept.is_empty() { given } else { kept }.clone();
        let mut columns = self.columns.clone();
        for (heading, given) in &other.columns {
            let kept = columns.entry(heading.clone()).or_default();
            *kept = with_lines(kept, given);
        }
        Self {
            case: self.case.clone(),
            name: if is_fuller { &other.name } else { &self.name }.clone(),
            sex: self.sex.or(other.sex),
            notes: with_lines(&self.notes, &other.notes),
            born: finer(self.born, other.born),
            unclear_status: either(&self.unclear_status, &other.unclear_status),
            consent: self.consent.filter(|kept| *kept == Consent::Withheld).or(other.consent).or(self.consent),
            missing_since: finer(self.missing_since, other.missing_since),
            missing_from: either(&self.missing_from, &other.missing_from),
            marks: either(&self.marks, &other.marks),
            height: either(&self.height, &other.height),
            hair: either(&self.hair, &other.hair),
            eyes: either(&self.eyes, &other.eyes),
            call: either(&self.call, &other.call),
            estimated: self.estimated.max(other.estimated),
            columns,
        }
    }
}
