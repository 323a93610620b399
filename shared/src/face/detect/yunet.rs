//! One run of YuNet, which sees upright faces of about 10 to 300 pixels.

use burn::tensor::{Device, Tensor};
use image::RgbImage;

use crate::face::Face;
use crate::nn::{Network, Products, tensor, values};
use crate::text::{Error, Result};

const STRIDES: [usize; 3] = [8, 16, 32];
/// A frame's sides are multiples of this.
pub const GRAIN: u32 = 32;
/// The numbers for one cell: class, object, box, landmarks.
const CELL: usize = 1 + 1 + 4 + 10;

pub struct YuNet {
    network: Network,
    device: Device,
}

impl YuNet {
    pub fn load(onnx: &[u8], device: &Device) -> Result<Self> {
        let network = Network::load(onnx, GRAIN as usize, device, Products::Full)?;
        let expected =
            [1, 1, 4, 10].into_iter().flat_map(|width| STRIDES.map(|stride| [32 / stride, 32 / stride, width]));
        if !network.output_shapes().into_iter().eq(expected) {
            return Err(Error::UnsupportedModel("its outputs are not YuNet's".into()));
        }
        Ok(Self { network, device: device.clone() })
    }

    /// For each frame, [`CELL`] numbers for each cell, stride by stride. The frames have one size.
    pub async fn cells(&self, frames: &[RgbImage]) -> Result<Vec<f32>> {
        let mut bgr = Vec::with_capacity(frames.len() * frames[0].len());
        for frame in frames {
            bgr.extend(frame.as_chunks().0.iter().flat_map(|&[red, green, blue]| [blue, green, red].map(f32::from)));
        }
        let shape = [frames.len(), frames[0].height() as usize, frames[0].width() as usize, 3];
        let outputs = self.network.run(tensor(bgr, shape, &self.device));
        // One read for all twelve outputs, since each read waits for a GPU.
        let levels = (0..STRIDES.len()).map(|level| {
            Tensor::cat(outputs.iter().skip(level).step_by(STRIDES.len()).cloned().collect(), 3).flatten::<3>(1, 2)
        });
        values(Tensor::cat(levels.collect(), 1)).await
    }

    /// Each frame's faces that reach `least` score, best first.
    pub async fn faces(&self, frames: &[RgbImage], least: f32) -> Result<Vec<Vec<Face>>> {
        let cells = self.cells(frames).await?;
        let (width, height) = (frames[0].width() as usize, frames[0].height() as usize);
        let faces_of = |cells: &[f32]| {
            let places = STRIDES.into_iter().flat_map(|stride| {
                (0..height / stride).flat_map(move |y| (0..width / stride).map(move |x| (stride, x, y)))
            });
            let hits =
                cells.as_chunks::<CELL>().0.iter().zip(places).filter(|(cell, _)| cell[0] * cell[1] >= least * least);
            suppress_overlaps(hits.map(|(cell, place)| face_of(cell, place)).collect())
        };
        Ok(cells.chunks_exact(cells.len() / frames.len()).map(faces_of).collect())
    }
}

fn face_of(cell: &[f32; CELL], (stride, x, y): (usize, usize, usize)) -> Face {
    let stride = stride as f32;
    // To a quarter of a pixel, so that processors which round differently go on to take the same crops.
    let pixels = |cells: f32| (cells * stride * 4.0).round() / 4.0;
    let point = |at: usize| [pixels(x as f32 + cell[at]), pixels(y as f32 + cell[at + 1])];
    let ([x, y], [width, height]) = (point(2), [4, 5].map(|at| pixels(cell[at].exp())));
    Face {
        bounds: [x - width / 2.0, y - height / 2.0, width, height],
        landmarks: std::array::from_fn(|index| point(6 + 2 * index)),
        score: (cell[0] * cell[1]).sqrt(),
    }
}

pub fn suppress_overlaps(mut faces: Vec<Face>) -> Vec<Face> {
    faces.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Face> = Vec::new();
    for face in faces {
        if kept.iter().all(|better| overlap(better.bounds, face.bounds) < 0.3) {
            kept.push(face);
        }
    }
    kept
}

/// Intersection over union.
fn overlap(a: [f32; 4], b: [f32; 4]) -> f32 {
    let shared = |axis: usize| ((a[axis] + a[axis + 2]).min(b[axis] + b[axis + 2]) - a[axis].max(b[axis])).max(0.0);
    let both = shared(0) * shared(1);
    both / (a[2] * a[3] + b[2] * b[3] - both)
}
