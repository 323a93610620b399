//! What people type into a cell or a field.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Message;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumString, strum::Display,
)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Sex {
    #[strum(to_string = "male", serialize = "m", serialize = "boy", serialize = "man")]
    Male,
    #[strum(to_string = "female", serialize = "f", serialize = "girl", serialize = "woman")]
    Female,
}

/// Without the spaces and invisible marks that come along when text is pasted.
pub(crate) fn cleaned(cell: &str) -> String {
    let is_padding =
        |letter: char| letter.is_whitespace() || "\u{200B}\u{200E}\u{200F}\u{FEFF}\u{1A}\0".contains(letter);
    cell.trim_matches(is_padding).nfc().map(|letter| if letter == '\u{A0}' { ' ' } else { letter }).collect()
}

/// Empty, or one of the ways in which people say so.
pub(crate) fn is_blank(cell: &str) -> bool {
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

pub fn sex(cell: &str) -> Result<Option<Sex>, Message> {
    match cell.to_lowercase().as_str() {
        text if is_blank(text) || ["x", "u", "other"].contains(&text) => Ok(None),
        text => text.parse().map(Some).map_err(|_| Message::new("row-sex").with("value", cell)),
    }
}

/// Equal for names that differ only in letter case, or in how an accent is encoded.
pub fn fold_case(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}
