//! Which faces a run trains on, how it pairs them, and what it learns of age from their features.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use burn::tensor::{Device, Tensor};
use rand::distr::weighted::WeightedIndex;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use stillyou::aging::{AGE_BASIS, UnfinishedFaces, age_basis};
use stillyou::nn::{Array, tensor};
use stillyou::{Aging, Sex};

use super::augment::{Jitter, Print};
use super::critic::labels;
use super::growing::{Growing, judged};
use super::losses::Batch;
use super::pixels::Pixels;
use super::settings::{Recipe, Settings};
use crate::fit::fam::{Moments, rows_of};
use crate::set::{Labels, Set, UTKFACE_GROUPS};

/// Age bands are drawn almost evenly, or the many adults would crowd out the children.
const BAND_STARTS: [f32; 10] = [2.0, 4.0, 7.0, 10.0, 13.0, 16.0, 20.0, 26.0, 36.0, 51.0];
const FEATURE_NOISE: f32 = 0.015;
/// How often the generator is told the sex, so that it also learns to do without.
const SEX_GIVEN: f64 = 0.7;
/// How often a finish's pair that would make a face younger is taken the other way, as nearly all estimates are.
const TURNED_ROUND: f64 = 0.75;
const FEWEST_GROUP_SLOTS: usize = 6;

#[derive(Clone, Copy)]
pub struct Example {
    pub sample: usize,
    pub age: f32,
    pub sex: Option<Sex>,
    group: Option<usize>,
}

struct Pool {
    examples: Vec<Example>,
    chances: WeightedIndex<f64>,
}

impl Pool {
    fn draw(&self, rng: &mut StdRng) -> Example {
        self.examples[rng.sample(&self.chances)]
    }
}

pub struct Faces {
    everyone: Pool,
    /// A partner has its source's sex and group, so that age is all that the generator learns to change.
    alike: BTreeMap<(Option<Sex>, Option<usize>), Pool>,
    pub held_out: Vec<Example>,
    pub groups: usize,
    /// The feature's shift with age, fitted to the training faces alone.
    pub shift: Array,
    /// From a feature and a 1 to log(2 + age).
    pub age_line: Array,
}

fn group_names(set: &Set) -> Vec<&str> {
    let names: BTreeSet<_> = set.samples.iter().filter_map(|sample| sample.labels.group.as_deref()).collect();
    let mut names: Vec<_> = names.into_iter().collect();
    // UTKFace's own order first, which is the one that the reference's critic knows.
    names.sort_by_key(|name| UTKFACE_GROUPS.iter().position(|known| known == name).unwrap_or(usize::MAX));
    names
}

/// Holds out whole people, and at most a fifth of the faces.
fn split(examples: Vec<Example>, set: &Set, wanted: usize) -> [Vec<Example>; 2] {
    let mut people = BTreeMap::<_, Vec<_>>::new();
    let wanted = wanted.min(examples.len() / 5).max(1);
    for example in examples {
        people
            .entry(set.samples[example.sample].labels.person.as_deref().ok_or(example.sample))
            .or_default()
            .push(example);
    }
    let mut people: Vec<_> = people.into_values().collect();
    // Whatever the run's seed, so that runs can be compared.
    people.shuffle(&mut StdRng::seed_from_u64(0));
    let mut parts = [Vec::new(), Vec::new()];
    for photos in people {
        parts[usize::from(parts[1].len() < wanted)].extend(photos);
    }
    parts[1].truncate(wanted);
    parts
}

impl Faces {
    pub fn new(set: &Set, settings: &Settings) -> Result<Self> {
        ensure!(set.card.has_pictures, "{}: it holds imported features, and a generator needs photos", set.name);
        let (names, width) = (group_names(set), set.card.width);
        let groups = names.len().max(FEWEST_GROUP_SLOTS);
        ensure!(groups <= 64, "{}: it has {groups} groups, and the limit is 64", set.name);
        let example = |(sample, Labels { age, sex, group, .. }): (usize, &Labels)| {
            Some(Example {
                sample,
                // The old wear glasses, which a finish must not learn to draw.
                age: age.filter(|age| settings.recipe != Recipe::Finish || *age <= settings.oldest)?,
                sex: *sex,
                group: names.iter().position(|name| Some(*name) == group.as_deref()),
            })
        };
        let examples = set.samples.iter().map(|sample| &sample.labels).enumerate().filter_map(example).collect();
        let [training, held_out] = split(examples, set, settings.held_out);
        ensure!(!training.is_empty(), "{}: training needs photos of at least two people, with ages", set.name);

        let feature = |example: &Example| set.reading(example.sample)[..width].iter().copied();
        let rows = training.iter().map(|example| {
            let others = [Sex::Male, Sex::Female].map(|sex| example.sex == Some(sex));
            let others = others.into_iter().chain((0..groups).map(|slot| example.group == Some(slot)));
            age_basis(example.age).into_iter().chain(others.map(f32::from)).chain(feature(example))
        });
        let shift = Moments::of([AGE_BASIS + 2 + groups, width], rows, &Device::flex())?.ridge(1.0)?;
        let rows = training.iter().map(|example| feature(example).chain([1.0, (example.age + 2.0).ln()]));
        let age_line = rows_of(&Moments::of([width + 1, 1], rows, &Device::flex())?.ridge(1.0)?);

        let band = |example: &Example| BAND_STARTS.partition_point(|start| *start <= example.age);
        let mut band_sizes = [0f64; BAND_STARTS.len() + 1];
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for example in &training {
            band_sizes[band(example)] += 1.0;
            alike.entry((example.sex, example.group)).or_default().push(*example);
        }
        let pool = |examples: Vec<Example>| {
            let chances = WeightedIndex::new(examples.iter().map(|example| band_sizes[band(example)].powf(-0.75)));
            Pool { chances: chances.expect("a pool has faces"), examples }
        };
        let alike = alike.into_iter().map(|(kind, examples)| (kind, pool(examples))).collect();
        Ok(Self {
            everyone: pool(training),
            alike,
            held_out,
            groups,
            shift: rows_of(&shift.rows(0, AGE_BASIS).into()),
            age_line,
        })
    }

