//! One photo of one case, or a case with no photo yet, from a row or a form.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Consent, Details, Field, number, photo_path, relative, status};
use crate::text::{
    DateOrder, Message, Period, PhotoAge, Timeline, cleaned, date, is_blank, is_formula_error, plain_digits, sex,
};

const LONGEST_TEXT: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub details: Details,
    /// Relative to the sheet. It is empty if there is no photo, and the age then means nothing.
    pub photo: String,
    pub age: f32,
    pub taken: Option<Period>,
    /// Which face, from 1, if the photo has several.
    pub face: Option<usize>,
    /// If the photo is a relative's. The age is then theirs, and the details hold only the number and the notes.
    pub relation: Option<String>,
    /// If the row says.
    pub found: Option<bool>,
    /// About the cells that were not understood, and so are kept as text.
    pub doubts: Vec<Message>,
}

/// A row, or a form, as it was written.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Fields {
    pub case: String,
    pub photo: String,
    pub age: String,
    pub born: String,
    pub taken: String,
    pub name: String,
    pub sex: String,
    pub notes: String,
    pub face: String,
    pub relation: String,
    pub missing_since: String,
    pub missing_from: String,
    pub marks: String,
    pub height: String,
    pub hair: String,
    pub eyes: String,
    pub call: String,
    pub status: String,
    pub consent: String,
    pub estimated: String,
    /// The other columns, by their headings.
    pub columns: BTreeMap<String, String>,
}

pub(super) fn text(cell: &str) -> Result<String, Message> {
    match cell.chars().count() <= LONGEST_TEXT {
        true => Ok(cleaned(cell)),
        false => Err(Message::new("row-too-long").with("limit", LONGEST_TEXT)),
    }
}

pub(super) fn face_number(cell: &str) -> Result<Option<usize>, Message> {
    let face = plain_digits(cell).replace(',', ".").parse::<f32>().ok();
    match face.filter(|number| *number >= 1.0 && number.fract() == 0.0) {
        None if !is_blank(cell) => Err(Message::new("row-face").quoting("value", cell)),
        face => Ok(face.map(|number| number as usize)),
    }
}

/// A poster must not say "Marks: N/A".
pub(super) fn poster_text(cell: &str) -> Result<String, Message> {
    if is_blank(cell) || is_formula_error(cell) { Ok(String::new()) } else { text(cell) }
}

impl Entry {
    pub fn has_photo(&self) -> bool {
        !self.photo.is_empty()
    }

    /// Keeps a cell that fits no fact among the case's other columns.
    fn keep(&mut self, field: Field, cell: &str) {
        if !cleaned(cell).is_empty() {
            self.details.columns.insert(field.name().to_owned(), cleaned(cell));
        }
    }

    pub fn photo_age(&self) -> PhotoAge {
        PhotoAge { age: self.age, taken: self.taken }
    }
}

impl Fields {
    pub fn entry(&self, today: Date, order: Option<DateOrder>) -> Result<Entry, Message> {
        let case = number::checked(text(&self.case)?)?;
        let is_relatives = relative::names_a_relative(&self.relation)?;
        let photo =
            if is_blank(&self.photo) && !is_relatives { String::new() } else { photo_path(&text(&self.photo)?)? };
        let face = face_number(&self.face)?;
        let columns = self.columns.iter().map(|(heading, cell)| (cleaned(heading), cleaned(cell)));
        let columns = columns.filter(|(_, cell)| !cell.is_empty()).collect();
        let details = Details { case, notes: text(&self.notes)?, columns, ..Default::default() };
        let mut entry =
            Entry { details, photo, age: 0.0, taken: None, face, relation: None, found: None, doubts: Vec::new() };
        if is_relatives {
            // Its name, sex and dates may be the child's or the relative's, so they are not read.
            (entry.age, entry.relation) = (relative::age_of(&self.relation, &self.age)?, Some(text(&self.relation)?));
            return Ok(entry);
        }
        let (born, details) = (date(&self.born, today, order)?, &mut entry.details);
        (details.born, details.name, details.sex) = (born, text(&self.name)?, sex(&self.sex)?);
        (details.missing_from, details.marks) = (poster_text(&self.missing_from)?, poster_text(&self.marks)?);
        (details.hair, details.eyes) = (poster_text(&self.hair)?, poster_text(&self.eyes)?);
        (details.height, details.call) = (poster_text(&self.height)?, poster_text(&self.call)?);
        if entry.has_photo() {
            PhotoAge { age: entry.age, taken: entry.taken } =
                PhotoAge::read(&self.age, born, date(&self.taken, today, order)?)?;
        } else {
            entry.keep(Field::Age, &self.age);
            entry.keep(Field::Taken, &self.taken);
        }
        self.read_leniently(&mut entry, today, order)?;
        let photos = Vec::from_iter(entry.has_photo().then(|| entry.photo_age()));
        Timeline { born, photos, missing_since: entry.details.missing_since }.check(today)?;
        Ok(entry)
    }

    /// A search needs none of these, so a cell such as "last summer" keeps no child out of the gallery.
    fn read_leniently(&self, entry: &mut Entry, today: Date, order: Option<DateOrder>) -> Result<(), Message> {
        let case = entry.details.case.clone();
        let doubt = |key, cell: &str| Message::new(key).quoting("case", &case).quoting("value", cell);
        let dates = [(Field::MissingSince, &self.missing_since), (Field::Estimated, &self.estimated)];
        [entry.details.missing_since, entry.details.estimated] = dates.map(|(field, cell)| {
            date(cell, today, order).unwrap_or_else(|_| {
                entry.keep(field, cell);
                entry.doubts.push(doubt("gallery-unclear-date", cell));
                None
            })
        });
        match status::is_found(&text(&self.status)?) {
            Ok(found) => entry.found = found,
            Err(word) => {
                word.clone_into(&mut entry.details.unclear_status);
                entry.doubts.push(doubt("gallery-unclear-status", word));
            }
        }
        entry.details.consent = Consent::read(&self.consent);
        if entry.details.consent == Some(Consent::Unclear) {
            entry.doubts.push(doubt("gallery-unclear-consent", &self.consent));
            if self.consent != Consent::Unclear.to_string() {
                entry.keep(Field::Consent, &self.consent);
            }
        }
        Ok(())
    }
}
