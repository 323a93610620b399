//! Grows a set's faces as an estimate does, for the recipe that learns to finish them.

use std::ops::Range;

use anyhow::{Context, Result};
use burn::tensor::{Device, Tensor};
use rayon::prelude::*;
use stillyou::aging::{Growth, Unfinished};
use stillyou::face::CANVAS;
use stillyou::nn::tensor;
use stillyou::{Aging, Engine, Error, Model, OpenPhoto, Task, block_on};

use super::faces::Example;
use crate::hub::Models;
use crate::set::Set;
use crate::system::files;

/// The columns and rows of the canvas where real adults have glasses, and a moustache.
const WORN: [[Range<usize>; 2]; 2] = [[0..CANVAS, 24..58], [42..86, 72..86]];

/// 1 where the critic may look. What it sees on real faces, a finish learns to draw, through any mask of its own.
pub fn judged(device: &Device) -> Tensor<4> {
    let is_worn = |at: usize| {
        WORN.iter().any(|[columns, rows]| columns.contains(&(at % CANVAS)) && rows.contains(&(at / CANVAS)))
    };
    tensor((0..CANVAS * CANVAS).map(|at| f32::from(!is_worn(at))).collect(), [1, CANVAS, CANVAS, 1], device)
}

pub struct Growing<'a> {
    set: &'a Set,
    /// For the mesh.
    engine: Engine,
    growth: Growth,
}

impl<'a> Growing<'a> {
    pub fn new(set: &'a Set, models: &Models) -> Result<Self> {
        // No feature is used, so the set may be any matcher's.
        let shipped = Models { folder: models.folder.clone(), ..Default::default() };
        Ok(Self {
            set,
            engine: shipped.engine(Task::Estimate)?,
            growth: shipped.file(Model::Growth)?.open(Growth::load)?,
        })
    }

    pub fn grown(&self, examples: &[Example], agings: &[Aging]) -> Result<Vec<Unfinished>> {
        let grow = |(example, aging): (&Example, &Aging)| {
            let sample = &self.set.samples[example.sample];
            let face = sample.face.with_context(|| format!("{}: it holds no photos", self.set.name))?;
            let open = OpenPhoto::with_faces(files::photo(&sample.photo)?, vec![face]);
            let mesh = match block_on(self.engine.mesh(&open, &face)) {
                Err(Error::UnclearFace) => None,
                mesh => Some(mesh?),
            };
            Ok(self.growth.unfinished(open.photo(), &face, mesh, *aging))
        };
        examples.par_iter().zip(agings).map(grow).collect()
    }
}
