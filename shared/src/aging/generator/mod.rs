//! The two generators. Pictures are NHWC, in -1..1, on the 128 px canvas.

mod decoder;
mod encoder;

use std::sync::LazyLock;

use burn::tensor::ops::GridSamplePaddingMode;
use burn::tensor::{Device, Tensor};
use serde::{Deserialize, Serialize};

use crate::aging::{AGE_BASIS, Aging, age_basis};
use crate::face::{CANVAS, MatcherId};
use crate::nn::{Layers, Products, WeightSource, WeightsFile, resize_bilinear, sample, tensor};
use crate::photo::smoothstep;
use crate::text::{Error, Result, Sex};
use decoder::Decoder;
use encoder::{Encoder, STYLE};

/// Both ages and the sex.
const CONDITIONS: usize = 2 * AGE_BASIS + 2;

/// What a generator's file says of it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct GeneratorCard {
    pub matcher: MatcherId,
    /// The youngest and oldest ages that it is fit to draw.
    pub target_ages: [f32; 2],
}

impl Default for GeneratorCard {
    fn default() -> Self {
        Self { matcher: MatcherId::sface(), target_ages: [1.0, 45.0] }
    }
}

pub struct Generator {
    encoder: Encoder,
    decoder: Decoder,
    detail: bool,
    width: usize,
    card: GeneratorCard,
    window: Tensor<4>,
}

/// All that the decoder needs of a photo, whatever the age.
#[derive(Clone)]
pub struct Encoding {
    pub style: Tensor<2>,
    read: Vec<Tensor<4>>,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Drawing {
    /// `paper` draws the face anew.
    Face(Tensor<4>),
    /// `detail` paints `colour` on the photo, then moves it by `flow` (32 px; x, y; the canvas is 2 wide).
    Edit { colour: Tensor<4>, flow: Tensor<4> },
}

impl Generator {
    pub fn load(file: &[u8], device: &Device) -> Result<Self> {
        let file = WeightsFile::open(file)?;
        let detail = file.shape("decoder.flow.weight").is_some();
        // Rounding shows less in a small edit than in a whole face.
        let products = if detail { Products::Integer } else { Products::Full };
        let others = STYLE + if detail { CONDITIONS } else { 0 };
        match file.shape("decoder.code1.weight").as_deref() {
            Some(&[_, inputs]) if inputs > others => {
                Self::new(&mut (&file, device, products), detail, inputs - others, file.about()?, device)
            }
            _ => Err(Error::UnsupportedModel("it is not a generator".into())),
        }
    }

    /// `width` is the matcher's.
    pub fn new(
        weights: &mut dyn WeightSource,
        detail: bool,
        width: usize,
        card: GeneratorCard,
        device: &Device,
    ) -> Result<Self> {
        let layers = &mut Layers(weights);
        let inputs = STYLE + width + if detail { CONDITIONS } else { 0 };
        let (encoder, decoder) = (Encoder::new(layers)?, Decoder::new(layers, inputs, detail)?);
        let window = tensor(FACE_WINDOW.clone(), [1, CANVAS, CANVAS, 3], device);
        Ok(Self { encoder, decoder, detail, width, card, window })
    }

    pub fn is_detail(&self) -> bool {
        self.detail
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn card(&self) -> &GeneratorCard {
        &self.card
    }

    pub fn device(&self) -> Device {
        self.window.device()
    }

    pub fn encode(&self, canvas: Tensor<4>) -> Encoding {
        let (style, maps) = self.encoder.forward(canvas);
        Encoding { style, read: self.decoder.read(maps) }
    }

    /// `identity` holds features that are already aged. There is one row of it, and one `Aging`, a picture.
    pub fn decode(&self, encoding: &Encoding, identity: Tensor<2>, agings: &[Aging]) -> Drawing {
        self.decode_as(encoding, identity, agings, [0.0; 2])
    }

    /// The same for grown faces. Left to itself, the generator takes a grown girl for a man.
    pub fn finish(&self, encoding: &Encoding, identity: Tensor<2>, agings: &[Aging]) -> Drawing {
        self.decode_as(encoding, identity, agings, [0.0, 0.4])
    }

    /// `unknown_sex` is how male and how female to draw a face whose sex is not given, each from 0 to 1.
    fn decode_as(&self, encoding: &Encoding, identity: Tensor<2>, agings: &[Aging], unknown_sex: [f32; 2]) -> Drawing {
        let (count, device) = (agings.len(), self.device());
        let mut inputs = vec![encoding.style.clone(), identity * (self.width as f32).sqrt()];
        if self.detail {
            inputs.push(tensor(
                agings.iter().flat_map(|aging| conditions(aging, unknown_sex)).collect(),
                [count, CONDITIONS],
                &device,
            ));
        }
        let (colour, flow) = self.decoder.forward(Tensor::cat(inputs, 1), &encoding.read);
        let Some(flow) = flow else { return Drawing::Face(colour) };
        // No gap, no change: the slider starts from the photo itself.
        let gate = tensor(agings.iter().map(|aging| (aging.gap() / 0.2).tanh()).collect(), [count, 1, 1, 1], &device);
        // Bounded, or the decoder learns to overpower the window and leaves a seam.
        Drawing::Edit { colour: colour.tanh() * self.window.clone() * gate.clone(), flow: flow.tanh() * 0.25 * gate }
    }
}

impl Drawing {
    /// The aged face on the canvas that was encoded.
    pub fn face(&self, canvas: Tensor<4>) -> Tensor<4> {
        match self {
            Self::Face(face) => face.clone(),
            Self::Edit { colour, flow } => {
                let places = resize_bilinear(flow.clone(), CANVAS) + canvas_grid(&canvas.device());
                sample(canvas + colour.clone(), places, GridSamplePaddingMode::Border)
            }
        }
    }
}

/// Each canvas pixel's own place, as x and y in -1..1.
pub fn canvas_grid(device: &Device) -> Tensor<4> {
    let place = |index: usize| (2 * index + 1) as f32 / CANVAS as f32 - 1.0;
    let places = (0..CANVAS * CANVAS).flat_map(|pixel| [place(pixel % CANVAS), place(pixel / CANVAS)]);
    tensor(places.collect(), [1, CANVAS, CANVAS, 2], device)
}

fn conditions(aging: &Aging, unknown_sex: [f32; 2]) -> impl Iterator<Item = f32> + use<> {
    let sex = aging.sex.map_or(unknown_sex, |sex| if sex == Sex::Male { [1.0, 0.0] } else { [0.0, 1.0] });
    let (from, to) = (age_basis(aging.from).map(|weight| weight * 4.0), age_basis(aging.to).map(|weight| weight * 8.0));
    from.into_iter().chain(to).chain(sex.map(|weight| weight * 4.0))
}

/// 1 over the inner face, falling to 0 on a rounded square that touches the canvas's edge.
static FACE_WINDOW: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let cube = |index: usize| ((index as f32 - 63.5).abs() / 64.0).powi(3);
    let weight = |pixel: usize| smoothstep((1.0 - (cube(pixel % CANVAS) + cube(pixel / CANVAS)).cbrt()) / 0.35);
    (0..CANVAS * CANVAS).flat_map(|pixel| [weight(pixel); 3]).collect()
});
