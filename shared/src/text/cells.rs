//! What people type into a cell or a field.

use unicode_normalization::UnicodeNormalization;

use super::{Words, plain};

static BLANKS: Words = Words::new("words-blank");
/// Such as "about". What they qualify is taken as it stands.
pub(super) static HEDGES: Words = Words::new("words-hedge");

/// The zero of each script whose digits are in use. Unicode sets the other nine after it.
const ZEROS: &str = "٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀០᠐";

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\0' | '\u{1A}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Without the spaces and invisible marks that come along when text is pasted.
pub(crate) fn cleaned(cell: &str) -> String {
    let trimmed = cell.trim_matches(|letter: char| letter.is_whitespace() || is_invisible(letter));
    trimmed.nfc().map(|letter| if letter == '\u{A0}' { ' ' } else { letter }).collect()
}

/// Empty, or one of the ways in which people say so.
pub(crate) fn is_blank(cell: &str) -> bool {
    let word = plain(cell);
    word.is_empty() || BLANKS.all().contains(&word)
}

/// What a spreadsheet shows for a formula that failed, such as `#REF!`.
pub(crate) fn is_formula_error(cell: &str) -> bool {
    cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ')
}

/// With every script's digits as ASCII ones, and without the marks of direction between them or the apostrophe that
/// keeps a spreadsheet from changing a cell.
pub(crate) fn plain_digits(cell: &str) -> String {
    let digit =
        |letter: char| ZEROS.chars().find_map(|zero| char::from_digit((letter as u32).checked_sub(zero as u32)?, 10));
    let letters = cell.trim().trim_start_matches('\'').nfkc().filter(|letter| !is_invisible(*letter));
    letters.map(|letter| digit(letter).unwrap_or(letter)).collect()
}

/// A text cut wherever it goes from a number to something else, or back.
pub(crate) fn runs(text: &str, in_number: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_number = in_number(rest.chars().next()?);
        let run;
        (run, rest) = rest.split_at(rest.find(|letter| in_number(letter) != is_number).unwrap_or(rest.len()));
        Some(run)
    })
}

/// Equal for names that differ only in letter case, or in how an accent is encoded.
pub fn fold_case(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_zero_is_followed_by_its_scripts_digits() {
        for zero in ZEROS.chars() {
            let digits: String = (zero..).take(10).collect();
            assert!(digits.chars().all(char::is_numeric) && plain_digits(&digits) == "0123456789", "{zero}");
        }
    }

    #[test]
    fn nothing_is_said_in_many_ways() {
        for cell in ["", " – ", "??", "N/A", "#N/A", "n.a.", "Unknown", "Desconocida", "अज्ञात", "غير معروف"]
        {
            assert!(is_blank(cell), "{cell}");
        }
        assert!(!is_blank("0") && !is_blank("Ana"));
    }
}
