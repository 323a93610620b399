//! A sentence that the crate writes for people: a caption, a cause, a line of a report or of a poster.

use std::fmt::{self, Display};

use fluent_bundle::FluentArgs;

use super::Language;

/// A sentence that has not been put in a language yet. It displays in English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    values: Vec<(&'static str, String)>,
    /// Values that are messages themselves, by their ids.
    names: Vec<(&'static str, &'static str)>,
    count: Option<usize>,
}

impl Message {
    pub(crate) fn new(key: &'static str) -> Self {
        Self { key, values: Vec::new(), names: Vec::new(), count: None }
    }

    /// The value stays text, so that case 007 keeps its zeros.
    pub(crate) fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.values.push((name, value.to_string()));
        self
    }

    /// For what a user wrote, which may be of any length.
    pub(crate) fn quoting(self, name: &'static str, text: &str) -> Self {
        self.with(name, excerpt(text))
    }

    /// For a value that is translated too.
    pub(crate) fn naming(mut self, name: &'static str, key: &'static str) -> Self {
        self.names.push((name, key));
        self
    }

    /// Sets `$count`, by which a language may choose a plural form.
    pub(crate) fn counting(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// The message's id in `locales`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    pub fn words(&self, language: Language) -> String {
        let mut values: FluentArgs = self.values.iter().map(|(name, value)| (*name, value)).collect();
        for (name, key) in &self.names {
            values.set(*name, Self::new(key).words(language));
        }
        if let Some(count) = self.count {
            values.set("count", count);
        }
        language.format(self.key, &values).unwrap_or_else(|| self.key.to_owned())
    }
}

/// As much of a text as tells which it is.
pub fn excerpt(text: &str) -> String {
    const LETTERS: usize = 80;
    text.char_indices().nth(LETTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words(Language::default()))
    }
}

impl std::error::Error for Message {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_as_it_is() {
        let message = Message::new("merge-renamed").with("case", "{ $new }").with("new", "007");
        assert!(message.to_string().starts_with("Case “{ $new }”") && message.to_string().ends_with("“007”."));
    }

    #[test]
    fn a_count_chooses_its_plural_form() {
        for (count, words) in [(2, "هناك وجهان."), (3, "هناك 3 وجوه."), (11, "هناك 11 وجهًا."), (100, "هناك 100 وجه.")]
        {
            let said = Message::new("several-faces").counting(count).words("ar".parse().unwrap());
            assert!(said.starts_with(words), "{said}");
        }
    }
}
