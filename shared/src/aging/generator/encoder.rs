//! The style encoder: 32 numbers for what is not identity, and the maps passed on the way to them.

use burn::tensor::Tensor;

use crate::nn::{Conv, ConvShape, Layers, Linear};
use crate::text::Result;

/// The maps' channels at 128, 64, 32, 16 and 8 px.
pub const WIDTHS: [usize; 5] = [16, 32, 64, 128, 160];
pub const STYLE: usize = 32;

pub struct Encoder {
    stem: Conv,
    /// A convolution that halves the map, and one that mixes it.
    levels: Vec<(Conv, Conv)>,
    last: Conv,
    style: Linear,
}

impl Encoder {
    pub fn new(layers: &mut Layers) -> Result<Self> {
        let halving = |inputs, outputs| ConvShape { stride: 2, ..ConvShape::new(inputs, outputs) };
        let stem = layers.conv("encoder.stem", ConvShape::new(3, WIDTHS[0]))?;
        let mut levels = Vec::new();
        for (level, &[inputs, outputs]) in WIDTHS.array_windows().enumerate() {
            let down = layers.conv(&format!("encoder.down.{level}"), halving(inputs, outputs))?;
            levels.push((down, layers.conv(&format!("encoder.mix.{level}"), ConvShape::new(outputs, outputs))?));
        }
        let last = layers.conv("encoder.last", halving(WIDTHS[4], 160))?;
        Ok(Self { stem, levels, last, style: layers.linear("encoder.style", 160 * 16, STYLE, false)? })
    }

    pub fn forward(&self, canvas: Tensor<4>) -> (Tensor<2>, Vec<Tensor<4>>) {
        let mut map = self.stem.forward(canvas);
        let mut maps = vec![map.clone()];
        for (down, mix) in &self.levels {
            let halved = down.forward(map);
            map = mix.forward(halved.clone()) * 0.5 + halved;
            maps.push(map.clone());
        }
        (self.style.forward(self.last.forward(map).permute([0, 3, 1, 2]).flatten(1, 3)), maps)
    }
}
