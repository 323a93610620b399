//! Points and the transforms between photos and crops. Pixel centres lie on whole numbers.

pub type Point = [f32; 2];

/// A turn, a scale and a shift: in complex numbers, `point * factor + shift`.
#[derive(Clone, Copy, Debug)]
pub struct Similarity {
    factor: Point,
    shift: Point,
}

fn times([a, b]: Point, [x, y]: Point) -> Point {
    [a * x - b * y, b * x + a * y]
}

pub fn centre_of(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32)
}

impl Similarity {
    /// Scales, turns clockwise by `angle` radians, and takes `from` to `to`.
    pub fn new(scale: f32, angle: f32, from: Point, to: Point) -> Self {
        Self::through([scale * angle.cos(), scale * angle.sin()], from, to)
    }

    /// Scales a picture about its corner, which is half a pixel from its first centre.
    pub fn resizing(scale: f32) -> Self {
        Self::new(scale, 0.0, [-0.5; 2], [-0.5; 2])
    }

    /// Turns a picture of this size clockwise by quarters, exactly.
    pub fn quarter_turns(quarters: u32, (width, height): (u32, u32)) -> Self {
        let (right, bottom) = (width as f32 - 1.0, height as f32 - 1.0);
        let (factor, shift) = match quarters % 4 {
            0 => ([1.0, 0.0], [0.0, 0.0]),
            1 => ([0.0, 1.0], [bottom, 0.0]),
            2 => ([-1.0, 0.0], [right, bottom]),
            _ => ([0.0, -1.0], [0.0, right]),
        };
        Self { factor, shift }
    }

    pub fn shifting(shift: Point) -> Self {
        Self { factor: [1.0, 0.0], shift }
    }

    /// The least-squares fit that takes `points` to `template`.
    pub fn fit(points: &[Point], template: &[Point]) -> Self {
        let (from, to) = (centre_of(points), centre_of(template));
        let (mut factor, mut spread) = ([0.0; 2], 0.0);
        for (point, target) in points.iter().zip(template) {
            let [x, y] = [point[0] - from[0], point[1] - from[1]];
            let [a, b] = times([x, -y], [target[0] - to[0], target[1] - to[1]]);
            factor = [factor[0] + a, factor[1] + b];
            spread += x * x + y * y;
        }
        Self::through(factor.map(|part| part / spread), from, to)
    }

    fn through(factor: Point, from: Point, to: Point) -> Self {
        let moved = times(factor, from);
        Self { factor, shift: [to[0] - moved[0], to[1] - moved[1]] }
    }

    #[inline(always)]
    pub fn apply(&self, point: Point) -> Point {
        let [x, y] = self.apply_to_offset(point);
        [x + self.shift[0], y + self.shift[1]]
    }

    #[inline(always)]
    pub fn apply_to_offset(&self, [x, y]: Point) -> Point {
        let [a, b] = self.factor;
        [a * x - b * y, b * x + a * y]
    }

    pub fn then(&self, next: Self) -> Self {
        Self { factor: times(next.factor, self.factor), shift: next.apply(self.shift) }
    }

    pub fn inverse(&self) -> Self {
        let [a, b] = self.factor;
        Self::through([a, -b].map(|part| part / (a * a + b * b)), self.shift, [0.0; 2])
    }

    pub fn scale(&self) -> f32 {
        self.factor[0].hypot(self.factor[1])
    }

    pub fn angle(&self) -> f32 {
        self.factor[1].atan2(self.factor[0])
    }

    /// The whole clockwise quarter turns nearest to this turn, and the radians left over.
    pub fn quarters(&self) -> (u32, f32) {
        let quarters = (self.angle() / std::f32::consts::FRAC_PI_2).round();
        (quarters.rem_euclid(4.0) as u32, self.angle() - quarters * std::f32::consts::FRAC_PI_2)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_fit_recovers_the_transform_and_its_inverse_undoes_it() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..200 {
            let truth =
                Similarity::new(rng.random_range(0.1..8.0), rng.random_range(-3.0..3.0), [3.0, 9.0], [50.0, -7.0]);
            let points: [Point; 5] =
                std::array::from_fn(|_| [rng.random_range(0.0..300.0), rng.random_range(0.0..300.0)]);
            let fit = Similarity::fit(&points, &points.map(|point| truth.apply(point)));
            let [x, y] = truth.then(fit.inverse()).apply([120.0, 40.0]);
            assert!((x - 120.0).abs() < 0.01 && (y - 40.0).abs() < 0.01, "{x} {y}");
        }
    }

    #[test]
    fn a_quarter_turn_takes_the_top_left_pixel_to_the_top_right() {
        let turn = Similarity::quarter_turns(1, (4, 3));
        assert_eq!((turn.apply([0.0, 0.0]), turn.quarters().0), ([2.0, 0.0], 1));
    }
}
