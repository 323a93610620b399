//! A thin-plate spline: the smoothest field of offsets that passes near some given ones.

use nalgebra::DMatrix;
use wide::f32x4;

use crate::photo::Point;

/// Places are divided by this, so that the sums lose little in f32.
const UNIT: f32 = 100.0;
/// Keeps a jitter between two near points from rippling.
const SMOOTHING: f64 = 30.0 / (UNIT * UNIT) as f64;

pub struct Spline {
    /// For four anchors at a time: their x and y, and their weights for the offset's x and y.
    anchors: Vec<[f32x4; 4]>,
    /// For each axis of the offset: a constant, and the slopes in x and y.
    plane: [[f32; 3]; 2],
}

/// r² ln r, from r².
#[inline(always)]
fn bend(squared: f32x4) -> f32x4 {
    // The mantissa's logarithm by its series in (m - 1) / (m + 1). A library's is exact, and thrice as slow.
    let bits: wide::i32x4 = bytemuck::cast(squared + 1e-12);
    let exponent: wide::i32x4 = (bits - wide::i32x4::splat(0x3F35_04F3)) >> 23;
    let mantissa: f32x4 = bytemuck::cast(bits - (exponent << 23));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let series = ratio * (1.0 + ratio * ratio * (1.0 / 3.0 + ratio * ratio * (0.2 + ratio * ratio * (1.0 / 7.0))));
    squared * (series + f32x4::from_i32x4(exponent) * (std::f32::consts::LN_2 / 2.0))
}

impl Spline {
    /// Each anchor is a place and the offset there.
    pub fn through(anchors: &[(Point, Point)]) -> Self {
        let count = anchors.len();
        let places: Vec<_> = anchors.iter().map(|(place, _)| place.map(|part| part / UNIT)).collect();
        let mut system = DMatrix::zeros(count + 3, count + 3);
        for (row, [x, y]) in places.iter().enumerate() {
            for (column, [other_x, other_y]) in places[..row].iter().enumerate() {
                system[(row, column)] =
                    bend(f32x4::splat((x - other_x).powi(2) + (y - other_y).powi(2))).to_array()[0].into();
            }
            system[(row, row)] = SMOOTHING;
            (0..).zip([1.0, *x, *y]).for_each(|(term, value)| system[(count + term, row)] = value.into());
        }
        system.fill_upper_triangle_with_lower_triangle();
        let offsets =
            DMatrix::from_fn(count + 3, 2, |row, axis| anchors.get(row).map_or(0.0, |anchor| anchor.1[axis].into()));
        // Only anchors in one line leave it open, and those are no face.
        let weights = system.lu().solve(&offsets).unwrap_or(offsets * 0.0);
        let group = |first: usize| {
            let lanes = |of: &dyn Fn(usize) -> f32| {
                f32x4::from(std::array::from_fn(|lane| if first + lane < count { of(first + lane) } else { 0.0 }))
            };
            let ([x, y], [across, down]) = (
                [0, 1].map(|axis| lanes(&|at| places[at][axis])),
                [0, 1].map(|axis| lanes(&|at| weights[(at, axis)] as f32)),
            );
            [x, y, across, down]
        };
        let plane = [0, 1].map(|axis| [0, 1, 2].map(|term| weights[(count + term, axis)] as f32));
        Self { anchors: (0..count).step_by(4).map(group).collect(), plane }
    }

    pub fn offset(&self, place: Point) -> Point {
        let ([x, y], mut sums) = (place.map(|part| part / UNIT), [f32x4::ZERO; 2]);
        for [anchor_x, anchor_y, across, down] in &self.anchors {
            let (step_x, step_y) = (*anchor_x - x, *anchor_y - y);
            let bent = bend(step_x * step_x + step_y * step_y);
            sums = [sums[0] + bent * *across, sums[1] + bent * *down];
        }
        [0, 1].map(|axis| {
            sums[axis].reduce_add() + self.plane[axis][0] + self.plane[axis][1] * x + self.plane[axis][2] * y
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_follows_a_smooth_field_between_its_anchors() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let field = |[x, y]: Point| [8.0 * (x / 70.0).sin() + y / 50.0, 6.0 * (x / 90.0 + y / 80.0).cos()];
        let mut place = |margin: f32| [0; 2].map(|_| rng.random_range(margin..240.0 - margin));
        let spline = Spline::through(&[0; 201].map(|_| place(0.0)).map(|at| (at, field(at))));
        for at in [0; 200].map(|_| place(30.0)) {
            let ([x, y], [wanted_x, wanted_y]) = (spline.offset(at), field(at));
            assert!((x - wanted_x).hypot(y - wanted_y) < 0.1, "{at:?}");
        }
    }
}
