//! Fits the typical face by age and sex: a ridge regression of shape and lightness, with group, pose and
//! expression taken out.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use nalgebra::{DMatrix, DVector, Vector3};
use rayon::prelude::*;
use stillyou::aging::{AGE_BASIS, BETWEEN_EYES, EYE_SPAN, GROWTH_TERMS, Growth, SHEET, Sheet, growth_terms};
use stillyou::face::Mesh;
use stillyou::face::mesh::{MOUTH_CORNERS, OUTER_EYE_CORNERS, POINTS};
use stillyou::photo::Plane;
use stillyou::{Engine, Error, OpenPhoto, block_on};

use crate::set::{Sample, Set};
use crate::system::{files, progress};

const OLDEST: f32 = 60.0;
/// The sine of the furthest turn or nod that is used.
const MOST_TURN: f32 = 0.34;
/// In the sheet's pixels.
const WIDEST_MOUTH: f32 = 16.0;
/// Each of these bands of age counts by the root of its size, so that the many adults don't set the children's faces.
const BAND_STARTS: [f32; 10] = [2.0, 4.0, 7.0, 10.0, 13.0, 16.0, 20.0, 26.0, 36.0, 51.0];
const FEWEST_FACES: usize = 30;
/// Yaw, pitch, how far the mouth is open, and the smile.
const NUISANCES: usize = 4;

struct Sitter<'a> {
    sample: &'a Sample,
    age: f32,
    mesh: Mesh,
}

/// The growth model's file, and the number of faces in it.
pub fn growth(set: &Set, engine: &Engine) -> Result<(Vec<u8>, usize)> {
    let mut sitters = find_meshes(set, engine)?;
    require_enough(&sitters, set)?;
    let sheet = Sheet::new(mean_face(&sitters));
    sitters.retain(|sitter| {
        let [yaw, pitch, opening, _] = nuisances(&sitter.mesh, &sheet.mean);
        yaw.abs().max(pitch.abs()) < MOST_TURN && opening < WIDEST_MOUTH
    });
    require_enough(&sitters, set)?;
    let shares = shares_of_each_term(&sitters, &sheet.mean)?;
    let shape =
        weighted_sums(&sitters, &shares, 3 * POINTS, |sitter| Ok(sitter.mesh.frontal(&sheet.mean).values().collect()))?;
    let lightness = |sitter: &Sitter| Ok(sheet.lightness(&files::photo(&sitter.sample.photo)?, &sitter.mesh).values);
    let shading = weighted_sums(&sitters, &shares, SHEET[0] * SHEET[1], lightness)?;
    let shading = shading.chunks(SHEET[0] * SHEET[1]).flat_map(|flat| sheet.fine(symmetric(flat)).values);
    Ok((Growth::file(&sheet.mean, shape, shading.collect()), sitters.len()))
}

fn find_meshes<'a>(set: &'a Set, engine: &Engine) -> Result<Vec<Sitter<'a>>> {
    let bar = progress::bar("Finding meshes", set.samples.len());
    let find = |sample: &'a Sample| {
        bar.inc(1);
        let Some(age) = sample.labels.age.filter(|age| *age <= OLDEST) else { return Ok(None) };
        let face = sample.face.with_context(|| format!("{}: it holds imported features, and no photos", set.name))?;
        match block_on(engine.mesh(&OpenPhoto::with_faces(files::photo(&sample.photo)?, vec![face]), &face)) {
            Err(Error::UnclearFace) => Ok(None),
            mesh => Ok(Some(Sitter { sample, age, mesh: mesh? })),
        }
    };
    set.samples.par_iter().filter_map(|sample| find(sample).transpose()).collect()
}

/// An age that nobody is near would get a made-up face.
fn require_enough(sitters: &[Sitter], set: &Set) -> Result<()> {
    let [children, adults] =
        [0.0..10.0, 18.0..100.0].map(|ages| sitters.iter().filter(|one| ages.contains(&one.age)).count());
    ensure!(
        sitters.len() >= FEWEST_FACES && children.min(adults) >= FEWEST_FACES / 3,
        "{}: it has {} clear, frontal faces with ages, {children} of them under 10 and {adults} adults. Growth needs \
         {FEWEST_FACES}, and a third of that at each end.",
        set.name,
        sitters.len()
    );
    Ok(())
}

/// Sized and placed for the sheet.
fn mean_face(sitters: &[Sitter]) -> Mesh {
    let mean_of = |each: &dyn Fn(&Mesh) -> Mesh| {
        let mut sum = vec![Vector3::<f64>::zeros(); POINTS];
        for sitter in sitters {
            sum.iter_mut().zip(each(&sitter.mesh).0).for_each(|(sum, point)| *sum += point.cast());
        }
        Mesh(sum.into_iter().map(|sum| (sum / sitters.len() as f64).cast()).collect())
    };
    let rough = mean_of(&|mesh| {
        let [left, right] = OUTER_EYE_CORNERS.map(|corner| mesh.0[corner]);
        let level = nalgebra::Rotation3::from_euler_angles(0.0, 0.0, -(right.y - left.y).atan2(right.x - left.x));
        let (centre, spread) = (mesh.centre(), mesh.spread());
        Mesh(mesh.0.iter().map(|point| level * (point - centre) / spread).collect())
    });
    let mean = mean_of(&|mesh| mesh.frontal(&rough));
    let (scale, eyes) = (EYE_SPAN / mean.span(OUTER_EYE_CORNERS), mean.centre_of(&OUTER_EYE_CORNERS));
    Mesh(
        mean.0
            .iter()
            .map(|point| (point - eyes) * scale + Vector3::new(BETWEEN_EYES[0], BETWEEN_EYES[1], 0.0))
            .collect(),
    )
}

