//! What can go wrong. Each error is worded in `locales`, under its code.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::Message;

pub type Result<T, Cause = Error> = std::result::Result<T, Cause>;

/// What went wrong, and what would work. It displays in English.
#[derive(Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    NotAnImage,
    HeifImage,
    /// A browser gives noise in place of the words that it has drawn.
    ScrambledCanvas,
    CutOffImage,
    /// The cause is in a decoder's words, so the message leaves it out.
    DamagedImage(String),
    /// A sound file, stored in a way that no decoder here reads.
    UnsupportedImage,
    PdfWithoutPhoto,
    TooManyPages,
    OversizedImage {
        width: u32,
        height: u32,
        limit: u64,
    },
    NoFace,
    /// A face was found, but its features can't be placed with certainty.
    UnclearFace,
    SeveralFaces(usize),
    NoSuchFace {
        number: usize,
        count: usize,
    },
    ImpossibleAge(f32),
    AgeOutOfRange {
        age: f32,
        fit: RangeInclusive<f32>,
    },
    MissingModel(String),
    DamagedModel(String),
    UnsupportedModel(String),
    WrongMatcher {
        what: &'static str,
        made_for: String,
        in_use: String,
    },
    NewerFormat(u32),
    NotAGallery,
    NeedsPassphrase,
    WrongPassphrase,
    CutOffGallery,
    DamagedGallery,
    Storage(String),
    Device(String),
    Encoding(String),
    NoFont(char),
    /// What a user wrote or asked for can't be done.
    Refused(Message),
    /// Another error, in a file that the crate opened itself.
    InFile {
        name: String,
        cause: Box<Error>,
    },
}

impl Error {
    /// A stable key, such as `no-face`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InFile { cause, .. } => cause.code(),
            other => other.into(),
        }
    }

    pub fn message(&self) -> Message {
        let message = Message::new(self.into());
        match self {
            Self::Refused(refusal) => refusal.clone(),
            Self::MissingModel(cause)
            | Self::DamagedModel(cause)
            | Self::UnsupportedModel(cause)
            | Self::Storage(cause)
            | Self::Device(cause)
            | Self::Encoding(cause) => message.with("cause", cause),
            Self::OversizedImage { width, height, limit } => {
                message.with("width", width).with("height", height).with("limit", limit)
            }
            Self::SeveralFaces(count) => message.counting(*count),
            Self::NoSuchFace { number, count } => message.with("number", number).counting(*count),
            Self::ImpossibleAge(age) => message.with("age", age),
            Self::AgeOutOfRange { age, fit } => {
                message.with("age", age).with("youngest", fit.start()).with("oldest", fit.end())
            }
            Self::WrongMatcher { what, made_for, in_use } => {
                message.with("what", what).with("made-for", made_for).with("in-use", in_use)
            }
            Self::NewerFormat(format) => message.with("format", format),
            Self::NoFont(letter) => message.with("letter", format_args!("{letter:?}")),
            Self::InFile { name, cause } => message.with("name", name).with("cause", cause),
            _ => message,
        }
    }
}

impl From<Message> for Error {
    fn from(refusal: Message) -> Self {
        Self::Refused(refusal)
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Error {}
