//! How alike two different people's keys are. Babies are far more alike than adults, so it depends on both ages.

use serde::{Deserialize, Serialize};

use crate::years::{AGE_BASIS, age_basis};

pub type AgeTable = [[f32; AGE_BASIS]; AGE_BASIS];

/// Turns a cosine into a *score*: standard deviations above strangers of the same two ages.
#[derive(Clone, Serialize, Deserialize)]
pub struct Strangers {
    pub mean: AgeTable,
    pub deviation: AgeTable,
    /// Rising scores, each with the log₁₀ of the share of strangers that reach it.
    pub tail: Vec<[f32; 2]>,
}

impl Strangers {
    /// The mean and the deviation at each knot of the other photo's age.
    pub(super) fn against(&self, age: f32) -> [[f32; AGE_BASIS]; 2] {
        let basis = age_basis(age);
        let column =
            |table: &AgeTable, knot: usize| table.iter().zip(basis).map(|(row, weight)| row[knot] * weight).sum();
        [&self.mean, &self.deviation].map(|table| std::array::from_fn(|knot| column(table, knot)))
    }

    pub fn score(&self, cosine: f32, probe_age: f32, gallery_age: f32) -> f32 {
        let basis = age_basis(gallery_age);
        let [mean, deviation] =
            self.against(probe_age).map(|knots| knots.iter().zip(basis).map(|(a, b)| a * b).sum::<f32>());
        (cosine - mean) / deviation
    }

    /// The share of strangers that reach `score`. Past the last measured point the tail is taken to fall
    /// exponentially, which is slower than a normal one does, and so errs towards caution.
    pub fn false_match_rate(&self, score: f32) -> f32 {
        let segment =
            self.tail.partition_point(|point| point[0] <= score).min(self.tail.len().saturating_sub(1)).max(1);
        let Some(&[[low, at_low], [high, at_high]]) = self.tail.get(segment - 1..=segment) else { return 1.0 };
        10f32.powf(at_low + (at_high - at_low) * (score - low) / (high - low)).min(1.0)
    }
}

/// The strangers of one search.
pub struct Crowd<'a> {
    strangers: &'a Strangers,
    photos: f32,
    centre: f32,
    spread: f32,
}

impl<'a> Crowd<'a> {
    /// A score is a lead if fewer strangers than this would reach it: one false lead in ten searches, at worst.
    const FEW: f32 = 0.1;
    /// Photos' worth of belief in the calibration, against what a gallery shows.
    const PRIOR_PHOTOS: f32 = 20.0;
    const MOST_SAMPLED: usize = 1024;

    /// Nearly all of `scores` are strangers'. The more there are, the more they are believed over the
    /// calibration: among children of one group, for example, they run higher than it says.
    pub fn of(strangers: &'a Strangers, scores: &[f32]) -> Self {
        let mut sample: Vec<f32> =
            scores.iter().copied().step_by(scores.len().div_ceil(Self::MOST_SAMPLED).max(1)).collect();
        // The best may be the child.
        if let Some(best) = (0..sample.len()).max_by(|a, b| sample[*a].total_cmp(&sample[*b])) {
            sample.swap_remove(best);
        }
        let weight = sample.len() as f32 + Self::PRIOR_PHOTOS;
        let centre = sample.iter().sum::<f32>() / weight;
        let variance = (sample.iter().map(|score| (score - centre).powi(2)).sum::<f32>() + Self::PRIOR_PHOTOS) / weight;
        Self { strangers, photos: scores.len() as f32, centre, spread: variance.sqrt() }
    }

    /// How many strangers would reach `score`.
    pub fn as_high(&self, score: f32) -> f32 {
        self.photos * self.strangers.false_match_rate((score - self.centre) / self.spread)
    }

    /// In a gallery of a few photos, the score must still be one that few strangers reach.
    pub fn is_lead(&self, score: f32) -> bool {
        self.as_high(score) * (Self::PRIOR_PHOTOS / self.photos).max(1.0) < Self::FEW
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_needs_more_in_a_larger_or_more_alike_gallery() {
        let strangers =
            Strangers { mean: [[0.0; 8]; 8], deviation: [[1.0; 8]; 8], tail: vec![[0.0, 0.0], [1.0, -1.0]] };
        let is_lead = |photos: usize, usual: f32, score: f32| {
            Crowd::of(&strangers, &[usual - 1.0, usual + 1.0].repeat(photos.div_ceil(2))[..photos]).is_lead(score)
        };
        assert!(is_lead(100, 0.0, 3.5) && !is_lead(1000, 0.0, 3.5) && !is_lead(100, 1.0, 3.5));
        assert!(!is_lead(1, 2.0, 2.0));
    }

    #[test]
    fn the_rate_follows_the_tail_and_goes_on_past_it() {
        let tail = vec![[0.0, -0.5], [2.0, -2.0], [3.0, -3.0]];
        let strangers = Strangers { mean: [[0.1; 8]; 8], deviation: [[0.2; 8]; 8], tail };
        assert!((strangers.score(0.5, 20.0, 3.5) - 2.0).abs() < 1e-5);
        for (score, rate) in [(-9.0, 1.0), (2.0, 0.01), (3.0, 0.001), (5.0, 0.00001)] {
            assert!((strangers.false_match_rate(score) / rate - 1.0).abs() < 1e-4, "{score}");
        }
    }
}
