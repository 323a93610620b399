//! Which ages the engine can draw, and which given ages it doubts.

use std::ops::RangeInclusive;

use super::{Engine, Sitter};
use crate::aging::{Aging, target_for};
use crate::text::{Error, OLDEST, Result};

impl Engine {
    pub fn target_ages(&self) -> Result<RangeInclusive<f32>> {
        let [youngest, oldest] = self.generator()?.card().target_ages;
        Ok(youngest..=oldest)
    }

    /// The age at which to draw someone who is `age` today: their whole years, or the nearest that can be drawn.
    pub fn target_for(&self, age: f32) -> Result<f32> {
        Ok(target_for(age, &self.target_ages()?))
    }

    pub fn check(&self, aging: Aging) -> Result<()> {
        let fit = self.target_ages()?;
        if !(0.0..=OLDEST).contains(&aging.from) {
            Err(Error::ImpossibleAge(aging.from))
        } else if !fit.contains(&aging.to) {
            Err(Error::AgeOutOfRange { age: aging.to, fit })
        } else {
            Ok(())
        }
    }

    /// How old the face looks, if that is so far from `given` that the user may have mistyped.
    pub fn doubt(&self, sitter: &Sitter, given: f32) -> Option<f32> {
        const UNLIKELY_GAP: f32 = 1.2;
        const UNLIKELY_YEARS: f32 = 10.0;
        let seen = self.fam.as_ref()?.age_head()?.estimate(&sitter.study.feature);
        let is_far =
            Aging { from: given, to: seen, sex: None }.gap() > UNLIKELY_GAP && (seen - given).abs() > UNLIKELY_YEARS;
        is_far.then_some(seen)
    }
}
