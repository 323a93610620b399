//! Spares most steps of a slider the encoder, which is half of the generator's work.
//!
//! A face grown to 17 and one grown to 19 differ by under a pixel of the canvas, so they share one encoding.

use std::sync::{Mutex, PoisonError};

use crate::aging::{Aging, Encoding};
use crate::text::Result;

/// In the logarithm of the age plus two. Ten such steps cover the ages from 1 to 45.
const STEP: f32 = 0.3;
/// Each takes 3 MB.
const KEPT: usize = 3;

#[derive(Default)]
pub struct Encodings(Mutex<Vec<(Aging, Encoding)>>);

impl Encodings {
    /// The encoding at the step nearest to the target, whichever were asked for before.
    pub fn near(&self, aging: Aging, encode: impl FnOnce(Aging) -> Result<Encoding>) -> Result<Encoding> {
        let nearby = Aging { to: (((aging.to + 2.0).ln() / STEP).round() * STEP).exp() - 2.0, ..aging };
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, encoding)) = kept().iter().find(|(known, _)| *known == nearby) {
            return Ok(encoding.clone());
        }
        let encoding = encode(nearby)?;
        let mut kept = kept();
        kept.insert(0, (nearby, encoding.clone()));
        kept.truncate(KEPT);
        Ok(encoding)
    }
}
