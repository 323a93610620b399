//! Measures how alike different people are to a FAM, on people that it was not fitted to.

use anyhow::Result;
use burn::tensor::Device;
use stillyou::aging::{AGE_BASIS, Strangers, age_basis};

use super::Fitted;
use super::algebra::Moments;
use crate::fit::protocols::for_each_probe;
use crate::set::Cohort;

pub const INNER_FOLDS: usize = 4;
/// Photos of one fold that are compared, so that time grows no faster than the set.
const MOST_PHOTOS: usize = 800;
/// Pairs' worth of belief that two ages are like all others.
const PRIOR_PAIRS: f64 = 30.0;
/// A point of the tail rests on at least this many pairs.
const FEWEST_IN_TAIL: f32 = 10.0;

struct Pair {
    ages: [f32; 2],
    cosine: f32,
}

/// `inner[k]` was fitted as `fitted` was, but without fold `k` of [`INNER_FOLDS`].
pub fn calibrated(mut fitted: Fitted, cohort: &Cohort, inner: &[Fitted], device: &Device) -> Result<Fitted> {
    let folds = cohort.folds(INNER_FOLDS);
    let mut pairs = Vec::new();
    for (fold, fam) in inner.iter().enumerate() {
        let unseen = cohort.only(|index| folds[index] == fold);
        let unseen = unseen.only(|index| index % unseen.members.len().div_ceil(MOST_PHOTOS) == 0);
        let rows = for_each_probe(
            &fam.load()?,
            &unseen,
            |_| true,
            |probe, scores| {
                let probe = unseen.members[probe];
                let strangers = unseen.members.iter().zip(scores).filter(|(other, _)| other.person != probe.person);
                strangers
                    .map(|(other, cosine)| Pair { ages: [probe.age, other.age], cosine: *cosine })
                    .collect::<Vec<_>>()
            },
        );
        pairs.extend(rows.into_iter().flatten());
    }
    if pairs.len() < 200 {
        return Ok(fitted);
    }
    let mean = by_ages(&pairs, |pair| pair.cosine, device)?;
    let mut strangers = Strangers { mean, deviation: [[1.0; AGE_BASIS]; AGE_BASIS], tail: Vec::new() };
    let score = |strangers: &Strangers, pair: &Pair| strangers.score(pair.cosine, pair.ages[0], pair.ages[1]);
    // The mean distance of a normal value from its mean is 0.8 deviations.
    let deviation = by_ages(&pairs, |pair| score(&strangers, pair).abs() * 1.2533, device)?;
    let least = deviation.as_flattened().iter().sum::<f32>() / (AGE_BASIS * AGE_BASIS) as f32 / 2.0;
    strangers.deviation = deviation.map(|row| row.map(|value| value.max(least).max(1e-6)));

    let mut scores: Vec<f32> = pairs.iter().map(|pair| score(&strangers, pair)).collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    let points = [-0.3, -1.0, -2.0, -3.0, -4.0, -5.0]
        .map(|log_rate: f32| (scores.len() as f32 * 10f32.powf(log_rate), log_rate));
    let measured = points.into_iter().filter(|(rank, _)| *rank >= FEWEST_IN_TAIL);
    strangers.tail = measured.map(|(rank, log_rate)| [scores[rank as usize], log_rate]).collect();
    strangers.tail.dedup_by(|next, kept| next[0] <= kept[0]);
    fitted.card.strangers = Some(strangers);
    Ok(fitted)
}

/// Fits a value as a smooth function of both ages.
fn by_ages(pairs: &[Pair], value: impl Fn(&Pair) -> f32, device: &Device) -> Result<[[f32; AGE_BASIS]; AGE_BASIS]> {
    let overall = (pairs.iter().map(|pair| f64::from(value(pair))).sum::<f64>() / pairs.len() as f64) as f32;
    let rows = pairs.iter().map(|pair| {
        let [probe, other] = pair.ages.map(age_basis);
        probe.into_iter().flat_map(move |weight| other.map(|other| weight * other)).chain([value(pair) - overall])
    });
    let table = Moments::of([AGE_BASIS * AGE_BASIS, 1], rows, device)?.ridge(PRIOR_PAIRS)?;
    Ok(std::array::from_fn(|row| std::array::from_fn(|column| overall + table[row * AGE_BASIS + column] as f32)))
}
