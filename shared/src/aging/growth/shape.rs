//! How a head's shape changes: the face by measure, and the skull and the neck along with it.

use nalgebra::Vector3;

use super::sheet::BETWEEN_EYES;
use super::spline::Spline;
use super::{Growth, Head};
use crate::aging::Aging;
use crate::face::Mesh;
use crate::face::mesh::{CHIN, EYES, OUTER_EYE_CORNERS, OVAL, POINTS, TEMPLES};
use crate::photo::{Point, smoothstep};

/// Eyes, nose, mouth and brows, which the spline must follow closely.
const FEATURES: [usize; 24] =
    [33, 133, 159, 145, 263, 362, 386, 374, 61, 291, 0, 13, 14, 17, 2, 1, 129, 358, 70, 105, 107, 300, 334, 336];

/// 1 from age 2 to adulthood, and below 0 towards a younger age.
fn share_of_growing_up(Aging { from, to, .. }: Aging) -> f32 {
    let log_age = |age: f32| (age.clamp(1.0, 20.0) + 2.0).ln();
    ((log_age(to) - log_age(from)) / (log_age(20.0) - log_age(2.0))).clamp(-1.0, 1.2)
}

impl Growth {
    /// The head's mesh at the other age, in its frame. The eyes stay in place, so the lower face grows downwards.
    pub(super) fn grown_mesh(&self, head: &Head, aging: Aging) -> Mesh {
        let (mean, grown) = (&self.sheet.mean, share_of_growing_up(aging));
        let [old, new] = [aging.from, aging.to].map(|age| self.typical_shape(age, aging.sex));
        let width = |mesh: &Mesh| mesh.span(OUTER_EYE_CORNERS) + 0.7 * mesh.span(TEMPLES);
        let (scale, [old_eyes, new_eyes]) =
            (width(&old) / width(&new), [&old, &new].map(|mesh| mesh.centre_of(&[33, 133, 263, 362])));
        let eyes = EYES.map(|eye| mean.centre_of(&eye));
        let moved = |index: usize| {
            let mut change = (new.0[index] - new_eyes) * scale - (old.0[index] - old_eyes);
            // The mesh understates how large a child's eyes and cheeks are. These amounts were set by eye.
            for away in eyes.map(|eye| (mean.0[index] - eye).xy()) {
                change -=
                    Vector3::new(0.04 * away.x, 0.10 * away.y, 0.0) * grown * (-away.norm_squared() / 450.0).exp();
            }
            change.x -=
                (mean.0[index].x - BETWEEN_EYES[0]) * 0.02 * grown * smoothstep((mean.0[index].y - 105.0) / 55.0);
            head.face.mesh.0[index] + head.pose.back * change
        };
        Mesh((0..POINTS).map(moved).collect())
    }

    /// From each place of the grown head to where it was. The crown shrinks and the neck widens, by eye.
    pub(super) fn way_back(&self, head: &Head, after: &Mesh, aging: Aging) -> Spline {
        let (before, grown) = (&head.face.mesh, share_of_growing_up(aging));
        let depth = self.sheet.mean.0[TEMPLES[0]].z;
        let place = |across: f32, y: f32| head.pose.place(Vector3::new(BETWEEN_EYES[0] + across, y, depth));
        let chin_drop = (after.0[CHIN] - before.0[CHIN]) * 0.8;
        let dropped = |[x, y]: Point| [x + chin_drop.x, y + chin_drop.y];

        let mut on_face: Vec<_> = OVAL.into_iter().chain(FEATURES).chain((0..POINTS).step_by(6)).collect();
        on_face.sort_unstable();
        on_face.dedup();
        let face = on_face.into_iter().map(|index| [before.point(index), after.point(index)]);
        let crown = (-3..=3).map(|step| (step as f32 * 0.45).sin_cos()).map(|(across, up)| {
            [0.0, grown].map(|grown| {
                place(across * 86.0 * (1.0 - 0.06 * grown), BETWEEN_EYES[1] - up * 105.0 * (1.0 - 0.14 * grown))
            })
        });
        let neck = [(-42.0, 195.0), (42.0, 195.0), (-60.0, 235.0), (60.0, 235.0), (0.0, 235.0)]
            .map(|(across, y)| [place(across, y), dropped(place(across * (1.0 + 0.2 * grown), y))]);
        let around = [(-165.0, -100.0), (0.0, -100.0), (165.0, -100.0), (-165.0, 100.0), (165.0, 100.0)]
            .map(|(across, y)| [place(across, y); 2]);
        let body = [-165.0, 0.0, 165.0].map(|across| [place(across, 330.0), dropped(place(across, 330.0))]);
        let moves = face.chain(crown).chain(neck).chain(around).chain(body);
        Spline::through(&moves.map(|[was, now]| (now, [was[0] - now[0], was[1] - now[1]])).collect::<Vec<_>>())
    }
}
