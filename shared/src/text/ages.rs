//! Ages as people write them, and as dates give them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::cells::plain_digits;
use super::{DateOrder, Message, age_on, date, is_blank};

pub const OLDEST: f32 = 100.0;
/// How far a written age may be from what the dates give. Ages are often rounded or guessed.
const AGE_SLACK: f32 = 1.5;

/// Years, as `5`, `5.5`, `5,5`, `5 years` or `18 months`.
pub fn age(cell: &str) -> Result<f32, Message> {
    let text = plain_digits(cell).to_lowercase();
    let (number, unit) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit()).map_or(0, |last| last + 1));
    let per_year = match unit.trim().trim_end_matches('.').trim_end_matches(" old") {
        "" | "y" | "yr" | "yrs" | "year" | "years" | "años" | "ans" | "anos" => Some(1.0),
        "mo" | "mos" | "month" | "months" | "meses" | "mois" => Some(12.0),
        _ => None,
    };
    let years =
        number.replace([',', '٫'], ".").parse::<f32>().ok().zip(per_year).map(|(count, per_year)| count / per_year);
    match years {
        _ if is_blank(cell) => Err(Message::new("row-no-age")),
        Some(years) if (0.0..=OLDEST).contains(&years) => Ok(years),
        _ => Err(Message::new("row-age").with("value", cell)),
    }
}

/// The youngest and the oldest, from `17-21` or from one age.
pub fn age_range(text: &str) -> Result<[f32; 2], Message> {
    let (youngest, oldest) = text.split_once(['-', '–']).unwrap_or((text, text));
    Ok([age(youngest)?, age(oldest)?])
}

/// An age for people to read: at most one decimal.
pub fn years(age: f32) -> f32 {
    (age * 10.0).round() / 10.0
}

/// The age in a photo: from the dates if both are known, which a written age must then agree with.
pub(crate) fn photo_age(written: &str, born: Option<Date>, taken: Option<Date>) -> Result<f32, Message> {
    let Some((born, taken)) = born.zip(taken) else { return age(written) };
    let dated = age_on(born, taken)?;
    match (!is_blank(written)).then(|| age(written)).transpose()? {
        Some(age) if (age - dated).abs() > AGE_SLACK => {
            Err(Message::new("row-age-conflict").with("age", age).with("dated", years(dated)))
        }
        _ => Ok(dated),
    }
}

/// How old someone was on a day.
#[derive(Clone, Copy)]
pub(crate) struct DatedAge {
    pub(crate) age: f32,
    pub(crate) on: Date,
}

/// From the date of birth, or else from the latest dated photo.
pub(crate) fn age_today(born: Option<Date>, photos: impl IntoIterator<Item = DatedAge>, today: Date) -> Option<f32> {
    born.and_then(|born| age_on(born, today).ok()).or_else(|| {
        let latest = photos.into_iter().max_by(|a, b| a.on.cmp(&b.on).then(a.age.total_cmp(&b.age)))?;
        Some(latest.age + age_on(latest.on, today).ok()?)
    })
}

/// What a user gives of one photo. Any of it may be empty.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct WrittenAges {
    /// In the photo.
    pub age: String,
    pub born: String,
    pub taken: String,
}

/// In years. Each is `None` if what was written does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ages {
    pub in_photo: Option<f32>,
    pub today: Option<f32>,
}

impl WrittenAges {
    pub fn read(&self, today: Date, order: Option<DateOrder>) -> Result<Ages, Message> {
        let (born, taken) = (date(&self.born, today, order)?, date(&self.taken, today, order)?);
        let is_told = !is_blank(&self.age) || born.and(taken).is_some();
        let in_photo = is_told.then(|| photo_age(&self.age, born, taken)).transpose()?;
        let dated = in_photo.zip(taken).map(|(age, on)| DatedAge { age, on });
        Ok(Ages { in_photo, today: age_today(born, dated, today) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_read_as_people_write_them() {
        for (cell, years) in [
            ("5", 5.0),
            ("05", 5.0),
            ("5E+00", 5.0),
            ("５", 5.0),
            ("١٢", 12.0),
            ("5,5", 5.5),
            ("٥٫٥", 5.5),
            (".5", 0.5),
            ("5.00", 5.0),
            ("5 Years old", 5.0),
            ("18 months", 1.5),
        ] {
            assert_eq!(age(cell), Ok(years));
        }
        for cell in ["", "-1", "101", "5-6", "five", "NaN", "2015", "5 days"] {
            assert!(age(cell).is_err(), "{cell}");
        }
    }

    const TODAY: Date = Date::constant(2027, 1, 2);

    #[test]
    fn any_two_of_an_age_and_two_dates_tell_what_they_can() {
        for (written, expected) in [
            (["", "", ""], Ok([None, None])),
            (["5", "", ""], Ok([Some(5.0), None])),
            (["", "2009-01-02", ""], Ok([None, Some(18.0)])),
            (["", "2009-01-02", "2013-01-02"], Ok([Some(4.0), Some(18.0)])),
            (["5", "", "2017-01-02"], Ok([Some(5.0), Some(15.0)])),
            (["9", "2009-01-02", "2013-01-02"], Err("row-age-conflict")),
            (["", "2009-01-02", "2008-01-02"], Err("date-before-birth")),
        ] {
            let [age, born, taken] = written.map(String::from);
            let read = WrittenAges { age, born, taken }.read(TODAY, None);
            assert_eq!(read.map(|ages| [ages.in_photo, ages.today]).map_err(|cause| cause.key()), expected);
        }
    }

    #[test]
    fn the_age_today_does_not_depend_on_the_order_of_the_photos() {
        let [old, new] = [(3.0, 2012), (9.0, 2017)].map(|(age, year)| DatedAge { age, on: Date::constant(year, 1, 2) });
        assert_eq!([[old, new], [new, old]].map(|photos| age_today(None, photos, TODAY)), [Some(19.0); 2]);
    }
}
