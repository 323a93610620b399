//! How often a search marks a lead, when the child is in the gallery and when not.

use anyhow::{Context, Result};
use serde::Serialize;
use stillyou::aging::Fam;
use stillyou::search::{Crowd, Index};

use super::identification::FOLDS;
use super::metrics::share;
use crate::fit::protocols::{CHILD, Gallery};
use crate::set::Cohort;
use crate::set::Set;

const CASES: usize = 1000;

#[derive(Serialize)]
pub struct Leads {
    pub cases: usize,
    pub searches: usize,
    /// The share of searches that mark the child's own case.
    pub right: f64,
    /// The share that mark any case once the child's own is taken out.
    pub absent: f64,
}

/// The `youngest` protocol, with children from `others` added. `fams[k]` never saw fold `k`.
pub fn leads(cohort: &Cohort, others: Option<&Set>, fams: &[Fam]) -> Result<Option<Leads>> {
    let (folds, readings) = (cohort.folds(FOLDS), cohort.readings());
    let gallery = Gallery::new(cohort, &folds);
    let mut cases: Vec<_> = gallery.youngest().map(|old| readings[old]).collect();
    if let Some(others) = others {
        fams[0]
            .require(&others.card.matcher, others.card.width, others.card.views)
            .with_context(|| others.name.clone())?;
        let child =
            |index: usize| Some((others.reading(index), others.samples[index].labels.age.filter(|age| *age <= CHILD)?));
        let children: Vec<_> = (0..others.samples.len()).filter_map(child).collect();
        let room = CASES.saturating_sub(cases.len()).min(children.len());
        cases.extend((0..room).map(|place| children[place * children.len() / room]));
    }
    let mut outcomes = Vec::new();
    for (fold, fam) in fams.iter().enumerate() {
        let Some(strangers) = &fam.card().strangers else { return Ok(None) };
        let index = Index::new(fam, &cases, 0.0);
        for (probe, own) in gallery.later_photos().filter(|(probe, _)| folds[*probe] == fold) {
            let mut scores = index.scores(fam, readings[probe].0, readings[probe].1);
            let right = Crowd::of(strangers, &scores).is_lead(scores[own]);
            scores.remove(own);
            let crowd = Crowd::of(strangers, &scores);
            outcomes.push([right, scores.iter().any(|score| crowd.is_lead(*score))]);
        }
    }
    let [right, absent] = [0, 1].map(|which| share(outcomes.iter().map(|outcome| outcome[which])));
    Ok((!outcomes.is_empty()).then_some(Leads { cases: cases.len(), searches: outcomes.len(), right, absent }))
}
