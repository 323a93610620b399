//! The finish as training sees it: what `paint` and `draw` do to a grown canvas, with gradients.

use burn::tensor::{Device, Tensor};
use image::RgbImage;

use super::Growth;
use super::drawing::{FURTHEST_FLOW, flow_share};
use super::grown::{BRIGHTEST, DARKEST, EASEL, FOLD_BLURS, FOLD_SHARE, on_canvas};
use crate::aging::edit::FLOW_BLUR;
use crate::aging::{Aging, Drawing};
use crate::face::{CANVAS, Face, Mesh};
use crate::nn::{pictures, tensor};
use crate::photo::{Photo, Plane};

const PLANES: usize = 6;

/// A grown face, before the generator has finished it.
pub struct Unfinished {
    canvas: RgbImage,
    /// What the generator is asked for.
    pub aging: Aging,
    /// Over the canvas: the light that growing added, the shares of the paint and of its folds, the cheeks' weights, and
    /// how much may be painted and darkened.
    planes: Vec<f32>,
}

impl Growth {
    /// Without a mesh, the mean face stands in.
    pub fn unfinished(&self, photo: &Photo, face: &Face, mesh: Option<Mesh>, aging: Aging) -> Unfinished {
        let head = self.study(photo, face, &mesh.unwrap_or_else(|| self.mean_mesh_at(face)));
        let (grown, mut planes) = (self.grow(&head, aging), vec![0.0; PLANES * CANVAS * CANVAS]);
        let cheeks = grown.cheeks();
        for spot in &grown.spots {
            let [x, y] = on_canvas([spot.pixel % EASEL[0], spot.pixel / EASEL[0]].map(|place| place as f32));
            if [x, y].iter().all(|place| (0.0..CANVAS as f32).contains(place)) {
                let ([all, folds], cheek) = (grown.shares(spot), self.sheet.cheeks.read(spot.on_sheet) / cheeks);
                let values = [grown.light.values[spot.pixel], all, folds, cheek, spot.paintable, spot.shadable];
                for (plane, value) in planes.chunks_exact_mut(CANVAS * CANVAS).zip(values) {
                    plane[y as usize * CANVAS + x as usize] = value;
                }
            }
        }
        Unfinished { canvas: grown.canvas(), aging: grown.left_to_finish(), planes }
    }
}

/// Several, on a device.
pub struct UnfinishedFaces {
    pub canvases: Tensor<4>,
    pub agings: Vec<Aging>,
    planes: Tensor<4>,
}

impl Unfinished {
    pub fn mirror(&mut self) {
        image::imageops::flip_horizontal_in_place(&mut self.canvas);
        self.planes.chunks_exact_mut(CANVAS).for_each(<[f32]>::reverse);
    }
}

impl UnfinishedFaces {
    pub fn new(faces: Vec<Unfinished>, device: &Device) -> Self {
        let planes = faces.iter().map(|face| &face.planes[..]).collect::<Vec<_>>().concat();
        Self {
            planes: tensor(planes, [faces.len(), PLANES, CANVAS, CANVAS], device),
            agings: faces.iter().map(|face| face.aging).collect(),
            canvases: pictures(&faces.into_iter().map(|face| face.canvas).collect::<Vec<_>>(), device),
        }
    }

    /// As much of a drawing as an estimate takes: its lightness, on skin, with no beard or make-up.
    pub fn allowed(&self, drawing: &Drawing) -> Drawing {
        let Drawing::Edit { colour, flow } = drawing else { return drawing.clone() };
        let [grown, of_all, of_folds, cheeks, paintable, shadable] =
            std::array::from_fn(|plane| self.planes.clone().narrow(1, plane, 1).squeeze_dim::<3>(1));
        let painted = colour.clone().mean_dim(3).squeeze_dim::<3>(3) * 127.5;
        let [smooth, broad] = FOLD_BLURS.map(|deviation| blurred(painted.clone(), deviation));
        let light = grown.clone() + painted * of_all + (smooth - broad) * FOLD_SHARE * of_folds;
        let light = light.clone() - (light * cheeks).sum_dim(2).sum_dim(1) * paintable;
        let light =
            bounded(light.clone().clamp_max(0.0), DARKEST) * shadable + bounded(light.clamp_min(0.0), BRIGHTEST);
        let colour = (self.canvases.clone() + 1.0) * ((light - grown).exp() - 1.0).unsqueeze_dim(3);

        let [count, side, ..] = flow.dims();
        let planes = flow.clone().permute([0, 3, 1, 2]).reshape([2 * count, side, side]);
        let flow = blurred(planes, FLOW_BLUR).reshape([count, 2, side, side]).permute([0, 2, 3, 1]);
        let rows = (0..side).map(|row| flow_share((row as f32 + 0.5) * (CANVAS / side) as f32 - 0.5)).collect();
        let lengths = (flow.clone() * (CANVAS as f32 / 2.0 / FURTHEST_FLOW)).square().sum_dim(3);
        let shares = tensor(rows, [1, side, 1, 1], &flow.device()) / (lengths + 1.0).sqrt();
        Drawing::Edit { colour, flow: flow * shares }
    }
}

