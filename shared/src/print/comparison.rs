//! The picture that people save: the original beside the estimate, with a caption strip below.

use std::borrow::Cow;

use image::RgbImage;

use super::block::{Align, Block};
use super::captions::captions;
use super::lettering::{Lettering, Style, Typesetter};
use super::page::BLACK;
use crate::aging::Estimate;
use crate::photo::Photo;
use crate::photo::encode::{self, Making, Rows};
use crate::text::{Language, Result};

pub struct Comparison<'a> {
    estimate: &'a Estimate,
    language: Language,
    is_alone: bool,
    least_width: u32,
}

/// A tiny portrait is set on a wider panel, so that its caption can still be read.
const NARROWEST_PANEL: u32 = 140;
/// A phone shows two of these side by side about as they are.
const SHARED_WIDTH: u32 = 480;

impl<'a> Comparison<'a> {
    pub fn of(estimate: &'a Estimate, language: Language) -> Self {
        Self { estimate, language, is_alone: false, least_width: 0 }
    }

    /// Without the original, for a layout that shows it elsewhere.
    pub fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    /// With a small face enlarged, to be looked at and sent as it is.
    pub fn enlarged(self) -> Self {
        Self { least_width: SHARED_WIDTH, ..self }
    }

    pub fn to_png(&self, typesetter: &mut dyn Typesetter) -> Result<Vec<u8>> {
        encode::png(&self.lay_out(typesetter)?)
    }

    pub fn to_jpeg(&self, typesetter: &mut dyn Typesetter) -> Result<Vec<u8>> {
        encode::jpeg(&self.lay_out(typesetter)?, Making::Computed)
    }

    fn sized(&self, picture: &'a RgbImage) -> Cow<'a, RgbImage> {
        match picture.width() < self.least_width {
            true => Cow::Owned(Photo::new(picture.clone()).fitted([self.least_width as f32, f32::MAX])),
            false => Cow::Borrowed(picture),
        }
    }

    fn lay_out(&self, typesetter: &mut dyn Typesetter) -> Result<Layout<'a>> {
        let ([of_original, of_estimate], lettering) =
            (captions(self.estimate, self.language), &mut Lettering::new(typesetter));
        let original = (!self.is_alone).then(|| (self.sized(self.estimate.original()), of_original, false));
        let mut panels: Vec<_> =
            original.into_iter().chain([(self.sized(&self.estimate.picture), of_estimate, true)]).collect();
        if self.language.is_right_to_left() {
            panels.reverse();
        }
        let width = panels[0].0.width().max(NARROWEST_PANEL);
        let (gap, mut pictures, mut labels) = (width / 50, Vec::new(), Vec::new());
        for (index, (picture, words, bold)) in (0..).zip(panels) {
            pictures.push((index * (width + gap) + (width - picture.width()) / 2, picture));
            let line = lettering.line(&words, Style { size: width as f32 / 16.0, bold }, width as f32 * 0.96)?;
            let caption = Block::text(vec![line], BLACK, Align::Middle);
            labels.push(caption.within([width as f32, (width * 11 / 80) as f32]));
        }
        let strip = Block::row(labels, gap as f32, Align::Middle, false).draw(lettering)?.pixels;
        Ok(Layout { pictures, strip })
    }
}

struct Layout<'a> {
    /// Each with its left edge.
    pictures: Vec<(u32, Cow<'a, RgbImage>)>,
    strip: RgbImage,
}

impl Layout<'_> {
    fn strip_top(&self) -> u32 {
        self.pictures[0].1.height()
    }
}

impl Rows for Layout<'_> {
    fn size(&self) -> (u32, u32) {
        (self.strip.width(), self.strip_top() + self.strip.height())
    }

    fn row(&self, y: u32, into: &mut [u8]) {
        if let Some(y) = y.checked_sub(self.strip_top()) {
            return self.strip.row(y, into);
        }
        into.fill(255);
        for (left, picture) in &self.pictures {
            picture.row(y, &mut into[*left as usize * 3..][..picture.width() as usize * 3]);
        }
    }
}
