//! CACD-VS: is this pair of photos one person?

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use stillyou::aging::Fam;
use stillyou::search::Index;

use super::Method;
use super::metrics::{Pair, verification_errors};
use crate::fit::fam::plain;
use crate::set::Set;

/// In each fold, the first half of the pairs show one person.
const FOLD_PAIRS: u32 = 400;

#[derive(Serialize)]
pub struct Accuracy {
    pub accuracy: f64,
    pub errors: usize,
}

#[derive(Serialize)]
pub struct Verification {
    pub pairs: usize,
    /// Pairs that lack a face. They count as judged "two people".
    pub incomplete: usize,
    #[serde(flatten)]
    pub methods: BTreeMap<Method, Accuracy>,
    /// Our FAM when each photo keeps its own estimated age, as the two sides of a search do.
    pub fam_at_own_ages: Accuracy,
}

/// The set has no ages, so the FAM's own estimate stands in. Except in `fam_at_own_ages`, both photos
/// get the mean of their two estimates, which err by more than they differ.
pub fn verification(set: &Set, fam: &Fam) -> Result<Verification> {
    let mut photos: BTreeMap<u32, Vec<usize>> =
        set.skipped.iter().filter_map(|labels| Some((labels.pair?, Vec::new()))).collect();
    for (index, pair) in (0..).zip(&set.samples).filter_map(|(index, sample)| Some((index, sample.labels.pair?))) {
        photos.entry(pair).or_default().push(index);
    }
    let folds: BTreeSet<_> = photos.keys().map(|pair| pair / FOLD_PAIRS).collect();
    ensure!(folds.len() > 1, "{}: a threshold needs pairs from two folds", set.name);
    let head = fam.age_head().context("the feature aging module has no age estimate; train it with --faces")?;
    let age_of = |index: usize| head.estimate(&set.reading(index)[..fam.width()]);
    let judge = |fam: &Fam, at_own_ages: bool| {
        let score = |photos: &[usize]| match *photos {
            [first, second] => {
                let own = [first, second].map(age_of);
                let [old, new] = if at_own_ages { own } else { [own[0].midpoint(own[1]); 2] };
                Index::new(fam, &[(set.reading(first), old)], new).scores(fam, set.reading(second), new)[0]
            }
            _ => f32::MIN,
        };
        let pair = |(pair, photos): (&u32, &Vec<usize>)| Pair {
            fold: pair / FOLD_PAIRS,
            same: pair % FOLD_PAIRS < FOLD_PAIRS / 2,
            score: score(photos),
        };
        let errors = verification_errors(&photos.iter().map(pair).collect::<Vec<_>>());
        Accuracy { accuracy: 1.0 - errors as f64 / photos.len() as f64, errors }
    };
    let methods = [
        (Method::Plain, judge(&plain(&set.card.matcher, set.card.width).load()?, false)),
        (Method::Fam, judge(fam, false)),
    ];
    let incomplete = photos.values().filter(|photos| photos.len() != 2).count();
    Ok(Verification { pairs: photos.len(), incomplete, methods: methods.into(), fam_at_own_ages: judge(fam, true) })
}
