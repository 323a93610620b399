//! From a face at one age to that face at another: its feature, and its picture.

mod edit;
mod fam;
mod generator;
mod growth;
mod portrait;
mod years;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use edit::Edit;
#[cfg(test)]
pub(crate) use fam::tests::fam as made_up_fam;
pub use fam::{AgeHead, Fam, FamCard, Strangers, blend, paper_inputs, unit};
pub use generator::{Drawing, Encoding, Generator, GeneratorCard, canvas_grid};
pub(crate) use growth::Head;
pub use growth::{
    BETWEEN_EYES, EYE_SPAN, GROWTH_TERMS, Growth, SHEET, Sheet, Unfinished, UnfinishedFaces, growth_terms,
};
use image::RgbImage;
pub use portrait::Framing;
pub(crate) use portrait::Portrait;
pub(crate) use years::age_knot;
pub use years::{AGE_BASIS, Aging, age_basis};

/// A face at another age, with the original that must be shown beside it.
pub struct Estimate {
    pub(crate) original: Arc<Portrait>,
    pub picture: RgbImage,
    pub aging: Aging,
    pub framing: Framing,
    /// Set it for a face that is no real person's, and the original's caption says so.
    pub composite: bool,
    /// The ages that its generator can draw.
    pub(crate) drawable: RangeInclusive<f32>,
}

impl Estimate {
    /// Of the same size and framing as the picture.
    pub fn original(&self) -> &RgbImage {
        self.original.pixels()
    }

    /// The left and right edges of the head, in both pictures.
    pub(crate) fn head_span(&self) -> [f32; 2] {
        self.original.head_span()
    }

    /// Whether it is the estimate of someone who is `age` today.
    pub(crate) fn stands_for(&self, age: f32) -> bool {
        self.aging.to.floor() == target_for(age, &self.drawable).floor()
    }
}

/// Someone's whole years, or the nearest age that is `drawable`.
pub(crate) fn target_for(age: f32, drawable: &RangeInclusive<f32>) -> f32 {
    age.floor().min(*drawable.end()).max(*drawable.start())
}
