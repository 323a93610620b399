//! Brings a set's canvases to the device: all at once if they fit, else batch by batch.

use burn::tensor::{DType, Device, Int, Tensor, TensorData};
use stillyou::face::CANVAS;

use crate::set::{CANVAS_BYTES, Set};

/// A pixel travels as one 32-bit integer, since WGSL has no bytes.
pub struct Pixels<'a> {
    set: &'a Set,
    resident: Option<Tensor<2, Int>>,
    device: Device,
}

fn packed(bytes: &[u8], device: &Device) -> Tensor<2, Int> {
    let shape = [bytes.len() / CANVAS_BYTES, CANVAS * CANVAS];
    Tensor::from_data(TensorData::new(bytemuck::pod_collect_to_vec::<u8, i32>(bytes), shape), (device, DType::I32))
}

impl<'a> Pixels<'a> {
    /// The CPU always streams, as the set's file is in its memory already.
    pub fn new(set: &'a Set, resident_megabytes: usize, device: &Device) -> Self {
        let fits = set.canvases().len() >> 20 < resident_megabytes && *device != Device::flex();
        Self { set, resident: fits.then(|| packed(set.canvases(), device)), device: device.clone() }
    }

    /// The canvases in -1..1, and 1 where their photos reach.
    pub fn gather(&self, samples: &[usize]) -> (Tensor<4>, Tensor<4>) {
        let pixels = match &self.resident {
            Some(all) => {
                let places = TensorData::new(samples.iter().map(|sample| *sample as i32).collect(), [samples.len()]);
                all.clone().select(0, Tensor::from_data(places, &self.device))
            }
            None => {
                let canvases: Vec<_> = samples
                    .iter()
                    .map(|sample| &self.set.canvases()[sample * CANVAS_BYTES..][..CANVAS_BYTES])
                    .collect();
                packed(&canvases.concat(), &self.device)
            }
        };
        let pixels = pixels.reshape([samples.len(), CANVAS, CANVAS, 1]);
        let channel = |index: i32| pixels.clone().bitwise_right_shift_scalar(8 * index).bitwise_and_scalar(255).float();
        (Tensor::cat((0..3).map(channel).collect(), 3) / 127.5 - 1.0, channel(3) / 255.0)
    }
}
