//! Estimates how a child's face looks years later, and matches faces across the years.
//!
//! The crate holds every model and the whole pipeline, for native code and for WebAssembly. It does no
//! file or network I/O: a front hands it bytes, and a Burn device to run on.

mod advice;
mod ager;
mod comparison;
mod detect;
mod edit;
mod error;
mod face;
pub mod fam;
pub mod gallery;
pub mod generator;
mod geometry;
mod matcher;
pub mod nn;
mod onnx;
mod page;
mod photo;
mod portrait;
mod poster;
mod reading;
mod resample;
pub mod sheet;
pub mod synthetic;
mod tone;
pub mod weights;
pub mod words;
pub mod years;

pub use advice::advice;
pub use ager::{Ager, Stages, Subject};
pub use comparison::Comparison;
pub use detect::Detector;
pub use edit::Edit;
pub use error::{Error, Result};
pub use face::{CANVAS, CROP, Face};
pub use fam::Fam;
pub use generator::Generator;
pub use jiff::civil::Date;
pub use matcher::{Matcher, MatcherId};
pub use page::Typesetter;
pub use photo::{MAX_MEGAPIXELS, Photo};
pub use portrait::{Framing, Portrait};
pub use poster::{Notice, Paper, Poster};
pub use reading::VIEWS;
pub use words::{Language, Message};
pub use years::{Aging, Sex};

/// The two third-party models as JSON: where each is published, and its checksum.
pub const MODELS: &str = include_str!("../models.json");

/// The default weights. A page fetches them as files instead, to show progress and keep its program small.
#[cfg(not(target_family = "wasm"))]
pub mod shipped {
    pub static DETAIL: &[u8] = include_bytes!("../weights/detail.safetensors");
    pub static FAM: &[u8] = include_bytes!("../weights/fam.safetensors");
}
