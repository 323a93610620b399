//! The decoder: from a code to a face or, with the encoder's maps, to an edit of one.

use burn::tensor::Tensor;

use super::encoder;
use crate::nn::{Conv, ConvSettings, ConvShape, Layers, Linear, modulate};
use crate::text::Result;

/// The maps' channels at 8, 16, 32, 64 and 128 px.
const WIDTHS: [usize; 5] = [160, 160, 96, 48, 24];
const CODE: usize = 192;
const FLOW_LEVEL: usize = 2;

pub struct Decoder {
    code: [Linear; 2],
    seed: Linear,
    levels: Vec<Level>,
    colour: Conv,
    flow: Option<Conv>,
}

/// The first convolution reads the level below and the encoder's map side by side. It is split in two,
/// because the encoder's half is the same for every age.
struct Level {
    from_below: Conv,
    from_encoder: Option<Conv>,
    film: Linear,
    second: Option<(Conv, Linear)>,
}

fn plain(inputs: usize, outputs: usize) -> ConvShape {
    ConvShape { activated: false, ..ConvShape::new(inputs, outputs) }
}

impl Level {
    fn new(layers: &mut Layers, level: usize, detail: bool) -> Result<Self> {
        let (below, width) = (WIDTHS[level.saturating_sub(1)], WIDTHS[level]);
        let beside = if detail { encoder::WIDTHS[4 - level] } else { 0 };
        let film =
            |layers: &mut Layers, name| layers.linear(&format!("decoder.{name}.{level}.film"), CODE, 2 * width, false);
        let (weight, bias, settings) =
            layers.conv_parts(&format!("decoder.first.{level}.conv"), plain(below + beside, width))?;
        Ok(Self {
            from_encoder: detail.then(|| Conv::new(weight.clone().narrow(1, below, beside), None, settings.clone())),
            from_below: Conv::new(weight.narrow(1, 0, below), Some(bias), ConvSettings { upsample: true, ..settings }),
            film: film(layers, "first")?,
            second: match level + 1 < WIDTHS.len() {
                true => Some((
                    layers.conv(&format!("decoder.second.{level}.conv"), plain(width, width))?,
                    film(layers, "second")?,
                )),
                false => None,
            },
        })
    }
}

impl Decoder {
    pub fn new(layers: &mut Layers, inputs: usize, detail: bool) -> Result<Self> {
        let flow = ConvShape { gain: 0.02, ..plain(WIDTHS[FLOW_LEVEL], 2) };
        Ok(Self {
            code: [
                layers.linear("decoder.code1", inputs, CODE, true)?,
                layers.linear("decoder.code2", CODE, CODE, true)?,
            ],
            seed: layers.linear("decoder.seed", CODE, WIDTHS[0] * 16, true)?,
            levels: (0..WIDTHS.len()).map(|level| Level::new(layers, level, detail)).collect::<Result<_>>()?,
            colour: layers.conv("decoder.colour", ConvShape { gain: 0.05, ..plain(WIDTHS[4], 3) })?,
            flow: detail.then(|| layers.conv("decoder.flow", flow)).transpose()?,
        })
    }

    /// What each level takes from the encoder's maps.
    pub fn read(&self, maps: Vec<Tensor<4>>) -> Vec<Tensor<4>> {
        let pairs = self.levels.iter().zip(maps.into_iter().rev());
        pairs.filter_map(|(level, map)| Some(level.from_encoder.as_ref()?.forward(map))).collect()
    }

    /// The colour at 128 px, and the flow at 32 px.
    pub fn forward(&self, inputs: Tensor<2>, read: &[Tensor<4>]) -> (Tensor<4>, Option<Tensor<4>>) {
        let count = inputs.dims()[0];
        let code = self.code[1].forward(self.code[0].forward(inputs));
        let mut map = self.seed.forward(code.clone()).reshape([count, WIDTHS[0], 4, 4]).permute([0, 2, 3, 1]);
        let mut flow = None;
        for (index, level) in self.levels.iter().enumerate() {
            map = modulate(level.from_below.forward(map), read.get(index).cloned(), level.film.forward(code.clone()));
            if let Some((conv, film)) = &level.second {
                map = modulate(conv.forward(map), None, film.forward(code.clone()));
            }
            if index == FLOW_LEVEL {
                flow = self.flow.as_ref().map(|conv| conv.forward(map.clone()));
            }
        }
        (self.colour.forward(map), flow)
    }
}
