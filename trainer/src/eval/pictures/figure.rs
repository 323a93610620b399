//! The paper's figure: one row moves the style from one face to another, one the age, one the identity.

use anyhow::{Context, Result};
use burn::tensor::Tensor;
use image::RgbImage;
use stillyou::Aging;
use stillyou::Engine;
use stillyou::nn::{pictures, tensor, unit_rows};

use crate::set::Set;
use crate::system::contact_sheet;

const STEPS: usize = 7;

/// The real faces stand at both ends of each row.
pub fn figure(set: &Set, engine: &Engine) -> Result<RgbImage> {
    let (generator, fam, oldest) = (engine.generator()?, engine.fam()?, *engine.target_ages()?.end());
    let device = &generator.device();
    let age_of = |sample: usize| set.samples[sample].labels.age;
    let child = |sample: &usize| age_of(*sample).is_some_and(|age| (5.0..=10.0).contains(&age));
    let face = |sample: Option<usize>| {
        let found = sample.and_then(|sample| Some((sample, age_of(sample)?, set.canvas(sample)?)));
        found.with_context(|| format!("{}: the figure needs photos of children aged 5 to 10", set.name))
    };
    let ((first, age, canvas), (last, _, other)) =
        (face((0..set.samples.len()).find(child))?, face((0..set.samples.len()).rfind(child))?);
    let [canvas, other] = [canvas, other].map(|canvas| pictures(&[canvas], device));
    let (encoding, other_style) = (generator.encode(canvas.clone()), generator.encode(other.clone()).style);
    let feature = |sample: usize, to: f32| tensor(fam.aged(set.reading(sample), age, to), [1, set.card.width], device);
    let draw = |style: f32, older: f32, identity: f32| {
        let to = age + older * (oldest - age);
        let mut encoding = encoding.clone();
        encoding.style = encoding.style * (1.0 - style) + other_style.clone() * style;
        let identity = unit_rows(feature(first, to) * (1.0 - identity) + feature(last, to) * identity);
        generator.decode(&encoding, identity, &[Aging { from: age, to, sex: None }]).face(canvas.clone())
    };
    // `detail` changes nothing without a gap, so its other rows are drawn half-way.
    let base = if generator.is_detail() { 0.5 } else { 0.0 };
    let rows: [&dyn Fn(f32) -> Tensor<4>; 3] =
        [&|way| draw(way, base, 0.0), &|way| draw(0.0, way, 0.0), &|way| draw(0.0, base, way)];
    let strips = rows.into_iter().zip([&other, &canvas, &other]).map(|(row, end)| {
        let steps = (0..STEPS).map(|step| row(step as f32 / (STEPS - 1) as f32));
        Tensor::cat([canvas.clone()].into_iter().chain(steps).chain([end.clone()]).collect(), 2)
    });
    contact_sheet::grid(Tensor::cat(strips.collect(), 0))
}
