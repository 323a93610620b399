//! Rates, and how far to trust them.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::fit::protocols::Trial;

const RESAMPLES: usize = 2000;

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count)
}

pub fn share(flags: impl IntoIterator<Item = bool>) -> f64 {
    mean(flags.into_iter().map(f64::from))
}

/// The 95% interval of the mean of `(person, value)`. People are resampled, because one person's trials
/// succeed and fail together.
pub fn interval(values: impl IntoIterator<Item = (usize, f64)>, seed: u64) -> [f64; 2] {
    let mut people = BTreeMap::<_, [f64; 2]>::new();
    for (person, value) in values {
        let [sum, count] = people.entry(person).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    let (people, mut rng): (Vec<_>, _) = (people.into_values().collect(), StdRng::seed_from_u64(seed));
    let resample = |_| {
        let drawn = (0..people.len()).map(|_| people[rng.random_range(0..people.len())]);
        let [sum, count] = drawn.fold([0.0; 2], |total, person| [total[0] + person[0], total[1] + person[1]]);
        sum / count
    };
    let mut means: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    means.sort_by(f64::total_cmp);
    [means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]]
}

/// The score that a search must pass, if at most `false_accepts` of the same searches may pass it
/// when their person is taken out of the gallery.
pub fn open_set_threshold(trials: &[Trial], false_accepts: f64) -> f32 {
    let mut absent: Vec<f32> = trials.iter().map(|trial| trial.best_stranger).collect();
    absent.sort_by(|a, b| b.total_cmp(a));
    absent[(absent.len() as f64 * false_accepts) as usize]
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub fold: u32,
    pub same: bool,
    pub score: f32,
}

/// How many pairs are judged wrongly, each fold by the threshold that is best on the others.
pub fn verification_errors(pairs: &[Pair]) -> usize {
    let mut sorted = pairs.to_vec();
    sorted.sort_by(|a, b| a.score.total_cmp(&b.score));
    let folds: std::collections::BTreeSet<_> = pairs.iter().map(|pair| pair.fold).collect();
    let errors_in = |fold: u32| {
        let others: Vec<_> = sorted.iter().filter(|pair| pair.fold != fold).collect();
        // Raising the threshold past a pair mends it if they are two people, and breaks it if they are one.
        let (mut change, mut best) = (0, (0, f32::NEG_INFINITY));
        for (index, pair) in others.iter().enumerate() {
            change += if pair.same { 1 } else { -1 };
            let next = others.get(index + 1).map_or(f32::INFINITY, |next| next.score);
            if change < best.0 && next > pair.score {
                best = (change, pair.score.midpoint(next));
            }
        }
        pairs.iter().filter(|pair| pair.fold == fold && (pair.score > best.1) != pair.same).count()
    };
    folds.into_iter().map(errors_in).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_counts_people_and_not_trials() {
        assert_eq!(interval((0..200).map(|trial| (trial % 2, (trial % 2) as f64)), 0), [0.0, 1.0]);
        let [low, high] = interval((0..400).map(|person| (person, (person % 2) as f64)), 0);
        // 0.5 ± 1.96 × 0.5 / √400.
        assert!((low - 0.451).abs() < 0.006 && (high - 0.549).abs() < 0.006, "{low} {high}");
    }

    #[test]
    fn the_open_set_threshold_lets_the_allowed_share_through() {
        let trial = |index: usize| Trial { probe: 0, mate: 0, rank: 1, score: 0.0, best_stranger: index as f32 };
        assert_eq!(open_set_threshold(&(1..=200).map(trial).collect::<Vec<_>>(), 0.01), 198.0);
        assert_eq!(open_set_threshold(&(1..=50).map(trial).collect::<Vec<_>>(), 0.01), 50.0);
    }

    #[test]
    fn each_fold_is_judged_by_the_others_threshold() {
        // Fold 0 gives 0.5 and fold 1 gives 0.7, so each gets one of the other's pairs wrong.
        let pairs = [(0, false, 0.4), (0, true, 0.6), (0, true, 0.9), (1, false, 0.1), (1, false, 0.6), (1, true, 0.8)];
        assert_eq!(verification_errors(&pairs.map(|(fold, same, score)| Pair { fold, same, score })), 2);
    }
}
