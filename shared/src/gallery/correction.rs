//! Changes what a case says.

use jiff::civil::Date;
use serde::Deserialize;

use super::{Gallery, key};
use crate::sheet::{self, age_on, case_number, date, text};
use crate::{Message, Result};

/// `None` keeps a value, and an empty text clears it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Correction {
    pub case: Option<String>,
    pub name: Option<String>,
    pub sex: Option<String>,
    pub notes: Option<String>,
    pub born: Option<String>,
    /// The photo, from 1, that `age` and `drop_photo` are about.
    pub photo: Option<usize>,
    pub age: Option<String>,
    pub drop_photo: bool,
}

impl Gallery {
    /// All of it, or none.
    pub fn correct(&mut self, number: &str, correction: Correction, today: Date) -> Result<()> {
        let mut case = self.case(number)?.clone();
        let details = &mut case.details;
        details.case = case_number(correction.case.as_ref().unwrap_or(&details.case))?;
        if key(&details.case) != key(number) && self.case(&details.case).is_ok() {
            return Err(Message::new("gallery.case-exists").with("case", &details.case).into());
        }
        details.name = text(correction.name.as_ref().unwrap_or(&details.name))?;
        details.notes = text(correction.notes.as_ref().unwrap_or(&details.notes))?;
        details.sex = correction.sex.map_or(Ok(details.sex), |sex| sheet::sex(&sex))?;
        let born = correction.born.map_or(Ok(details.born), |born| date(&born, today, None))?;
        if born != std::mem::replace(&mut details.born, born) {
            for photo in &mut case.photos {
                photo.age = born.zip(photo.taken).map_or(Ok(photo.age), |(born, taken)| age_on(born, taken))?;
            }
        }
        if correction.age.is_some() || correction.drop_photo {
            let count = case.photos.len();
            let index = correction.photo.or((count == 1).then_some(1)).filter(|photo| (1..=count).contains(photo));
            let index = index.ok_or(Message::new("gallery.which-photo").with("count", count))? - 1;
            if let Some(age) = &correction.age {
                let photo = &mut case.photos[index];
                photo.age = sheet::age(age)?;
                // A date that the new age contradicts was the mistake.
                photo.taken = photo.taken.filter(|taken| sheet::photo_age(age, born, Some(*taken)).is_ok());
            }
            if correction.drop_photo {
                case.photos.remove(index);
            }
            if case.photos.is_empty() {
                return Err(Message::new("gallery.last-photo").into());
            }
        }
        self.remove(number)?;
        self.cases.insert(key(&case.details.case), case);
        Ok(())
    }
}
