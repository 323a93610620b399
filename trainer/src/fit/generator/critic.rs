//! Scores the whole face and its 16 × 16 patches, by projection on age, sex and group.

use burn::tensor::Tensor;
use burn::tensor::activation::softplus;
use stillyou::Sex;
use stillyou::aging::{AGE_BASIS, age_basis};
use stillyou::nn::{Conv, ConvShape, Layers, Linear, WeightSource};

const WIDTHS: [usize; 6] = [32, 64, 128, 256, 256, 256];
const PATCH_LEVEL: usize = 2;

pub struct Critic {
    stem: Conv,
    levels: Vec<(Conv, Conv)>,
    dense: Linear,
    whole: Linear,
    patch: Conv,
}

/// A number for each label.
#[derive(Clone)]
pub struct Scores {
    whole: Tensor<2>,
    patches: Tensor<3>,
}

/// A number for each face, and one for each of its patches.
pub struct Logits {
    pub whole: Tensor<2>,
    pub patches: Tensor<2>,
}

/// A constant, the age, the age for each sex, and the group. What is not known is all zeros.
pub fn labels(age: f32, sex: Option<Sex>, group: Option<usize>, groups: usize) -> impl Iterator<Item = f32> {
    let basis = age_basis(age);
    let by_sex = [Sex::Male, Sex::Female].map(|which| basis.map(|weight| weight * f32::from(sex == Some(which))));
    [1.0]
        .into_iter()
        .chain(basis)
        .chain(by_sex.into_iter().flatten())
        .chain((0..groups).map(move |slot| f32::from(group == Some(slot))))
}

impl Critic {
    pub fn new(weights: &mut dyn WeightSource, groups: usize) -> stillyou::Result<Self> {
        let (mut layers, labels) = (Layers(weights), 1 + 3 * AGE_BASIS + groups);
        let stem = layers.conv("stem", ConvShape::new(3, WIDTHS[0]))?;
        let mut levels = Vec::new();
        for (level, &[inputs, outputs]) in WIDTHS.array_windows().enumerate() {
            let down = layers
                .conv(&format!("down.{level}"), ConvShape { size: 4, stride: 2, ..ConvShape::new(inputs, outputs) })?;
            levels.push((
                down,
                layers.conv(&format!("mix.{level}"), ConvShape { gain: 0.5, ..ConvShape::new(outputs, outputs) })?,
            ));
        }
        let patch =
            ConvShape { size: 1, gain: 0.1, activated: false, ..ConvShape::new(WIDTHS[PATCH_LEVEL + 1], labels) };
        let (dense, whole) =
            (layers.linear("dense", WIDTHS[5] * 16, 256, true)?, layers.linear("whole", 256, labels, false)?);
        Ok(Self { stem, levels, dense, whole, patch: layers.conv("patch", patch)? })
    }

    pub fn forward(&self, faces: Tensor<4>) -> Scores {
        let descend = |map: Tensor<4>, (down, mix): &(Conv, Conv)| {
            let halved = down.forward(map);
            (mix.forward(halved.clone()) + halved) * 0.8
        };
        let middle = self.levels[..=PATCH_LEVEL].iter().fold(self.stem.forward(faces), descend);
        let last = self.levels[PATCH_LEVEL + 1..].iter().fold(middle.clone(), descend);
        let whole = self.whole.forward(self.dense.forward(last.permute([0, 3, 1, 2]).flatten(1, 3)));
        Scores { whole, patches: self.patch.forward(middle).flatten(1, 2) }
    }
}

impl Scores {
    pub fn halves(self) -> [Self; 2] {
        let count = self.whole.dims()[0] / 2;
        [0, count].map(|start| Self {
            whole: self.whole.clone().narrow(0, start, count),
            patches: self.patches.clone().narrow(0, start, count),
        })
    }

    pub fn project(&self, labels: &Tensor<2>) -> Logits {
        let patches = (self.patches.clone() * labels.clone().unsqueeze_dim(1)).sum_dim(2).flatten(1, 2);
        Logits { whole: (self.whole.clone() * labels.clone()).sum_dim(1), patches }
    }
}

impl Logits {
    /// The loss of calling these faces real (1) or made (-1).
    pub fn adversarial(self, sign: f32) -> Tensor<1> {
        softplus(self.whole * -sign, 1.0).mean() + softplus(self.patches * -sign, 1.0).mean() * 0.5
    }

    pub fn total(self) -> Tensor<2> {
        self.whole + self.patches.mean_dim(1)
    }
}
