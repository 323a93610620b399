//! The order in which cases are listed, and which of them a few typed words find.

use super::number::key;
use super::{Case, Gallery};
use crate::text::{plain, plain_digits, runs};

impl Gallery {
    /// In the order in which people count: A-2 comes before A-10.
    pub fn listed(&self) -> Vec<&Case> {
        in_order(self.cases().collect())
    }

    /// The [listed](Self::listed) cases that have each of these words, or a word that holds it, in their number, name,
    /// notes or kept columns. Letter case, accents and punctuation make no difference.
    pub fn mentioning(&self, words: &str) -> Vec<&Case> {
        let wanted: Vec<_> = folded(words).collect();
        let fits = |Case { details, .. }: &&Case| {
            let texts = [&details.case, &details.name, &details.notes].into_iter().chain(details.columns.values());
            let own: Vec<_> = texts.flat_map(|text| folded(text)).collect();
            wanted.iter().all(|part| own.iter().any(|word| word.contains(part)))
        };
        in_order(self.cases().filter(|case| wanted.is_empty() || fits(case)).collect())
    }
}

fn folded(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(|word| plain(&plain_digits(word)))
}

pub(super) fn in_order(mut cases: Vec<&Case>) -> Vec<&Case> {
    cases.sort_by_cached_key(|case| place(&case.details.case));
    cases
}

/// Each run of digits has its length before it, so that the longer number is the later.
fn place(number: &str) -> String {
    let counted = |run: &str| match run.trim_start_matches('0') {
        digits if run.starts_with(|letter: char| letter.is_ascii_digit()) => format!("{:04}{digits}", digits.len()),
        _ => run.to_owned(),
    };
    runs(&plain_digits(&key(number)), |letter| letter.is_ascii_digit()).map(counted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::tests::gallery;

    fn numbers(cases: Vec<&Case>) -> Vec<&str> {
        cases.into_iter().map(|case| case.details.case.as_str()).collect()
    }

    #[test]
    fn numbers_are_listed_as_people_count() {
        let expected = ["1", "2", "009", "10", "١١", "2020/3", "2020/12", "a-2", "A-10", "B"];
        let cases: Vec<_> = expected.into_iter().zip(1..).map(|(number, seed)| (number, "", seed)).collect();
        let all = gallery(&cases);
        assert_eq!(numbers(all.listed()), expected);
        assert_eq!(numbers(all.chosen(&["10".into(), "2".into()]).unwrap()), ["2", "10"]);
    }

    #[test]
    fn a_name_is_found_however_it_is_typed() {
        let all = gallery(&[("A-1", "Ana Muñoz", 1), ("A-2", "Juan Alvarez", 2), ("B-1", "أحمد", 3)]);
        for (words, expected) in [
            ("munoz", &["A-1"][..]),
            ("MUÑOZ ana", &["A-1"]),
            ("ana", &["A-1"]),
            ("álvarez", &["A-2"]),
            ("احمد", &["B-1"]),
            ("a-٢", &["A-2"]),
            ("ana alvarez", &[]),
            (" ", &["A-1", "A-2", "B-1"]),
        ] {
            assert_eq!(numbers(all.mentioning(words)), expected, "{words}");
        }
    }
}
