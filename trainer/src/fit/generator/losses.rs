//! The recipes' losses.

use burn::tensor::ops::PadMode;
use burn::tensor::{Tensor, s};
use stillyou::Aging;
use stillyou::aging::{Drawing, Generator, UnfinishedFaces};
use stillyou::face::{CANVAS, Matcher};
use stillyou::nn::{resize_bilinear, tensor, unit_rows};

use super::augment::{Jitter, Print, per_picture};
use super::critic::Critic;
use super::settings::Settings;

/// One step's faces and random draws. A source is aged to its partner's age, and the partner is the real
/// face that the critic compares with.
pub struct Batch {
    pub sources: Tensor<4>,
    pub partners: Tensor<4>,
    /// For the `finish` recipe: the sources, grown to their partners' ages.
    pub grown: Option<UnfinishedFaces>,
    /// Where both photos reach, so that the critic learns nothing from their edges.
    pub mask: Tensor<4>,
    pub prints: Vec<Print>,
    pub agings: Vec<Aging>,
    /// What is added to each source's feature to age it, noise included.
    pub shifts: Tensor<2>,
    /// The critic's labels at the target age, and at the source's.
    pub labels: [Tensor<2>; 2],
    /// For the made faces, and for the real ones.
    pub jitters: [Vec<Jitter>; 2],
}

impl Batch {
    /// The partners, as the critic sees them.
    fn real(&self) -> Tensor<4> {
        Jitter::apply(&self.jitters[1], self.partners.clone(), &self.mask)
    }
}

