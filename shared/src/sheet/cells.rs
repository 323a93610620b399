//! The values in cells.

use unicode_normalization::UnicodeNormalization;

use crate::years::OLDEST;
use crate::{Message, Sex};

/// Empty, or one of the ways in which people say so.
pub fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "?", "na", "n/a", "#n/a", "null", "none", "nan", "unknown"]
        .contains(&cell.trim().to_lowercase().as_str())
}

/// With full-width, Arabic, Persian and Devanagari digits as ASCII ones, and without the apostrophe that keeps
/// a spreadsheet from changing a cell.
pub(super) fn plain_digits(cell: &str) -> String {
    let digit = |letter: char| {
        ['٠', '۰', '०'].into_iter().find_map(|zero| char::from_digit((letter as u32).checked_sub(zero as u32)?, 10))
    };
    cell.trim().trim_start_matches('\'').nfkc().map(|letter| digit(letter).unwrap_or(letter)).collect()
}

/// Years, as `5`, `5.5`, `5,5`, `5 years` or `18 months`.
pub fn age(cell: &str) -> Result<f32, Message> {
    let text = plain_digits(cell).to_lowercase();
    let (number, unit) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit()).map_or(0, |last| last + 1));
    let per_year = match unit.trim().trim_end_matches('.').trim_end_matches(" old") {
        "" | "y" | "yr" | "yrs" | "year" | "years" | "años" | "ans" | "anos" => Some(1.0),
        "mo" | "mos" | "month" | "months" | "meses" | "mois" => Some(12.0),
        _ => None,
    };
    let years = number.replace(',', ".").parse::<f32>().ok().zip(per_year).map(|(count, per_year)| count / per_year);
    match years {
        _ if is_blank(cell) => Err(Message::new("row.no-age")),
        Some(years) if (0.0..=OLDEST).contains(&years) => Ok(years),
        _ => Err(Message::new("row.age").with("value", cell)),
    }
}

pub fn sex(cell: &str) -> Result<Option<Sex>, Message> {
    match cell.to_lowercase().as_str() {
        text if is_blank(text) || ["x", "u", "other"].contains(&text) => Ok(None),
        text => text.parse().map(Some).map_err(|_| Message::new("row.sex").with("value", cell)),
    }
}

pub const PHOTO_NAMES: &[&str] = &["photo", "photo file", "image", "picture", "file", "file name", "path", "foto"];

/// Equal for names that differ only in letter case, or in how an accent is encoded.
pub fn fold_case(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// With forward slashes, which every system takes.
pub fn photo_path(cell: &str) -> Result<String, Message> {
    match cell.replace('\\', "/").trim_start_matches("./") {
        "" => Err(Message::new("row.no-photo")),
        path => Ok(path.to_owned()),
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
}
