//! The languages. Each has a folder in `locales`, with all of its text.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

struct Locale {
    tag: &'static str,
    source: &'static str,
    parsed: OnceLock<FluentBundle<FluentResource>>,
}

macro_rules! locales {
    ($($tag:literal),+) => {
        static LOCALES: [Locale; [$($tag),+].len()] = [$(Locale {
            tag: $tag,
            source: include_str!(concat!("../../locales/", $tag, "/crate.ftl")),
            parsed: OnceLock::new(),
        }),+];
    };
}

// The first is the default.
locales!("en", "es", "hi", "ar");

/// It parses from its tag, such as `es`, and displays as that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Language(usize);

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LOCALES.len()).map(Self)
    }

    pub fn tag(self) -> &'static str {
        LOCALES[self.0].tag
    }

    pub fn is_right_to_left(self) -> bool {
        self.format("language-direction", &FluentArgs::new()).is_some_and(|direction| direction == "rtl")
    }

    pub(super) fn format(self, id: &str, values: &FluentArgs) -> Option<String> {
        let Locale { tag, source, parsed } = &LOCALES[self.0];
        let bundle = parsed.get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a locale is named by its tag")]);
            // The marks would reach terminals, spreadsheets and the hidden text of a PDF.
            bundle.set_use_isolating(false);
            bundle.add_resource_overriding(FluentResource::try_new(source.to_string()).expect("a locale is Fluent"));
            bundle
        });
        Some(bundle.format_pattern(bundle.get_message(id)?.value()?, Some(values), &mut Vec::new()).into_owned())
    }
}

impl FromStr for Language {
    type Err = strum::ParseError;

    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        Self::all().find(|known| known.tag().eq_ignore_ascii_case(tag)).ok_or(strum::ParseError::VariantNotFound)
    }
}

impl Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.tag())
    }
}
