//! When a score is a lead.

use crate::aging::Strangers;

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
}