fn bounded(light: Tensor<3>, limit: f32) -> Tensor<3> {
    light.clone() / ((light / limit).square() + 1.0).sqrt()
}

/// Of square planes, as two products with the blur's own matrix.
fn blurred(planes: Tensor<3>, deviation: f32) -> Tensor<3> {
    let shape @ [count, side, _] = planes.dims();
    let curve = Plane::blur_weights(deviation);
    let weight = |at: usize| curve.get((at / side + curve.len() / 2).wrapping_sub(at % side)).copied().unwrap_or(0.0);
    let matrix = tensor((0..side * side).map(weight).collect(), [side, side], &planes.device());
    let along =
        |planes: Tensor<3>| planes.reshape([count * side, side]).matmul(matrix.clone()).reshape(shape).swap_dims(1, 2);
    along(along(planes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::aging::Edit;
    use crate::face::TEMPLATE;
    use crate::photo::Similarity;
    use crate::text::Sex;

    #[test]
    fn training_relights_a_face_as_an_estimate_does() {
        let growth = Growth::load(include_bytes!("../../../weights/growth.safetensors")).unwrap();
        let photo = Photo::new(RgbImage::from_pixel(300, 300, image::Rgb([150, 120, 100])));
        let (face, device) = (Face::at(TEMPLATE).moved(Similarity::shifting([90.0; 2])), &Device::flex());
        let waves =
            (0..CANVAS * CANVAS * 3).map(|at| 0.2 * (at as f32 / 17.0).sin() + 0.1 * (at as f32 / 3000.0).cos());
        let colour = tensor(waves.collect(), [1, CANVAS, CANVAS, 3], device);
        let drawing = Drawing::Edit { colour, flow: Tensor::zeros([1, 32, 32, 2], device) };
        for sex in [None, Some(Sex::Female), Some(Sex::Male)] {
            let aging = Aging { from: 4.0, to: 30.0, sex };
            let faces = UnfinishedFaces::new(vec![growth.unfinished(&photo, &face, None, aging)], device);
            let Drawing::Edit { colour, .. } = faces.allowed(&drawing) else { unreachable!() };
            let factors: Vec<f32> = (colour / (faces.canvases + 1.0) + 1.0).log().into_data().try_into_vec().unwrap();

            let head = growth.study(&photo, &face, &growth.mean_mesh_at(&face));
            let mut grown = growth.grow(&head, aging);
            let before = grown.light.clone();
            grown.paint(&pollster::block_on(Edit::read(drawing.clone(), None)).unwrap());
            let (mut largest, mut worst) = (0f32, 0f32);
            for (pixel, added) in grown.light.zip(&before, |after, before| after - before).values.iter().enumerate() {
                let [x, y] = on_canvas([pixel % EASEL[0], pixel / EASEL[0]].map(|place| place as f32));
                if [x, y].iter().all(|place| (0.0..CANVAS as f32).contains(place)) {
                    let channels = &factors[(y as usize * CANVAS + x as usize) * 3..][..3];
                    worst = channels.iter().fold(worst, |worst, trained| worst.max((trained - added).abs()));
                    largest = largest.max(added.abs());
                }
            }
            assert!(largest > 0.1 && worst < 1e-3, "{sex:?}: off by {worst} in {largest}");
        }
    }
}
