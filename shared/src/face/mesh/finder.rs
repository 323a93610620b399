//! Finds the mesh of a face whose five landmarks are roughly known.

use std::f32::consts::PI;

use burn::tensor::{Device, Tensor};

use super::{Mesh, OUTER_EYE_CORNERS, POINTS};
use crate::face::{Face, TEMPLATE};
use crate::nn::{Network, Products, tensor, upside_down_graph, values};
use crate::photo::{Outside, Photo, Point, Similarity};
use crate::text::{Error, Result};

const SIDE: usize = 192;
const MIDDLE: Point = [SIDE as f32 / 2.0; 2];
/// The network's logit that a face is there. It is about 30 for a clear face, and below 0 for none.
const LEAST_PRESENCE: f32 = 2.0;

pub struct MeshFinder {
    network: Network,
    device: Device,
}

pub struct Sighting {
    pub mesh: Mesh,
    presence: f32,
}

impl Sighting {
    pub fn shows_a_face(&self) -> bool {
        self.presence >= LEAST_PRESENCE
    }

    /// How far these landmarks are from the mesh's, on average, in the pixels of the matcher's crop.
    pub fn distance_from(&self, landmarks: [Point; 5]) -> f32 {
        let own = self.mesh.five_points();
        let miss = |(ours, theirs): (Point, Point)| (ours[0] - theirs[0]).hypot(ours[1] - theirs[1]);
        own.into_iter().zip(landmarks).map(miss).sum::<f32>() / 5.0 * Similarity::fit(&own, &TEMPLATE).scale()
    }
}

impl MeshFinder {
    pub fn load(tflite: &[u8], device: &Device) -> Result<Self> {
        let network = Network::of(upside_down_graph(tflite)?, SIDE, device, Products::Full)?;
        match network.output_shapes() == [[1, 1, 3 * POINTS], [1, 1, 1]] {
            true => Ok(Self { network, device: device.clone() }),
            false => Err(Error::UnsupportedModel("its outputs are not the face mesh's".into())),
        }
    }

    /// Two looks: the second is framed by what the first saw.
    pub async fn find(&self, photo: &Photo, face: &Face) -> Result<Sighting> {
        let first = self.look(photo, face.to_crop().then(Similarity::new(1.25, 0.0, [56.0, 62.0], MIDDLE))).await?;
        self.look_closer(photo, first).await
    }

    async fn look_closer(&self, photo: &Photo, earlier: Sighting) -> Result<Sighting> {
        let [left, right] = OUTER_EYE_CORNERS.map(|corner| earlier.mesh.point(corner));
        let level = Similarity::new(1.0, -(right[1] - left[1]).atan2(right[0] - left[0]), [0.0; 2], [0.0; 2]);
        let levelled = earlier.mesh.moved(level).0;
        let (low, high) =
            levelled.iter().fold((levelled[0], levelled[0]), |(low, high), at| (low.inf(at), high.sup(at)));
        let scale = SIDE as f32 / (1.5 * (high - low).xy().max());
        // What is no face can collapse to a point, or to no number.
        if !(1e-3..100.0).contains(&scale) {
            return Ok(Sighting { presence: f32::MIN, ..earlier });
        }
        self.look(photo, level.then(Similarity::new(scale, 0.0, ((low + high) / 2.0).xy().into(), MIDDLE))).await
    }

    async fn look(&self, photo: &Photo, to_frame: Similarity) -> Result<Sighting> {
        let centre = MIDDLE.map(|middle| middle - 0.5);
        let upside_down = to_frame.then(Similarity::new(1.0, PI, centre, centre));
        let frame = photo.crop(upside_down, (SIDE as u32, SIDE as u32), Outside::Repeat);
        let input =
            tensor(frame.iter().map(|byte| f32::from(*byte) / 255.0).collect(), [1, SIDE, SIDE, 3], &self.device);
        let outputs = values(Tensor::cat(self.network.run(input), 3)).await?;
        // The network measures from the frame's corner, not from its first pixel's centre.
        let to_photo = Similarity::shifting([-0.5; 2]).then(to_frame.inverse());
        Ok(Sighting { mesh: Mesh::from_values(&outputs[..3 * POINTS]).moved(to_photo), presence: outputs[3 * POINTS] })
    }
}
