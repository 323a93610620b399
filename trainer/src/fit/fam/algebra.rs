//! Least squares. Burn sums over the data, and the small systems that result are solved in f64.

use anyhow::{Context, Result};
use burn::tensor::Device;
use nalgebra::DMatrix;
use stillyou::nn::{Array, tensor};

pub type Matrix = DMatrix<f64>;

/// Rows summed in one product. Memory stays flat however many pairs there are.
const CHUNK: usize = 4096;

/// XᵀX and XᵀY.
pub struct Moments {
    pub xx: Matrix,
    pub xy: Matrix,
}

impl Moments {
    /// Each row holds `inputs` numbers of X, then `outputs` numbers of Y.
    pub fn of<R: IntoIterator<Item = f32>>(
        [inputs, outputs]: [usize; 2],
        mut rows: impl Iterator<Item = R>,
        device: &Device,
    ) -> Result<Self> {
        let mut sums = Matrix::zeros(inputs, inputs + outputs);
        loop {
            let values: Vec<f32> = rows.by_ref().take(CHUNK).flatten().collect();
            let count = values.len() / (inputs + outputs);
            if count == 0 {
                return Ok(Self { xx: sums.columns(0, inputs).into(), xy: sums.columns(inputs, outputs).into() });
            }
            let both = tensor(values, [count, inputs + outputs], device);
            let product = both.clone().narrow(1, 0, inputs).transpose().matmul(both).try_into_vec_as::<f32>()?;
            sums += Matrix::from_row_iterator(inputs, inputs + outputs, product.into_iter().map(f64::from));
        }
    }

    pub fn ridge(self, weight: f64) -> Result<Matrix> {
        let system = &self.xx + Matrix::identity(self.xx.nrows(), self.xx.nrows()) * weight;
        system.lu().solve(&self.xy).context("the features leave a least-squares fit undetermined")
    }
}

pub fn rows_of(matrix: &Matrix) -> Array {
    Array::new([matrix.nrows(), matrix.ncols()], matrix.transpose().iter().map(|value| *value as f32).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ridge_recovers_a_line_across_chunks() {
        let rows = (0..CHUNK * 2 + 5).map(|index| (index % 7) as f32).map(|x| [x, 1.0, 3.0 * x - 2.0]);
        let line = Moments::of([2, 1], rows, &Device::flex()).unwrap().ridge(1e-6).unwrap();
        assert!((line[0] - 3.0).abs() < 1e-4 && (line[1] + 2.0).abs() < 1e-4);
    }
}
