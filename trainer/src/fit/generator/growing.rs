//! Grows a set's faces as an estimate does, for the recipe that learns to finish them.

use anyhow::{Context, Result};
use rayon::prelude::*;
use stillyou::aging::{Growth, Unfinished};
use stillyou::{Aging, Engine, Error, Model, OpenPhoto, Task, block_on};

use super::faces::Example;
use crate::hub::Models;
use crate::set::Set;
use crate::system::files;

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
