//! The `youngest` protocol, with aged pictures in place of aged features.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use stillyou::aging::Fam;

use super::Export;
use super::studio::{Studio, cosine};
use crate::eval::metrics::{interval, mean};
use crate::fit::protocols::{CHILD, Gallery};
use crate::set::Cohort;
use crate::system::progress;

const TARGET_AGES: [f32; 5] = [12.0, 16.0, 20.0, 28.0, 45.0];

#[derive(Serialize)]
pub struct Retrieval {
    pub kind: &'static str,
    pub rank1: f64,
    pub interval: [f64; 2],
    /// In years, by the FAM's own age estimate, over photos taken in childhood.
    pub age_error: Option<f64>,
}

/// A picture's name, and the FAM for each fold. The old photo has none.
pub type Kind<'a> = (&'static str, Option<&'a [Fam]>);

pub fn retrieval(
    studio: &Studio,
    cohort: &Cohort,
    folds: &[usize],
    kinds: &[Kind],
    export: Option<&Export>,
) -> Result<Vec<Retrieval>> {
    let members = &cohort.members;
    let gallery = Gallery::new(cohort, folds);
    let (youngest, probes): (Vec<_>, Vec<_>) = (gallery.youngest().collect(), gallery.later_photos().collect());
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(export) = export {
        probes
            .iter()
            .for_each(|(probe, _)| export.probe(&studio.set.samples[members[*probe].sample], members[*probe].person));
    }

    // For each old photo and kind, the feature at each target age.
    let bar = progress::bar("Aging", youngest.len());
    let draw = |old: &usize| -> Result<Vec<Vec<Option<Vec<f32>>>>> {
        let (member, sitting) = (members[*old], studio.sit(members[*old].sample)?);
        let feature = |(kind, fams): &Kind, to: f32| {
            // A photo that gets no estimate finds nobody.
            let Some(sitting) = &sitting else { return Ok(None) };
            let picture =
                fams.map_or_else(|| studio.original(sitting), |fams| studio.aged(sitting, &fams[folds[*old]], to))?;
            export.map(|export| export.picture(kind, member.person, [member.age, to], &picture)).transpose()?;
            Ok(picture.face.map(|(_, feature)| feature))
        };
        let ages = |kind: &Kind| if kind.1.is_some() { TARGET_AGES.to_vec() } else { vec![member.age] };
        bar.inc(1);
        kinds.iter().map(|kind| ages(kind).into_iter().map(|to| feature(kind, to)).collect()).collect()
    };
    let drawn: Vec<_> = youngest.par_iter().map(draw).collect::<Result<_>>()?;

    let age_head = studio.engine.fam()?.age_head();
    let score = |(index, (kind, fams)): (usize, &Kind)| {
        let hit = |(probe, own): &(usize, usize)| {
            let miss = |target: &usize| (TARGET_AGES[*target] / members[*probe].age).ln().abs();
            let nearest = (0..drawn[0][index].len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0);
            let likeness = |old: usize| {
                drawn[old][index][nearest].as_ref().map_or(-1.0, |aged| cosine(aged, cohort.feature(*probe)))
            };
            let first = (0..youngest.len()).all(|old| old == *own || likeness(old) < likeness(*own));
            (members[*probe].person, f64::from(first))
        };
        let hits: Vec<_> = probes.iter().map(hit).collect();
        let age_error = age_head.filter(|_| fams.is_some()).map(|head| {
            let children = youngest.iter().zip(&drawn).filter(|(old, _)| members[**old].age <= CHILD);
            let pictures = children.flat_map(|(_, drawn)| drawn[index].iter().zip(TARGET_AGES));
            mean(pictures.filter_map(|(feature, to)| Some(f64::from(head.estimate(feature.as_ref()?) - to).abs())))
        });
        Retrieval { kind, rank1: mean(hits.iter().map(|hit| hit.1)), interval: interval(hits, 0), age_error }
    };
    Ok(kinds.iter().enumerate().map(score).collect())
}
