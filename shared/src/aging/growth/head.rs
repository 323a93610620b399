//! All that growing needs of one photo, whatever the ages.

use super::Growth;
use super::sheet::{FRAME, Framed};
use super::skin::{paintable, shadable};
use crate::face::mesh::Pose;
use crate::face::{Face, Mesh};
use crate::photo::{Field, Photo, Plane, Similarity, smoothstep};

pub struct Head {
    pub(super) face: Framed,
    pub(super) pose: Pose,
    /// From the canvas of the face as it is, which is how a portrait knows it, to the frame.
    pub(super) from_canvas: Similarity,
    /// For each pixel of the frame: its place on the sheet, how much it may be painted, and how much darkened.
    pub(super) on_sheet: Field,
    /// The strength of the face's own fine shading.
    pub(super) fine_power: f32,
    /// The cheeks' grey, from 0 to 255.
    pub(super) skin_level: f32,
}

impl Growth {
    pub(crate) fn study(&self, photo: &Photo, face: &Face, mesh: &Mesh) -> Head {
        let (sheet, framed) = (&self.sheet, self.sheet.frame(photo, mesh));
        let flat = sheet.flatten(&framed);
        let lightness = sheet.lightness_of(&flat);
        let (skin, shadow) = (paintable(sheet, &flat, &lightness), shadable(sheet, &flat, &lightness));
        let mut on_sheet = Field::from_fn(FRAME, |_| [0.0; 4]);
        sheet.for_each_pixel(&framed.mesh, FRAME, &sheet.mean, |pixel, place| {
            on_sheet.values[pixel] = [place[0], place[1], skin.read(place), shadow.read(place)];
        });
        // A turned face's far side is squeezed, and the fade towards its outline with it.
        let inside =
            Plane { width: FRAME[0], values: on_sheet.values.iter().map(|pixel| f32::from(pixel[0] > 0.0)).collect() };
        for (pixel, inside) in on_sheet.values.iter_mut().zip(inside.blurred(3.0).values) {
            pixel[2] *= smoothstep(2.0 * inside - 1.0);
        }
        let greys = flat.values.iter().map(|[red, green, blue, _]| (red + green + blue) / 3.0);
        Head {
            pose: framed.mesh.pose(&sheet.mean),
            from_canvas: face.to_canvas().inverse().then(framed.from_photo),
            on_sheet,
            fine_power: self.power_of(sheet.fine(lightness)),
            skin_level: Plane { width: flat.width, values: greys.collect() }.mean_within(&sheet.cheeks),
            face: framed,
        }
    }

    pub(super) fn power_of(&self, fine: Plane) -> f32 {
        fine.map(|level| level * level).mean_within(&self.sheet.skin)
    }
}