    pub fn trained_on(&self) -> BTreeSet<usize> {
        self.everyone.examples.iter().map(|example| example.sample).collect()
    }

    /// What to add to each feature to age it.
    pub fn shifts(&self, agings: &[Aging], device: &Device) -> Tensor<2> {
        let change =
            |aging: &Aging| age_basis(aging.to).into_iter().zip(age_basis(aging.from)).map(|(to, from)| to - from);
        let changes = tensor(agings.iter().flat_map(change).collect(), [agings.len(), AGE_BASIS], device);
        changes.matmul(tensor(self.shift.values.clone(), [AGE_BASIS, self.shift.shape[1]], device))
    }

    /// On the pixels' device, ready for gradients.
    pub fn batch(
        &self,
        pixels: &Pixels,
        growing: Option<&Growing>,
        settings: &Settings,
        rng: &mut StdRng,
    ) -> Result<Batch> {
        let count = settings.batch;
        let mut sources: Vec<_> = (0..count).map(|_| self.everyone.draw(rng)).collect();
        let mut partners: Vec<_> =
            sources.iter().map(|source| self.alike[&(source.sex, source.group)].draw(rng)).collect();
        if growing.is_some() {
            let backwards = sources.iter_mut().zip(&mut partners).filter(|(source, partner)| source.age > partner.age);
            backwards
                .filter(|_| rng.random_bool(TURNED_ROUND))
                .for_each(|(source, partner)| std::mem::swap(source, partner));
        }
        let prints: Vec<_> = (0..count).map(|_| Print::draw(rng, settings.prints)).collect();
        let [(source_pixels, source_mask), (partner_pixels, partner_mask)] = [&sources, &partners]
            .map(|examples| pixels.gather(&examples.iter().map(|example| example.sample).collect::<Vec<_>>()));
        let device = &source_pixels.device().autodiff();
        let aging = |(source, partner): (&Example, &Example)| Aging {
            from: source.age,
            to: partner.age,
            sex: source.sex.filter(|_| rng.random_bool(SEX_GIVEN)),
        };
        let agings: Vec<_> = sources.iter().zip(&partners).map(aging).collect();
        let width = self.shift.shape[1];
        let noise = (0..count * width).map(|_| rng.sample::<f32, _>(rand_distr::StandardNormal) * FEATURE_NOISE);
        let labels = [&partners, &sources].map(|examples| {
            let values: Vec<_> = examples.iter().flat_map(|e| labels(e.age, e.sex, e.group, self.groups)).collect();
            let shape = [count, values.len() / count];
            tensor(values, shape, device)
        });
        let grown = growing.map(|growing| growing.grown(&sources, &agings)).transpose()?.map(|mut faces| {
            faces.iter_mut().zip(&prints).filter(|(_, print)| print.mirrored).for_each(|(face, _)| face.mirror());
            let mut faces = UnfinishedFaces::new(faces, device);
            faces.canvases = Print::fade(&prints, faces.canvases);
            faces
        });
        let mask = Print::mirror(&prints, source_mask * partner_mask);
        let mask = if grown.is_some() { mask * judged(device) } else { mask };
        Ok(Batch {
            grown,
            sources: Print::apply(&prints, source_pixels).autodiff(),
            partners: Print::apply(&prints, partner_pixels).autodiff(),
            mask: mask.autodiff(),
            shifts: self.shifts(&agings, device) + tensor(noise.collect(), [count, width], device),
            jitters: [0; 2].map(|_| (0..count).map(|_| Jitter::draw(rng)).collect()),
            labels,
            prints,
            agings,
        })
    }
}