fn nuisances(mesh: &Mesh, mean: &Mesh) -> [f32; NUISANCES] {
    const TOP_OF_LIPS: usize = 0;
    const INNER_LIPS: [usize; 2] = [13, 14];
    let ([yaw, pitch], frontal) = (mesh.pose(mean).yaw_and_pitch(), mesh.frontal(mean));
    let height = |point: usize| frontal.0[point].y;
    [
        yaw,
        pitch,
        height(INNER_LIPS[1]) - height(INNER_LIPS[0]),
        height(TOP_OF_LIPS) - frontal.centre_of(&MOUTH_CORNERS).y,
    ]
}

/// The regression's solution is a weighted sum of the faces. These are the weights: a row a term, a column a face.
fn shares_of_each_term(sitters: &[Sitter], mean: &Mesh) -> Result<DMatrix<f64>> {
    let groups: BTreeSet<_> = sitters.iter().map(|sitter| &sitter.sample.labels.group).collect();
    let terms = GROWTH_TERMS + groups.len() + NUISANCES;
    let rows = sitters.iter().flat_map(|Sitter { sample, age, mesh }| {
        let group = groups.iter().map(|group| f32::from(**group == sample.labels.group) - 1.0 / groups.len() as f32);
        growth_terms(*age, sample.labels.sex).chain(group).chain(nuisances(mesh, mean)).map(f64::from)
    });
    let mut design = DMatrix::from_row_iterator(sitters.len(), terms, rows);
    for mut nuisance in design.columns_mut(terms - NUISANCES, NUISANCES).column_iter_mut() {
        nuisance.add_scalar_mut(-nuisance.mean());
    }
    let band = |sitter: &Sitter| BAND_STARTS.partition_point(|start| *start <= sitter.age);
    let mut sizes = [0f64; BAND_STARTS.len() + 1];
    sitters.iter().for_each(|sitter| sizes[band(sitter)] += 1.0);
    let weights =
        DVector::from_iterator(sitters.len(), sitters.iter().map(|sitter| sizes[band(sitter)].sqrt().recip()));
    let usual = weights.mean();
    let weighted = DMatrix::from_fn(terms, sitters.len(), |term, face| design[(face, term)] * weights[face] / usual);

    // The sexes' difference is held back, and so is a bend from one age to the next.
    let held_back = |term: usize| match term {
        ..AGE_BASIS => 0.01,
        AGE_BASIS..GROWTH_TERMS => 25.0,
        _ if term < terms - NUISANCES => 1.0,
        _ => 0.01,
    };
    let bend = DMatrix::from_fn(AGE_BASIS - 2, terms, |first, term| {
        *[1.0, -2.0, 1.0].get(term.wrapping_sub(first)).unwrap_or(&0.0)
    });
    let penalty =
        DMatrix::from_diagonal(&DVector::from_fn(terms, |term, _| held_back(term))) + bend.transpose() * bend * 3.0;
    let solved =
        (&weighted * design + penalty).lu().solve(&weighted).context("the faces leave the fit undetermined")?;
    Ok(solved.rows(0, GROWTH_TERMS).into())
}

/// A row of `length` for each term. The faces are added in order, so the same set gives the same file.
fn weighted_sums(
    sitters: &[Sitter],
    shares: &DMatrix<f64>,
    length: usize,
    measure: impl Fn(&Sitter) -> Result<Vec<f32>> + Sync,
) -> Result<Vec<f32>> {
    const BATCH: usize = 64;
    let (mut sums, bar) = (vec![0f64; GROWTH_TERMS * length], progress::bar("Averaging", sitters.len()));
    for (batch, first) in sitters.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let measured: Vec<_> = batch.par_iter().map(&measure).collect::<Result<_>>()?;
        sums.par_chunks_mut(length).enumerate().for_each(|(term, sums)| {
            for (face, values) in (first..).zip(&measured) {
                let share = shares[(term, face)];
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += share * f64::from(*value));
            }
        });
        bar.inc(batch.len() as u64);
    }
    Ok(sums.into_iter().map(|sum| sum as f32).collect())
}

fn symmetric(flat: &[f32]) -> Plane {
    let rows = flat.chunks(SHEET[0]).flat_map(|row| row.iter().zip(row.iter().rev()).map(|(a, b)| (a + b) / 2.0));
    Plane { width: SHEET[0], values: rows.collect() }
}
