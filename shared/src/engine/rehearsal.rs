//! Runs each of an engine's networks once, so that a GPU can be held against the CPU before it is trusted.

use super::{Engine, OpenPhoto, Task};
use crate::aging::{Aging, Drawing};
use crate::nn::values;
use crate::text::Result;

// How far two sound devices may be apart, with the CPU's rounding to 16 bits.
const CELL: f32 = 0.1;
const PIXELS: f32 = 1.5;
const FEATURE: f32 = 0.02;
const COLOUR: f32 = 0.04;
const FLOW: f32 = 0.01;

/// Each network's numbers, and how far they may be from another device's.
pub struct Rehearsal(Vec<(Vec<f32>, f32)>);

impl Rehearsal {
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self.0.iter().zip(&other.0).all(|((ours, most), (theirs, _))| {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() <= *most)
            })
    }
}

impl Engine {
    /// For a photo of one child. Give both devices the same `open`, so that their crops are the same.
    pub async fn rehearse(&self, open: &OpenPhoto, task: Task) -> Result<Rehearsal> {
        let (photo, face) = (open.photo(), open.face(None)?);
        // One look, since a search for faces among wrong numbers may find no end of them.
        let cells = self.detector.trace(face.canvas(photo)).await?;
        let mesh = self.mesh_finder()?.find(photo, &face).await?.mesh.values().collect();
        // A GPU compiles a kernel for each size of batch, so the batch is the one that the task uses.
        let features = match task {
            Task::Estimate => self.feature(open, &face).await?,
            _ => self.matcher()?.reading(&face.crop(photo)).await?,
        };
        let mut numbers = vec![(cells, CELL), (mesh, PIXELS)];
        if let Some(generator) = &self.generator {
            let identity = self.identity(features[..generator.width()].to_vec())?;
            let aging = Aging { from: 5.0, to: 30.0, sex: None };
            match generator.finish(&self.encode(face.canvas(photo))?, identity, &[aging]) {
                Drawing::Face(face) => numbers.push((values(face).await?, COLOUR)),
                Drawing::Edit { colour, flow } => {
                    numbers.extend([(values(colour).await?, COLOUR), (values(flow).await?, FLOW)]);
                }
            }
        }
        numbers.push((features, FEATURE));
        Ok(Rehearsal(numbers))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_a_missing_or_an_undefined_number_is_no_agreement() {
        let of = |second: &[f32]| Rehearsal(vec![(vec![9.0], 1.0), (second.to_vec(), 0.1)]);
        assert!(of(&[1.0, 2.0]).agrees_with(&of(&[1.05, 2.0])));
        for wrong in [&[1.0, 2.2][..], &[1.0], &[1.0, f32::NAN]] {
            assert!(!of(&[1.0, 2.0]).agrees_with(&of(wrong)), "{wrong:?}");
        }
    }
}
