//! Case numbers. A number is an office's own label, and says nothing of who the child is elsewhere.

use sha2::{Digest, Sha256};

use crate::text::{Message, fold_case, is_blank, is_formula_error};

/// Equal for two spellings of one case number.
pub(super) fn key(number: &str) -> String {
    fold_case(number.trim())
}

/// Refuses what several children's rows may have in place of their numbers.
pub fn checked(number: String) -> Result<String, Message> {
    if is_blank(&number) || is_formula_error(&number) {
        Err(Message::new("row-no-case"))
    } else if is_rounded(&number) {
        Err(Message::new("row-rounded-case").quoting("value", &number))
    } else {
        Ok(number)
    }
}

/// As a spreadsheet shows a long number: 2.01504E+11. An office's own 12E34 is not.
fn is_rounded(number: &str) -> bool {
    number.contains(['.', ',', '+']) && number.contains(['e', 'E']) && number.replace(',', ".").parse::<f64>().is_ok()
}

/// The 17 of 17.0, as programs export a column of numbers.
pub(super) fn whole_part(number: &str) -> Option<&str> {
    let (whole, _) = number.split_once(['.', ',']).filter(|(_, fraction)| ["0", "00"].contains(fraction))?;
    whole.parse::<u64>().is_ok().then_some(whole)
}

/// Without the "(2)" that a merge gave it.
pub(super) fn as_filed(number: &str) -> &str {
    let copy = number.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    copy.filter(|(_, count)| count.parse::<u8>().is_ok()).map_or(number, |(start, _)| as_filed(start))
}

/// The number itself, then those that it can have beside other cases of that number.
pub(super) fn alternatives(number: &str) -> impl Iterator<Item = String> {
    [number.to_owned()].into_iter().chain((2..).map(move |copy| format!("{} ({copy})", as_filed(number))))
}

/// Safe as the start of a file's name, and no other number's, whichever cases are at hand.
pub fn file_stem(number: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let safe: String = number.chars().take(50).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    if safe == number {
        return format!("case-{safe}");
    }
    let hash: String = Sha256::digest(key(number))[..5].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("case-{safe}.{hash}")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn what_stands_in_for_a_number_is_refused() {
        for (cause, numbers) in [
            (Err("row-no-case"), &["", "N/A", "unknown", "?", "#REF!", "####"][..]),
            (Err("row-rounded-case"), &["2.01504E+11", "2,01504E+11", "2E+11", "1.2e15"]),
            (Ok(()), &["0", "0042", "12E34", "2020.1", "#17", "E+1"]),
        ] {
            for number in numbers {
                assert_eq!(checked(number.to_string()).map(drop).map_err(|fault| fault.key()), cause, "{number}");
            }
        }
    }

    #[test]
    fn different_numbers_never_share_a_file() {
        let long = "7".repeat(60);
        let numbers = ["2020/1", "2020.1", "2020_1", "2020 1", "2020-1", "../x", &long, &long[1..]];
        let stems = BTreeSet::from(numbers.map(file_stem));
        assert!(stems.len() == numbers.len() && stems.iter().all(|stem| !stem.contains(['/', ' '])));
        assert!(stems.contains("case-2020-1"));
    }

    #[test]
    fn a_copy_of_a_copy_is_counted_on() {
        assert_eq!(alternatives("5 (2)").nth(2).unwrap(), "5 (3)");
        assert_eq!(["5 (2) (2)", "5 (2019)", "(2)"].map(as_filed), ["5", "5 (2019)", "(2)"]);
    }
}
