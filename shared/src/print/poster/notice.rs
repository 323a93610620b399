//! What a poster says, and the check that it can be printed.

use std::fmt::{self, Display};

use jiff::civil::Date;
use serde::Deserialize;

use super::contact;
use crate::cases::Details;
use crate::text::{Language, Message, Period, PhotoAge, Result, Sex, Timeline};

const LONGEST_TEXT: usize = 300;

/// Only `call` is needed.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Notice {
    pub name: String,
    pub case: String,
    /// If it is known. The estimate must then be at this age.
    #[serde(skip)]
    pub age_now: Option<f32>,
    /// When last seen.
    pub height: String,
    pub hair: String,
    pub eyes: String,
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub missing_since: Option<Period>,
    pub missing_from: String,
    pub marks: String,
    pub call: String,
    pub agency: String,
    /// The QR code leads there, or else to the number.
    pub website: String,
}

/// Why a notice can't be printed.
#[derive(Debug)]
pub struct Fault {
    /// Its name in [`Notice`].
    pub field: &'static str,
    pub cause: Message,
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.cause.fmt(out)
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for crate::text::Error {
    fn from(fault: Fault) -> Self {
        fault.cause.into()
    }
}

impl Notice {
    /// A case's facts, with this notice's where it has none. It is refused if the case may have no poster.
    pub fn for_case(&self, details: &Details, found: bool) -> Result<Self> {
        details.poster_bar(found).map_or(Ok(()), Err)?;
        let either = |own: &String, default: &String| if own.is_empty() { default } else { own }.clone();
        Ok(Self {
            name: either(&details.name, &self.name),
            case: details.case.clone(),
            height: either(&details.height, &self.height),
            hair: either(&details.hair, &self.hair),
            eyes: either(&details.eyes, &self.eyes),
            missing_since: details.missing_since.or(self.missing_since),
            missing_from: either(&details.missing_from, &self.missing_from),
            marks: either(&details.marks, &self.marks),
            call: either(&details.call, &self.call),
            ..self.clone()
        })
    }

    /// Finds out, before an estimate is drawn for it, whether it can be printed.
    pub fn check(&self) -> std::result::Result<(), Fault> {
        let texts = [
            ("name", "label-name", &self.name),
            ("height", "label-height", &self.height),
            ("hair", "label-hair", &self.hair),
            ("eyes", "label-eyes", &self.eyes),
            ("missing_from", "label-from", &self.missing_from),
            ("marks", "label-marks", &self.marks),
            ("call", "label-call", &self.call),
            ("case", "label-case", &self.case),
            ("agency", "label-agency", &self.agency),
            ("website", "label-website", &self.website),
        ];
        if let Some((field, label, _)) = texts.into_iter().find(|(.., text)| text.chars().count() > LONGEST_TEXT) {
            return Err(Fault {
                field,
                cause: Message::new("poster-too-long").naming("field", label).with("limit", LONGEST_TEXT),
            });
        }
        if !contact::has_a_number(&self.call) {
            return Err(Fault { field: "call", cause: Message::new("poster-no-call") });
        }
        if !self.website.trim().is_empty() && contact::web_address(&self.website).is_none() {
            return Err(Fault {
                field: "website",
                cause: Message::new("poster-bad-website").quoting("value", &self.website),
            });
        }
        Ok(())
    }

    /// The one age of a poster: what the child's dates give or, only where they give none, `given`.
    pub fn age_today(&self, life: &Timeline, given: Option<f32>, today: Date) -> std::result::Result<f32, Fault> {
        let mut life = Timeline { missing_since: self.missing_since, ..life.clone() };
        life.check(today).map_err(|cause| Fault { field: "missing_since", cause })?;
        if let Some(age) = life.age_on(today) {
            return Ok(age);
        }
        let age = given.ok_or(Fault { field: "age_now", cause: Message::new("poster-no-age") })?;
        life.photos = vec![PhotoAge { age, taken: Some(today.into()) }];
        life.check(today).map_err(|cause| Fault { field: "age_now", cause })?;
        Ok(age)
    }

    /// Each label with its value, in groups that start a line.
    pub(super) fn facts(&self, sex: Option<Sex>, language: Language) -> [Vec<[String; 2]>; 2] {
        let say = |key| Message::new(key).words(language);
        let age = self.age_now.map(|age| match age < 2.0 {
            true => Message::new("poster-months").counting((age * 12.0) as usize).words(language),
            false => age.floor().to_string(),
        });
        let sex = sex.map(|sex| say(if sex == Sex::Female { "poster-female" } else { "poster-male" }));
        let looks = vec![
            ("label-age-now", age.unwrap_or_default()),
            ("label-sex", sex.unwrap_or_default()),
            ("label-hair", self.hair.clone()),
            ("label-eyes", self.eyes.clone()),
            ("label-height", self.height.clone()),
            ("label-marks", self.marks.clone()),
        ];
        let events = vec![
            ("label-since", self.missing_since.map(|since| since.words(language)).unwrap_or_default()),
            ("label-from", self.missing_from.clone()),
            ("label-case", self.case.clone()),
        ];
        [looks, events].map(|facts| {
            let given = facts.into_iter().filter(|(_, value)| !value.trim().is_empty());
            given.map(|(label, value)| [format!("{}:", say(label)), value]).collect()
        })
    }
}
