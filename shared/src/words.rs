//! The words of everything that the crate writes for people: captions, causes, reports and posters.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::sync::OnceLock;

use crate::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Language {
    #[default]
    En,
    Es,
    Hi,
    Ar,
}

const FILES: [&str; 4] = [
    include_str!("../locales/en.json"),
    include_str!("../locales/es.json"),
    include_str!("../locales/hi.json"),
    include_str!("../locales/ar.json"),
];

impl Language {
    pub fn is_right_to_left(self) -> bool {
        self == Self::Ar
    }

    fn templates(self) -> &'static HashMap<String, String> {
        static PARSED: [OnceLock<HashMap<String, String>>; 4] = [const { OnceLock::new() }; 4];
        PARSED[self as usize].get_or_init(|| serde_json::from_str(FILES[self as usize]).expect("a locale is JSON"))
    }
}

/// A sentence that has not been put in a language yet. It displays in English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    values: Vec<(&'static str, String)>,
}

impl Message {
    pub fn new(key: &'static str) -> Self {
        Self { key, values: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.values.push((name, value.to_string()));
        self
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// In one pass, so that braces in a user's text stay as they are.
    pub fn words(&self, language: Language) -> String {
        let template = [language, Language::En].into_iter().find_map(|language| language.templates().get(self.key));
        let mut parts = template.map_or("{english}", String::as_str).split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.filter_map(|part| part.split_once('}')).fold(start, |text, (name, rest)| {
            text + self.values.iter().find(|value| value.0 == name).map_or(name, |value| &value.1) + rest
        })
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words(Language::En))
    }
}

impl std::error::Error for Message {}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(message) => message,
            other => Self::new(other.code()).with("english", other),
        }
    }
}

/// An age for people to read: at most one decimal.
pub fn years(age: f32) -> f32 {
    (age * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_braces_are_not_filled_in() {
        let message = Message::new("merge.renamed").with("case", "{new}").with("new", "B");
        assert!(message.to_string().starts_with("Case “{new}”") && message.to_string().ends_with("“B”."));
        assert_eq!(Message::from(Error::NoFace).to_string(), Error::NoFace.to_string());
    }

    #[test]
    fn every_language_has_every_sentence_with_the_same_blanks() {
        let blanks = |text: &str| {
            text.split('{')
                .skip(1)
                .map(|part| part.split('}').next().unwrap().to_owned())
                .collect::<std::collections::BTreeSet<_>>()
        };
        for language in [Language::Es, Language::Hi, Language::Ar] {
            for (key, english) in Language::En.templates() {
                assert_eq!(
                    language.templates().get(key).map(|text| blanks(text)),
                    Some(blanks(english)),
                    "{language}: {key}"
                );
            }
        }
    }
}
