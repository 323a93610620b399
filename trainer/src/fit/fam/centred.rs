//! Our default FAM: a shift for the generator, and centred, whitened keys for search.

use anyhow::Result;
use burn::tensor::Device;
use rayon::prelude::*;
use serde::Serialize;
use stillyou::aging::{AGE_BASIS, age_basis, blend};
use stillyou::face::VIEWS;
use stillyou::nn::Arrays;

use super::algebra::{Matrix, Moments, rows_of};
use super::calibrate::{INNER_FOLDS, calibrated};
use super::{Fitted, Groups, groups};
use crate::fit::protocols::{Gallery, Protocol};
use crate::set::Cohort;

const PRINT_SHARES: [f32; 2] = [0.0, 0.5];
const WHITENINGS: [f64; 3] = [0.3, 0.5, 0.7];

/// How hard the directions that tell groups apart are shrunk. More is fairer, and finds a little less.
const GROUP_WEIGHT: f64 = 4.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Settings {
    /// How much the two grey views count.
    pub print_share: f32,
    /// 0 leaves features as they are, and 1 fully evens out how one person's photos differ.
    pub whitening: f64,
}

/// Chooses its settings and is calibrated by cross-validation among these people alone.
pub fn centred(cohort: &Cohort, groups: &Groups, device: &Device) -> Result<(Fitted, Settings)> {
    let folds = cohort.folds(INNER_FOLDS);
    let gallery = Gallery::new(cohort, &folds);
    let shares = &PRINT_SHARES[..if cohort.views == VIEWS { 2 } else { 1 }];
    let mut best: Option<(f64, Settings, Vec<Fitted>)> = None;
    for &print_share in shares {
        let solve = |fold| Solved::new(&cohort.only(|index| folds[index] != fold), print_share, groups, device);
        let solved: Vec<_> = (0..INNER_FOLDS).into_par_iter().map(solve).collect::<Result<_>>()?;
        for whitening in WHITENINGS {
            let fitted: Vec<_> = solved.iter().map(|solved| solved.whitened(whitening)).collect();
            let outcome = gallery.run(&fitted.iter().map(Fitted::load).collect::<Result<Vec<_>>>()?);
            // Reciprocal ranks move more smoothly than rank-1 does, and so choose better on few people.
            let merit = [Protocol::LongGap, Protocol::LeaveOneOut]
                .map(|protocol| outcome.reciprocal_rank(protocol))
                .iter()
                .sum();
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, Settings { print_share, whitening }, fitted));
            }
        }
    }
    let (_, settings, inner) = best.expect("there are settings to choose from");
    let fitted = Solved::new(cohort, settings.print_share, groups, device)?.whitened(settings.whitening);
    Ok((calibrated(fitted, cohort, &inner, device)?, settings))
}

/// All that does not depend on the whitening.
struct Solved {
    fitted: Fitted,
    /// The covariance of one person's differences, scaled to the trace of I.
    within: Matrix,
    /// The covariance of the groups' means, on the scale at which a feature's is I.
    between_groups: Matrix,
}

fn difference(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

impl Solved {
    fn new(cohort: &Cohort, print_share: f32, groups: &Groups, device: &Device) -> Result<Self> {
        let (members, width) = (&cohort.members, cohort.width);
        let basis = |index: usize| age_basis(members[index].age);
        let changes = cohort.pairs().map(|(from, to)| {
            [difference(&basis(to), &basis(from)), difference(cohort.feature(to), cohort.feature(from))].concat()
        });
        let shift = Moments::of([AGE_BASIS, width], changes, device)?.ridge(10.0)?;

        let view_weights = match cohort.views {
            VIEWS => vec![1.0 - print_share, 1.0 - print_share, print_share, print_share],
            _ => vec![1.0],
        };
        let features: Vec<_> = members.iter().map(|member| blend(member.reading, &view_weights, width)).collect();
        let rows = features.iter().enumerate().map(|(index, feature)| [&basis(index), &feature[..]].concat());
        let means = Moments::of([AGE_BASIS, width], rows, device)?.ridge(1.0)?;
        let centre = |feature: &[f32], age: f32| {
            let mean = means.tr_mul(&Matrix::from_iterator(AGE_BASIS, 1, age_basis(age).map(f64::from)));
            difference(feature, &rows_of(&mean).values)
        };
        let ageless: Vec<_> =
            features.iter().zip(members).map(|(feature, member)| centre(feature, member.age)).collect();
        let between_groups =
            Moments::of([width, 0], groups.0.iter().map(|row| centre(&row[..width], row[width])), device)?.xx;
        let between_groups = between_groups * (width as f64 / groups.0.len().max(1) as f64);

        // Pairs count by their gap, since what changes over many years is what a search must ignore.
        let changes = cohort.pairs().filter(|(a, b)| a < b).map(|(a, b)| {
            let weight = (members[a].age.ln_1p() - members[b].age.ln_1p()).abs().sqrt();
            difference(&ageless[a], &ageless[b]).into_iter().map(move |change| change * weight)
        });
        let within = Moments::of([width, 0], changes, device)?.xx;
        let within = &within * (width as f64 / within.trace().max(1e-12));
        let mut fitted =
            Fitted::new(cohort, Arrays::from([("shift".into(), rows_of(&shift)), ("means".into(), rows_of(&means))]));
        fitted.card.view_weights = view_weights;
        fitted.arrays.extend(groups.array().map(|array| (groups::ARRAY.into(), array)));
        Ok(Self { fitted, within, between_groups })
    }

    fn whitened(&self, whitening: f64) -> Fitted {
        let identity = Matrix::identity(self.within.nrows(), self.within.nrows());
        let unwanted = &self.within * whitening + &identity * (1.0 - whitening) + &self.between_groups * GROUP_WEIGHT;
        let root = unwanted.cholesky().and_then(|factors| factors.l().solve_lower_triangular(&identity));
        let projection = root.expect("a covariance plus part of I is positive definite").transpose();
        let mut fitted = self.fitted.clone();
        fitted.arrays.insert("projection".into(), rows_of(&projection));
        fitted
    }
}
