//! How alike two different people's keys are. Babies are far more alike than adults, so it depends on both ages.

use serde::{Deserialize, Serialize};

use crate::aging::{AGE_BASIS, age_basis};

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
    pub(crate) fn against(&self, age: f32) -> [[f32; AGE_BASIS]; 2] {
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

#[cfg(test)]
mod tests {
    use super::*;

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
