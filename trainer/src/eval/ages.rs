//! How far the FAM's age estimate is from the truth.

use serde::Serialize;
use stillyou::aging::AgeHead;

use super::metrics::mean;
use super::{AGE_BANDS, Band};
use crate::set::Set;

#[derive(Serialize)]
pub struct AgeError {
    pub band: String,
    pub photos: usize,
    /// The mean distance, in years.
    pub error: f64,
    /// Above 0 if faces are taken for older than they are.
    pub bias: f64,
}

pub fn age_error(set: &Set, head: &AgeHead) -> Vec<AgeError> {
    let errors: Vec<_> = (set.samples.iter().enumerate())
        .filter_map(|(index, sample)| Some((sample.labels.age?, head.estimate(&set.reading(index)[..set.card.width]))))
        .map(|(age, estimate)| (age, f64::from(estimate - age)))
        .collect();
    let row = |band: Band| {
        let errors: Vec<_> = errors.iter().filter(|(age, _)| band.holds(*age)).map(|(_, error)| *error).collect();
        let (error, bias) = (mean(errors.iter().map(|error| error.abs())), mean(errors.iter().copied()));
        (!errors.is_empty()).then(|| AgeError { band: band.label(), photos: errors.len(), error, bias })
    };
    AGE_BANDS.into_iter().chain([Band(0, 200)]).filter_map(row).collect()
}
