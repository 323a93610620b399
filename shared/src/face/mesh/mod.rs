//! MediaPipe's mesh: 468 points on a face, always in the same order.

mod finder;

pub(crate) use finder::MeshFinder;
use nalgebra::{Matrix3, Vector3};

use crate::photo::{Point, Similarity, centre_of};

pub const POINTS: usize = 468;

#[rustfmt::skip]
pub const OVAL: [usize; 36] = [
    10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
    152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109,
];
pub const EYES: [[usize; 16]; 2] = [
    [33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7],
    [263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249],
];
/// The opening between the lips.
pub const MOUTH: [usize; 20] =
    [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95];
pub const LIPS: [usize; 20] =
    [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146];
/// A band across both cheeks and the nose.
pub const CHEEKS: [usize; 6] = [116, 345, 352, 411, 187, 123];
/// Each pair is from the left of an upright picture.
pub const OUTER_EYE_CORNERS: [usize; 2] = [33, 263];
pub const MOUTH_CORNERS: [usize; 2] = [61, 291];
pub const TEMPLES: [usize; 2] = [234, 454];
pub const TOP_OF_FOREHEAD: usize = 10;
pub const TOP_OF_BROW: usize = 105;
pub const UNDER_NOSE: usize = 2;
pub const CHIN: usize = 152;

/// Across, down and away from the camera, all in pixels.
#[derive(Clone, Debug)]
pub struct Mesh(pub Vec<Vector3<f32>>);

/// How a face is turned and scaled, against a face that looks at the camera.
pub struct Pose {
    /// Takes a step on the frontal face to a step on this one.
    pub back: Matrix3<f32>,
    centre: Vector3<f32>,
    frontal_centre: Vector3<f32>,
}

impl Mesh {
    pub fn from_values(values: &[f32]) -> Self {
        Self(values.as_chunks().0.iter().map(|point| Vector3::from(*point)).collect())
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flatten().copied()
    }

    pub fn point(&self, index: usize) -> Point {
        self.0[index].xy().into()
    }

    pub fn outline(&self, indices: &[usize]) -> Vec<Point> {
        indices.iter().map(|index| self.point(*index)).collect()
    }

    pub fn centre_of(&self, indices: &[usize]) -> Vector3<f32> {
        indices.iter().map(|index| self.0[*index]).sum::<Vector3<f32>>() / indices.len() as f32
    }

    pub fn centre(&self) -> Vector3<f32> {
        self.0.iter().sum::<Vector3<f32>>() / self.0.len() as f32
    }

    /// The root of the summed squares of the points' distances from the centre.
    pub fn spread(&self) -> f32 {
        let centre = self.centre();
        self.0.iter().map(|point| (point - centre).norm_squared()).sum::<f32>().sqrt()
    }

    pub fn span(&self, [left, right]: [usize; 2]) -> f32 {
        (self.0[right] - self.0[left]).norm()
    }

    /// The detector's five landmarks, more exactly than the detector finds them.
    pub fn five_points(&self) -> [Point; 5] {
        let groups: [&[usize]; 5] = [&[33, 133, 159, 145], &[263, 362, 386, 374], &[1, 4], &[61], &[291]];
        groups.map(|group| centre_of(&self.outline(group)))
    }

    pub(crate) fn moved(&self, by: Similarity) -> Self {
        let scale = by.scale();
        let moved = |point: &Vector3<f32>| {
            let [x, y] = by.apply([point.x, point.y]);
            Vector3::new(x, y, point.z * scale)
        };
        Self(self.0.iter().map(moved).collect())
    }

    /// The least-squares turn from `frontal` to this mesh, with the ratio of their sizes.
    pub fn pose(&self, frontal: &Self) -> Pose {
        let (centre, frontal_centre) = (self.centre(), frontal.centre());
        let pairs = self.0.iter().zip(&frontal.0);
        let mut turn: Matrix3<f32> =
            pairs.map(|(own, mean)| (own - centre) * (mean - frontal_centre).transpose()).sum();
        // Newton's way to the nearest rotation. It converges in a few steps, since a face is far from flat.
        turn /= turn.norm();
        for _ in 0..16 {
            turn = (turn + turn.try_inverse().unwrap_or(turn).transpose()) / 2.0;
        }
        Pose { back: turn * (self.spread() / frontal.spread()), centre, frontal_centre }
    }

    /// This mesh, turned and scaled onto `mean`.
    pub fn frontal(&self, mean: &Self) -> Self {
        let Pose { back, centre, frontal_centre } = self.pose(mean);
        let forth = back.transpose() / back.column(0).norm_squared();
        Self(self.0.iter().map(|point| forth * (point - centre) + frontal_centre).collect())
    }
}

impl Pose {
    /// Where a point by the frontal face lies by this one.
    pub fn place(&self, frontal: Vector3<f32>) -> Point {
        (self.back * (frontal - self.frontal_centre) + self.centre).xy().into()
    }

    /// The sines of the turn to the side, and of the nod.
    pub fn yaw_and_pitch(&self) -> [f32; 2] {
        self.back.column(2).normalize().xy().into()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn any_pose_is_undone() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let mut point = |reach: f32| Vector3::from_fn(|_, _| rng.random_range(-reach..reach));
        let mean = Mesh((0..POINTS).map(|_| point(60.0).component_mul(&Vector3::new(1.0, 1.2, 0.4))).collect());
        for _ in 0..50 {
            let (turn, shift) = (nalgebra::Rotation3::new(point(1.5)), point(900.0));
            let posed = Mesh(mean.0.iter().map(|at| turn * at * (1.0 + shift.x.abs() / 100.0) + shift).collect());
            assert!(posed.frontal(&mean).0.iter().zip(&mean.0).all(|(a, b)| (a - b).norm() < 0.01));
            let [x, y] = posed.pose(&mean).place(mean.0[7]);
            assert!((x - posed.0[7].x).hypot(y - posed.0[7].y) < 0.05);
        }
    }
}
