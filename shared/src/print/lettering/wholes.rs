//! Finds what must stay on one line and in the order typed: phone numbers, codes and addresses.

use std::ops::Range;

use linkify::{Link, LinkFinder, LinkKind};

/// What may part two groups of digits, the longest first.
const SEPARATORS: [&str; 11] = [" - ", " – ", " ", "-", "‐", "‑", "–", "−", ".", "/", ""];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Such as `+44 (0)113 496 0123`, in any script's digits.
    Number,
    /// Digits joined to Latin letters, such as `1-800-THE-LOST` or `17/A`.
    Code,
    Website,
    Email,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Whole {
    pub range: Range<usize>,
    pub kind: Kind,
}

/// In the text's order. None overlap.
pub fn wholes(text: &str) -> Vec<Whole> {
    let (mut found, mut finder, mut done) = (Vec::new(), LinkFinder::new(), 0);
    // A number with full stops looks like an address, and so does an Arabic title and name.
    let is_latin = |link: &Link| link.as_str().is_ascii() && link.as_str().contains(char::is_alphabetic);
    for link in finder.url_must_have_scheme(false).url_can_be_iri(false).links(text).filter(is_latin) {
        found.extend(numbers(text, done..link.start()));
        let kind = if *link.kind() == LinkKind::Email { Kind::Email } else { Kind::Website };
        found.push(Whole { range: link.start()..link.end(), kind });
        done = link.end();
    }
    found.extend(numbers(text, done..text.len()));
    found
}

fn numbers(text: &str, Range { mut start, end }: Range<usize>) -> Vec<Whole> {
    let mut found = Vec::new();
    while let Some(letter) = text[start..end].chars().next() {
        let rest = &text[start..end];
        let whole = match after_number(rest).map(|after| (after, after_letters(after))) {
            Some((after, last)) if after == last => Some((after, Kind::Number)),
            Some((_, last)) => Some((last, Kind::Code)),
            None if letter.is_ascii_alphabetic() => {
                let after = after_letters(rest);
                let word = &rest[..rest.len() - after.len()];
                // "Tel.112" and "Police-112 345" start a number, and "A17" and "MP-2019" don't.
                let is_code = word.contains(char::is_numeric) && !word.chars().take(3).any(char::is_lowercase);
                is_code.then_some((after, Kind::Code))
            }
            None => None,
        };
        let next = whole.map_or(start + letter.len_utf8(), |(after, _)| end - after.len());
        found.extend(whole.map(|(_, kind)| Whole { range: start..next, kind }));
        start = next;
    }
    found
}

/// What follows the number that `text` starts with.
fn after_number(text: &str) -> Option<&str> {
    let signed = text.strip_prefix('+').map_or(text, |rest| rest.trim_start_matches(' '));
    let mut rest = after_group(signed)?;
    while let Some(after) = SEPARATORS.iter().find_map(|separator| after_group(rest.strip_prefix(separator)?)) {
        rest = after;
    }
    Some(rest)
}

/// Digits, or a number in brackets.
fn after_group(text: &str) -> Option<&str> {
    match text.strip_prefix('(') {
        Some(inside) if !inside.starts_with('(') => after_number(inside)?.strip_prefix(')'),
        _ => Some(text.trim_start_matches(char::is_numeric)).filter(|rest| rest.len() < text.len()),
    }
}

fn after_letters(text: &str) -> &str {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "-/".contains(letter));
    &text[text[..text.len() - rest.len()].trim_end_matches(['-', '/']).len()..]
}
