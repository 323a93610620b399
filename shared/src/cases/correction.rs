//! Changes what a case says.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;

use super::entry::{poster_text, text};
use super::number::{self, key};
use super::{Case, Consent, Gallery, relative};
use crate::text::{Message, PhotoAge, Result, age, date, sex};

/// `None` keeps a value, and an empty text clears it.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Correction {
    pub case: Option<String>,
    pub name: Option<String>,
    pub sex: Option<String>,
    pub notes: Option<String>,
    pub born: Option<String>,
    pub found: Option<bool>,
    pub consent: Option<String>,
    pub missing_since: Option<String>,
    pub missing_from: Option<String>,
    pub marks: Option<String>,
    pub height: Option<String>,
    pub hair: Option<String>,
    pub eyes: Option<String>,
    pub call: Option<String>,
    pub estimated: Option<String>,
    /// Kept columns, by their headings.
    pub columns: BTreeMap<String, String>,
    pub photos: Vec<PhotoCorrection>,
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct PhotoCorrection {
    /// From 1, in the case as it was, with relatives' photos after the child's. It is needed if the case has several.
    pub photo: Option<usize>,
    pub age: Option<String>,
    pub taken: Option<String>,
    pub drop: bool,
}

impl Case {
    fn correct(&mut self, correction: Correction, today: Date) -> Result<()> {
        let (details, was_born) = (self.details.clone(), self.details.born);
        let renumbered = correction.case.filter(|number| *number != details.case);
        self.details.case = renumbered.map_or(Ok(details.case), |written| number::checked(text(&written)?))?;
        self.details.name = correction.name.map_or(Ok(details.name), |written| text(&written))?;
        self.details.notes = correction.notes.map_or(Ok(details.notes), |written| text(&written))?;
        self.details.sex = correction.sex.map_or(Ok(details.sex), |written| sex(&written))?;
        self.details.born = correction.born.map_or(Ok(was_born), |written| date(&written, today, None))?;
        self.details.consent = correction.consent.map_or(Ok(details.consent), |written| Consent::typed(&written))?;
        let dated = |written: Option<String>, kept| written.map_or(Ok(kept), |written| date(&written, today, None));
        self.details.missing_since = dated(correction.missing_since, details.missing_since)?;
        self.details.estimated = dated(correction.estimated, details.estimated)?;
        let printed = |written: Option<String>, kept| written.map_or(Ok(kept), |written| poster_text(&written));
        self.details.missing_from = printed(correction.missing_from, details.missing_from)?;
        self.details.marks = printed(correction.marks, details.marks)?;
        self.details.height = printed(correction.height, details.height)?;
        self.details.hair = printed(correction.hair, details.hair)?;
        self.details.eyes = printed(correction.eyes, details.eyes)?;
        self.details.call = printed(correction.call, details.call)?;
        for (heading, written) in correction.columns {
            self.details.columns.insert(text(&heading)?, text(&written)?);
        }
        self.details.columns.retain(|heading, value| !heading.is_empty() && !value.is_empty());
        if let Some(found) = correction.found {
            self.set_found(found);
        }

        let count = self.photos.len() + self.relatives.len();
        let mut changes = vec![PhotoCorrection::default(); count];
        for change in correction.photos {
            let number = change.photo.or((count == 1).then_some(1)).filter(|photo| (1..=count).contains(photo));
            let kept = &mut changes[number.ok_or(Message::new("gallery-which-photo").counting(count))? - 1];
            (kept.age, kept.taken) = (change.age.or(kept.age.take()), change.taken.or(kept.taken.take()));
            kept.drop |= change.drop;
        }
        let of_relatives = std::mem::take(&mut self.relatives).into_iter().zip(changes.split_off(self.photos.len()));
        for (mut kin, change) in of_relatives.filter(|(_, change)| !change.drop) {
            if change.taken.is_some_and(|date| !date.is_empty()) {
                return Err(Message::new("row-relative-age").into());
            }
            kin.age = change.age.map_or(Ok(kin.age), |written| relative::age_of(&kin.relation, &written))?;
            self.relatives.push(kin);
        }
        for (mut photo, change) in
            std::mem::take(&mut self.photos).into_iter().zip(changes).filter(|(_, change)| !change.drop)
        {
            let taken = change.taken.map_or(Ok(photo.taken), |written| date(&written, today, None))?;
            let is_redated = (self.details.born, taken) != (was_born, photo.taken);
            photo.age = match change.age {
                Some(written) => age(&written)?,
                None if is_redated => PhotoAge { age: photo.age, taken }.dated_from(self.details.born)?.age,
                None => photo.age,
            };
            photo.taken = taken;
            self.photos.push(photo);
        }
        if self.photos.is_empty() && count > 0 { Err(Message::new("gallery-last-photo").into()) } else { Ok(()) }
    }
}

impl Gallery {
    /// All of it, or none.
    pub fn correct(&mut self, number: &str, correction: Correction, today: Date) -> Result<()> {
        let before = self.case(number)?;
        let mut case = before.clone();
        case.edit(|case| case.correct(correction, today))?;
        case.timeline().check_since(&before.timeline(), today)?;
        if key(&case.details.case) != key(number) && self.case(&case.details.case).is_ok() {
            return Err(Message::new("gallery-case-exists").quoting("case", &case.details.case).into());
        }
        self.cases.remove(&key(number));
        self.room = Default::default();
        self.file(case, usize::MAX);
        Ok(())
    }
}
