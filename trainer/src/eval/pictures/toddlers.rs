//! The hardest case, a child under 6 aged to 20: are the eyes still theirs, and is the face an adult's shape?

use anyhow::Result;
use image::RgbImage;
use rayon::prelude::*;
use serde::Serialize;
use stillyou::face::Mesh;
use stillyou::face::mesh::{CHIN, EYES, OUTER_EYE_CORNERS};
use stillyou::photo::Plane;

use super::studio::Studio;
use super::tone::TARGET_AGE;
use crate::eval::metrics::mean;
use crate::set::Cohort;

const TODDLER: f32 = 6.0;
const ADULT: f32 = 18.0;

#[derive(Serialize)]
pub struct Toddlers {
    /// In colour.
    pub photos: usize,
    /// The length of the change in the irises' log RGB, less its mean.
    pub iris_hue_change: f64,
    /// Those of the photos whose person is in the set as an adult too.
    pub with_adult: usize,
    /// Eye-to-chin over eye-to-eye: the person's own as an adult, less the estimate's.
    pub proportion_short_by: Option<f64>,
}

/// Of the darker half of what is inside the eyelids.
fn iris_hue(pixels: &RgbImage, mesh: &Mesh) -> [f64; 3] {
    let mut irises = Vec::new();
    for eye in EYES {
        let inside = Plane::polygon([pixels.width() as usize, pixels.height() as usize], &mesh.outline(&eye));
        let mut colours: Vec<_> =
            pixels.pixels().zip(inside.values).filter(|pixel| pixel.1 > 0.0).map(|pixel| pixel.0.0).collect();
        colours.sort_by_key(|colour| colour.map(u16::from).iter().sum::<u16>());
        irises.extend_from_slice(&colours[..colours.len() / 2]);
    }
    let logs = [0, 1, 2].map(|channel| (mean(irises.iter().map(|colour| colour[channel].into())) + 1.0).ln());
    logs.map(|log| log - mean(logs))
}

/// In three dimensions, so that a nod does not count.
fn proportion(mesh: &Mesh) -> f64 {
    ((mesh.0[CHIN] - mesh.centre_of(&OUTER_EYE_CORNERS)).norm() / mesh.span(OUTER_EYE_CORNERS)).into()
}

pub fn toddlers(studio: &Studio, cohort: &Cohort) -> Result<Option<Toddlers>> {
    let members = &cohort.members;
    let measure_person = |photos: Vec<usize>| -> Result<Vec<(f64, Option<f64>)>> {
        let (mut changes, mut as_adult) = (Vec::new(), Vec::new());
        for member in photos.iter().map(|photo| members[*photo]).filter(|member| member.age < TODDLER) {
            let is_colour = studio.set.canvas(member.sample).is_some_and(|canvas| stillyou::photo::is_colour(&canvas));
            let Some(sitting) = is_colour.then(|| studio.sit(member.sample)).transpose()?.flatten() else { continue };
            let (old, aged) = (studio.original(&sitting)?, studio.aged(&sitting, studio.engine.fam()?, TARGET_AGE)?);
            let Some((old_mesh, aged_mesh)) = studio.mesh(&old.open)?.zip(studio.mesh(&aged.open)?) else { continue };
            let [before, after] =
                [(&old, &old_mesh), (&aged, &aged_mesh)].map(|(seen, mesh)| iris_hue(seen.open.photo().pixels(), mesh));
            let hue_change = before.iter().zip(after).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
            changes.extend(hue_change.is_finite().then(|| (hue_change, proportion(&aged_mesh))));
        }
        for member in
            photos.iter().map(|photo| members[*photo]).filter(|member| member.age >= ADULT && !changes.is_empty())
        {
            as_adult.extend(studio.mesh(&studio.open(member.sample)?)?.as_ref().map(proportion));
        }
        let as_adult = (!as_adult.is_empty()).then(|| mean(as_adult));
        Ok(changes.into_iter().map(|(hue, estimate)| (hue, as_adult.map(|real| real - estimate))).collect())
    };
    let people: Vec<_> = cohort.people().into_values().collect();
    let measured = people.into_par_iter().map(measure_person).collect::<Result<Vec<_>>>()?.concat();
    let shortfalls: Vec<_> = measured.iter().filter_map(|(_, short_by)| *short_by).collect();
    Ok((!measured.is_empty()).then(|| Toddlers {
        photos: measured.len(),
        iris_hue_change: mean(measured.iter().map(|(hue, _)| *hue)),
        with_adult: shortfalls.len(),
        proportion_short_by: (!shortfalls.is_empty()).then(|| mean(shortfalls)),
    }))
}
