//! A picture of one number a pixel: a mask, or a lightness.

use super::Point;
use crate::nn::vectorised;

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub values: Vec<f32>,
}

#[inline(always)]
pub(crate) fn smoothstep(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}

impl Plane {
    pub fn from_fn([width, height]: [usize; 2], value_at: impl Fn(Point) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value_at([x as f32, y as f32])));
        }
        Self { width, values }
    }

    /// 1 inside the outline, and 0 outside.
    pub fn polygon([width, height]: [usize; 2], outline: &[Point]) -> Self {
        let mut values = vec![0.0; width * height];
        for (y, row) in (0..).map(|y: u16| f32::from(y)).zip(values.chunks_exact_mut(width)) {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
            let mut crossings: Vec<_> = sides.map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])).collect();
            crossings.sort_by(f32::total_cmp);
            for span in crossings.as_chunks::<2>().0 {
                let [from, to] = span.map(|x| (x.ceil() as usize).min(width));
                row[from..to].fill(1.0);
            }
        }
        Self { width, values }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    /// With a plane of the same size.
    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.values.iter_mut().zip(&other.values).for_each(|(value, other)| *value = combine(*value, *other));
        self
    }

    pub fn times(self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    pub fn mean_within(&self, mask: &Self) -> f32 {
        let weighted: f32 = self.values.iter().zip(&mask.values).map(|(value, weight)| value * weight).sum();
        weighted / mask.values.iter().sum::<f32>().max(1e-6)
    }

    /// A Gaussian blur, with zeros past the edge.
    pub fn blurred(&self, deviation: f32) -> Self {
        let weights = Self::blur_weights(deviation);
        let (width, reach) = (self.width, weights.len() / 2);
        let (mut values, mut padded) = (vec![0.0; self.values.len()], vec![0.0; width + 2 * reach]);
        vectorised(
            #[inline(always)]
            || {
                for (y, out) in values.chunks_exact_mut(width).enumerate() {
                    padded.fill(0.0);
                    let rows = self.values.chunks_exact(width).skip(y.saturating_sub(reach));
                    for (row, weight) in rows.zip(&weights[reach.saturating_sub(y)..]) {
                        padded[reach..].iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * value);
                    }
                    for (tap, weight) in weights.iter().enumerate() {
                        out.iter_mut().zip(&padded[tap..]).for_each(|(sum, value)| *sum += weight * value);
                    }
                }
            },
        );
        Self { width, values }
    }

    pub(crate) fn blur_weights(deviation: f32) -> Vec<f32> {
        let reach = (3.0 * deviation).ceil() as usize;
        let curve = (0..=2 * reach).map(|tap| (-0.5 * ((tap as f32 - reach as f32) / deviation).powi(2)).exp());
        let total: f32 = curve.clone().sum();
        curve.map(|weight| weight / total).collect()
    }

    /// A blur that takes nothing from outside the mask.
    pub fn blurred_within(&self, mask: &Self, deviation: f32) -> Self {
        self.clone().times(mask).blurred(deviation).zip(&mask.blurred(deviation), |sum, weight| sum / (weight + 1e-4))
    }

    /// Linearly between pixels, and the nearest past the edge.
    #[inline(always)]
    pub fn read(&self, [x, y]: Point) -> f32 {
        let [x, y] = [(x, self.width), (y, self.height())].map(|(place, side)| place.clamp(0.0, side as f32 - 1.001));
        let (left, top) = (x as usize, y as usize);
        let (square, across, down) = (&self.values[top * self.width + left..], x - left as f32, y - top as f32);
        let row = |first: usize| square[first] + (square[first + 1] - square[first]) * across;
        row(0) + (row(self.width) - row(0)) * down
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_has_its_area_and_a_blur_keeps_it_and_its_place() {
        let triangle = Plane::polygon([90, 70], &[[20.0, 15.0], [70.0, 20.0], [30.0, 50.0]]);
        let [columns, rows] = [0, 1].map(|axis| Plane::from_fn([90, 70], |point| point[axis]));
        for plane in [triangle.blurred(3.0), triangle] {
            assert!((plane.values.iter().sum::<f32>() - 850.0).abs() < 12.0);
            assert!((columns.mean_within(&plane) - 40.0).abs() < 0.4 && (rows.mean_within(&plane) - 28.33).abs() < 0.4);
        }
        assert!((columns.read([12.25, 3.5]) - 12.25).abs() < 1e-4 && rows.read([-5.0, 500.0]).round() == 69.0);
    }
}
