//! What the faces of one group and age have in common. A matcher mistakes much of that for identity, and a
//! set of a few dozen people from one place can't show it.

use std::collections::BTreeMap;

use anyhow::Result;
use stillyou::aging::FamCard;
use stillyou::face::MatcherId;
use stillyou::nn::{Array, WeightsFile};
use stillyou::{Model, Sources};

use crate::set::Set;

pub const ARRAY: &str = "groups";
const BAND_STARTS: [f32; 5] = [3.0, 7.0, 13.0, 21.0, 40.0];
/// A mean of fewer faces would be somebody's identity.
const FEWEST_FACES: f32 = 20.0;

/// For each group and age band: the mean feature, then the mean age.
#[derive(Default)]
pub struct Groups(pub Vec<Vec<f32>>);

impl Groups {
    /// From `faces` or, without them, from the shipped FAM if it is for this matcher.
    pub fn of(faces: Option<&Set>, matcher: &MatcherId) -> Result<Self> {
        let Some(faces) = faces else { return Self::shipped(matcher) };
        let mut cells = BTreeMap::new();
        for (index, labels) in faces.samples.iter().map(|sample| &sample.labels).enumerate() {
            let (Some(age), Some(group)) = (labels.age, &labels.group) else { continue };
            let cell = (group, BAND_STARTS.partition_point(|start| *start <= age));
            let (sums, count) = cells.entry(cell).or_insert_with(|| (vec![0.0; faces.card.width + 1], 0.0));
            let values = faces.reading(index)[..faces.card.width].iter().chain([&age]);
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            *count += 1.0;
        }
        let large = cells.into_values().filter(|(_, count)| *count >= FEWEST_FACES);
        Ok(Self(large.map(|(sums, count)| sums.iter().map(|sum| sum / count).collect()).collect()))
    }

    fn shipped(matcher: &MatcherId) -> Result<Self> {
        let shipped = Sources::default().file(Model::Fam)?;
        let file = WeightsFile::open(&shipped.bytes)?;
        let fits = file.about::<FamCard>()?.matcher == *matcher;
        let rows = file.arrays()?.remove(ARRAY).filter(|_| fits);
        Ok(Self(rows.map(|rows| rows.values.chunks(rows.shape[1]).map(<[f32]>::to_vec).collect()).unwrap_or_default()))
    }

    pub fn array(&self) -> Option<Array> {
        Some(Array::new([self.0.len(), self.0.first()?.len()], self.0.concat()))
    }
}