pub struct Loss {
    pub total: Tensor<1>,
    /// Each term before its weight.
    pub terms: Vec<(&'static str, Tensor<1>)>,
}

impl Loss {
    fn of(weighted: impl IntoIterator<Item = (&'static str, f32, Tensor<1>)>) -> Self {
        let (weights, terms): (Vec<_>, Vec<_>) =
            weighted.into_iter().map(|(name, weight, term)| (weight, (name, term))).unzip();
        let total =
            terms.iter().zip(weights).map(|((_, term), weight)| term.clone() * weight).reduce(|sum, term| sum + term);
        Self { total: total.expect("a loss has terms"), terms }
    }
}

/// The canvas is x 8..104, y 24..120 of the matcher's crop. What it lacks is black.
pub fn features(matcher: &Matcher, canvases: Tensor<4>) -> Tensor<2> {
    let crops = resize_bilinear(canvases, 96).slice(s![.., ..88]);
    matcher.forward(crops.pad([(0, 0), (24, 0), (8, 8), (0, 0)], PadMode::Constant(-1.0)))
}

fn roughness(map: &Tensor<4>) -> Tensor<1> {
    let steps = map.dims()[1] - 1;
    let along = |axis: usize| (map.clone().narrow(axis, 1, steps) - map.clone().narrow(axis, 0, steps)).square().mean();
    along(1) + along(2)
}

/// The mean of each `side` × `side` block of a colour map.
fn blocks(map: &Tensor<4>, side: usize) -> Tensor<3> {
    let (rows, across) = (map.dims()[0] * CANVAS / side, CANVAS / side);
    map.clone().reshape([rows, side, CANVAS * 3]).mean_dim(1).reshape([rows * across, side, 3]).mean_dim(1)
}

/// Rebuilds each face from its own style and feature.
pub fn paper(generator: &Generator, matcher: &Matcher, batch: &Batch, settings: &Settings) -> Loss {
    let identity = features(matcher, batch.sources.clone());
    let face = generator
        .decode(&generator.encode(batch.sources.clone()), identity.clone(), &batch.agings)
        .face(batch.sources.clone());
    Loss::of([
        ("identity", settings.identity, (features(matcher, face.clone()) - identity).square().sum_dim(1).mean()),
        ("pixels", settings.colour, (face.clone() - batch.sources.clone()).abs().mean()),
        ("variation", settings.smooth, roughness(&face) * (3 * CANVAS * CANVAS) as f32),
    ])
}

/// All that the generator drew, and the faces with as much of that as they take.
pub fn drawn(
    generator: &Generator,
    sources: &Tensor<4>,
    grown: Option<&UnfinishedFaces>,
    identity: Tensor<2>,
    agings: &[Aging],
) -> (Drawing, Tensor<4>) {
    let Some(grown) = grown else {
        let drawing = generator.decode(&generator.encode(sources.clone()), identity, agings);
        return (drawing.clone(), drawing.face(sources.clone()));
    };
    let drawing = generator.finish(&generator.encode(grown.canvases.clone()), identity, &grown.agings);
    let face = grown.allowed(&drawing).face(grown.canvases.clone());
    (drawing, face)
}

/// Also returns the aged faces as the critic saw them.
pub fn detail(
    generator: &Generator,
    critic: &Critic,
    matcher: &Matcher,
    batch: &Batch,
    settings: &Settings,
) -> (Loss, Tensor<4>) {
    let device = &batch.sources.device();
    let aged = unit_rows(features(matcher, batch.sources.clone()) + batch.shifts.clone());
    let (drawing, face) = drawn(generator, &batch.sources, batch.grown.as_ref(), aged.clone(), &batch.agings);
    let Drawing::Edit { colour, flow } = drawing else { unreachable!("the detail recipe builds a detail generator") };
    let seen = Jitter::apply(&batch.jitters[0], face.clone(), &batch.mask);
    // The longer the gap, the less two true photos of one person agree, so the less is asked.
    let leniency = per_picture(&batch.agings, device, |aging| [1.0 + 0.5 * aging.gap()]).flatten::<2>(1, 3);
    let identity = ((1f32 - (features(matcher, face) * aged).sum_dim(1)) / leniency).mean();
    // Big patches of new paint are dear, and so is any hue on a grey print.
    let hue_price = per_picture(&batch.prints, device, |print| [if print.saturation == 0.0 { 16.0 } else { 1.0 }]);
    let hue = ((colour.clone() - colour.clone().mean_dim(3)).abs() * hue_price).mean();
    // A few strong strokes are cheap by any mean, and read as scars.
    let strokes = batch.grown.as_ref().map(|_| (colour.clone().abs() - 0.1).clamp_min(0.0).square().mean());
    let terms = [
        ("fooled", 1.0, critic.forward(seen.clone()).project(&batch.labels[0]).adversarial(1.0)),
        ("identity", settings.identity, identity),
        ("change", settings.colour, colour.clone().abs().mean() + blocks(&colour, 8).square().mean() * 3.0 + hue),
        ("tone", settings.tone, blocks(&colour, 32).abs().mean()),
        ("bend", settings.smooth, roughness(&flow) + flow.square().mean() * 0.01),
    ];
    let strokes = strokes.map(|strokes| ("strokes", 40.0 * settings.colour, strokes));
    (Loss::of(terms.into_iter().chain(strokes)), seen.detach())
}

pub fn critic(critic: &Critic, made: Tensor<4>, batch: &Batch, settings: &Settings) -> Loss {
    let ([labels, wrong_labels], real) = (&batch.labels, batch.real());
    let far_apart = batch.agings.iter().map(|aging| f32::from(aging.gap() > 0.4)).collect();
    let far_apart = tensor(far_apart, [batch.agings.len(), 1], &real.device());
    let [of_real, of_made] = critic.forward(Tensor::cat(vec![real, made], 0)).halves();
    let wrong_age = burn::tensor::activation::softplus(of_real.project(wrong_labels).whole, 1.0) * far_apart;
    Loss::of([
        ("critic", 1.0, of_real.project(labels).adversarial(1.0) + of_made.project(labels).adversarial(-1.0)),
        ("wrong age", settings.wrong_age, wrong_age.mean()),
    ])
}

/// The gradient penalty is paid on one step in this many, and weighs that much more.
pub const R1_EVERY: usize = 4;

/// `frozen` has the same weights as `critic` but gathers no gradient. `loss_scale` keeps small 16-bit gradients from
/// vanishing.
///
/// Burn has no second derivatives. A central difference along the input gradient has the same gradient in the weights
/// as half that gradient's squared length.
pub fn penalty(critic: &Critic, frozen: &Critic, batch: &Batch, settings: &Settings, loss_scale: f32) -> Loss {
    let (labels, real) = (&batch.labels[0], batch.real());
    let probe = real.clone().detach().require_grad();
    let gradients = (frozen.forward(probe.clone()).project(labels).total().sum() * loss_scale).backward();
    let slope = probe.grad(&gradients).expect("the probe asked for its gradient").autodiff() / loss_scale;
    let length = slope.clone().square().flatten::<2>(1, 3).sum_dim(1).sqrt() + 1e-8;
    let step = slope / length.clone().reshape([batch.agings.len(), 1, 1, 1]) * 2.0;
    let [ahead, behind] = critic.forward(Tensor::cat(vec![real.clone() + step.clone(), real - step], 0)).halves();
    let rise = ahead.project(labels).total() - behind.project(labels).total();
    Loss::of([("r1", R1_EVERY as f32 * settings.r1, (length * rise / 4.0).mean())])
}
