//! Changes what a case says.

use jiff::civil::Date;
use serde::Deserialize;

use super::case::key;
use super::sheet::{case_number, text};
use super::{Case, Gallery};
use crate::text::{Message, Result, age, age_on, date, photo_age, sex};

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
    pub photos: Vec<PhotoCorrection>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct PhotoCorrection {
    /// From 1, in the case as it was. It is needed if the case has several.
    pub photo: Option<usize>,
    pub age: Option<String>,
    pub drop: bool,
}

impl Case {
    fn correct_photos(&mut self, corrections: &[PhotoCorrection]) -> Result<()> {
        let count = self.photos.len();
        let mut dropped = vec![false; count];
        for correction in corrections {
            let number = correction.photo.or((count == 1).then_some(1)).filter(|photo| (1..=count).contains(photo));
            let index = number.ok_or(Message::new("gallery-which-photo").counting(count))? - 1;
            if let Some(written) = &correction.age {
                let photo = &mut self.photos[index];
                photo.age = age(written)?;
                // A date that the new age contradicts was the mistake.
                photo.taken = photo.taken.filter(|taken| photo_age(written, self.details.born, Some(*taken)).is_ok());
            }
            dropped[index] |= correction.drop;
        }
        let mut dropped = dropped.into_iter();
        self.photos.retain(|_| dropped.next() == Some(false));
        if self.photos.is_empty() { Err(Message::new("gallery-last-photo").into()) } else { Ok(()) }
    }
}

impl Gallery {
    /// All of it, or none.
    pub fn correct(&mut self, number: &str, correction: Correction, today: Date) -> Result<()> {
        let mut case = self.case(number)?.clone();
        let details = &mut case.details;
        details.case = case_number(correction.case.as_ref().unwrap_or(&details.case))?;
        if key(&details.case) != key(number) && self.case(&details.case).is_ok() {
            return Err(Message::new("gallery-case-exists").with("case", &details.case).into());
        }
        details.name = text(correction.name.as_ref().unwrap_or(&details.name))?;
        details.notes = text(correction.notes.as_ref().unwrap_or(&details.notes))?;
        details.sex = correction.sex.map_or(Ok(details.sex), |written| sex(&written))?;
        let born = correction.born.map_or(Ok(details.born), |born| date(&born, today, None))?;
        if born != std::mem::replace(&mut details.born, born) {
            for photo in &mut case.photos {
                photo.age = born.zip(photo.taken).map_or(Ok(photo.age), |(born, taken)| age_on(born, taken))?;
            }
        }
        case.correct_photos(&correction.photos)?;
        case.found = correction.found.unwrap_or(case.found);
        self.remove(number)?;
        self.cases.insert(key(&case.details.case), case);
        Ok(())
    }
}
