//! Scores a probe against many photos. Evaluation and search both use it, so they can't disagree.

use rayon::prelude::*;

use crate::aging::{Fam, age_knot};
use crate::nn::{Panels, Rounding, integers_available};

/// Photos scored by one task.
const SHARD: usize = 2048;

pub struct Index {
    shards: Vec<Panels>,
    /// Each photo's age, as the knot below it and the way on to the next.
    knots: Vec<(u8, f32)>,
}

impl Index {
    /// `photos` are readings with their ages. `probe_age` counts only if the FAM's keys are not ageless.
    pub fn new(fam: &Fam, photos: &[(&[f32], f32)], probe_age: f32) -> Self {
        // Half the bytes, since a large gallery is read at the speed of memory.
        let integers = (integers_available() && fam.width().is_multiple_of(2)).then_some(Rounding::Rows);
        let pack = |shard: &[(&[f32], f32)]| {
            Panels::pack([fam.width(), shard.len()], (&[], &[]), integers, |photo, key| {
                key.copy_from_slice(&fam.gallery_key(shard[photo].0, shard[photo].1, probe_age));
            })
        };
        let knots = photos.iter().map(|photo| age_knot(photo.1)).map(|(knot, onward)| (knot as u8, onward));
        Self { shards: photos.par_chunks(SHARD).map(pack).collect(), knots: knots.collect() }
    }

    /// Each photo's score: its cosine, or with a calibrated FAM, deviations above strangers.
    pub fn scores(&self, fam: &Fam, reading: &[f32], age: f32) -> Vec<f32> {
        let key = fam.probe_key(reading, age);
        let strangers = fam.card().strangers.as_ref().map(|strangers| strangers.against(age));
        let mut scores = vec![0.0; self.knots.len()];
        let shards = scores.par_chunks_mut(SHARD).zip(&self.shards).zip(self.knots.par_chunks(SHARD));
        shards.for_each(|((scores, keys), knots)| {
            scores.copy_from_slice(&keys.times(&key));
            let Some([means, deviations]) = &strangers else { return };
            for (score, &(knot, onward)) in scores.iter_mut().zip(knots) {
                let at =
                    |table: &[f32]| table[usize::from(knot)] * (1.0 - onward) + table[usize::from(knot) + 1] * onward;
                *score = (*score - at(means)) / at(deviations);
            }
        });
        scores
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::aging::{FamCard, Strangers};

    #[test]
    fn scores_equal_those_worked_out_pair_by_pair() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let mut table = |low: f32| [[0; 8]; 8].map(|row| row.map(|_| rng.random_range(low..0.3)));
        let strangers = Strangers { mean: table(0.0), deviation: table(0.1), tail: Vec::new() };
        let mut numbers = |count: usize| (0..count).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f32>>();
        let card = FamCard { strangers: Some(strangers.clone()), ..Default::default() };
        let fam = crate::aging::made_up_fam(&card, &[("shift", [8, 6], numbers(48))]);
        let (readings, probe) = (numbers(6 * (SHARD + 37)), numbers(6));
        let photos: Vec<_> =
            readings.chunks(6).zip(0..).map(|(reading, index)| (reading, (index % 160) as f32 / 2.0)).collect();
        for (score, (reading, age)) in
            Index::new(&fam, &photos, 19.0).scores(&fam, &probe, 19.0).into_iter().zip(photos)
        {
            let cosine =
                fam.probe_key(&probe, 19.0).iter().zip(fam.gallery_key(reading, age, 19.0)).map(|(a, b)| a * b).sum();
            assert!((score - strangers.score(cosine, 19.0, age)).abs() < 2e-3);
        }
    }
}
