//! The matrix product behind dense convolutions, with bias and activation applied in registers.

use std::mem::MaybeUninit;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::{filled, lanes, leaky, share};

/// A weight matrix, cut into panels of a few SIMD vectors that the kernel reads from front to back.
pub struct Panels {
    weights: Vec<f32>,
    bias: Vec<f32>,
    slopes: Vec<f32>,
    depth: usize,
    outputs: usize,
    /// SIMD vectors across a panel.
    vectors: usize,
}

/// The left side of a product. A row is `runs` runs of floats, `run_stride` apart, so that the patch
/// under a kernel is a row without being copied.
pub struct Rows<'a, F> {
    pub values: &'a [f32],
    pub count: usize,
    pub start_of: F,
    pub runs: usize,
    pub run_stride: usize,
}

/// Rows taken through all panels at once: they stay in the cache, and share the cost of reading the weights.
const BLOCK: usize = 96;

impl Panels {
    /// `column(output, weights)` writes one output's `depth` weights. `bias` and `slopes` may be empty.
    pub fn pack(
        depth: usize,
        outputs: usize,
        bias: &[f32],
        slopes: &[f32],
        column: impl Fn(usize, &mut [f32]) + Sync,
    ) -> Self {
        let lanes = lanes();
        let vectors = match outputs.div_ceil(lanes) {
            1 => 1,
            needed if needed % 2 == 1 && needed % 3 == 0 => 3,
            _ => 2,
        };
        let width = vectors * lanes;
        let fill = |panel: usize, space: &mut [MaybeUninit<f32>]| {
            let mut columns = vec![0.0; width * depth];
            for (output, weights) in (panel * width..outputs).zip(columns.chunks_exact_mut(depth)) {
                column(output, weights);
            }
            for (step, row) in space.chunks_exact_mut(width).enumerate() {
                for (slot, weights) in row.iter_mut().zip(columns.chunks_exact(depth)) {
                    slot.write(weights[step]);
                }
            }
        };
        // SAFETY: `fill` writes every slot of its one panel.
        let weights = unsafe { filled(outputs.div_ceil(width), width * depth, 1, fill) };
        let padded = |values: &[f32], default: f32| {
            (0..outputs.next_multiple_of(width)).map(|index| values.get(index).copied().unwrap_or(default)).collect()
        };
        Self { weights, bias: padded(bias, 0.0), slopes: padded(slopes, 1.0), depth, outputs, vectors }
    }

    /// Multiplies rows that lie one after another.
    pub fn times(&self, values: &[f32]) -> Vec<f32> {
        let count = values.len() / self.depth;
        self.times_rows(Rows { values, count, start_of: |row| row * self.depth, runs: 1, run_stride: 0 })
    }

    pub(super) fn times_rows(&self, rows: Rows<impl Fn(usize) -> usize + Sync>) -> Vec<f32> {
        let run = self.depth / rows.runs;
        let fill = |first: usize, out: &mut [MaybeUninit<f32>]| {
            let mut starts = [0; BLOCK];
            let starts = &mut starts[..out.len() / self.outputs];
            for (row, start) in starts.iter_mut().enumerate() {
                *start = (rows.start_of)(first + row);
                assert!(*start + (rows.runs - 1) * rows.run_stride + run <= rows.values.len());
            }
            Block { panels: self, values: rows.values, starts, runs: rows.runs, run, run_stride: rows.run_stride, out }
                .dispatch();
        };
        let per_task = share(rows.count, self.depth * self.outputs, BLOCK).next_multiple_of(12);
        // SAFETY: a block writes every output of each of its rows.
        unsafe { filled(rows.count, self.outputs, per_task, fill) }
    }
}

struct Block<'a> {
    panels: &'a Panels,
    values: &'a [f32],
    starts: &'a [usize],
    runs: usize,
    run: usize,
    run_stride: usize,
    out: &'a mut [MaybeUninit<f32>],
}

impl SimdOp for Block<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        // A tile's sums must stay in registers, of which a browser leaves fewer to the program.
        match (self.panels.vectors, cfg!(target_family = "wasm")) {
            (1, _) => self.all_tiles::<I, 6, 1>(isa),
            (2, false) => self.all_tiles::<I, 6, 2>(isa),
            (2, true) => self.all_tiles::<I, 4, 2>(isa),
            (_, false) => self.all_tiles::<I, 4, 3>(isa),
            (_, true) => self.all_tiles::<I, 3, 3>(isa),
        }
    }
}

impl Block<'_> {
    #[inline(always)]
    fn all_tiles<I: Isa, const ROWS: usize, const VECTORS: usize>(&mut self, isa: I) {
        let width = VECTORS * isa.f32().len();
        for column in (0..self.panels.outputs).step_by(width) {
            let mut row = 0;
            while row + ROWS <= self.starts.len() {
                self.tile::<I, ROWS, VECTORS>(isa, row, column);
                row += ROWS;
            }
            while row + 2 <= self.starts.len() {
                self.tile::<I, 2, VECTORS>(isa, row, column);
                row += 2;
            }
            if row < self.starts.len() {
                self.tile::<I, 1, VECTORS>(isa, row, column);
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "fixed ranges unroll, which keeps the sums in registers")]
    fn tile<I: Isa, const ROWS: usize, const VECTORS: usize>(&mut self, isa: I, row: usize, column: usize) {
        let ops = isa.f32();
        let (lanes, panels) = (ops.len(), self.panels);
        let width = VECTORS * lanes;
        let starts = &self.starts[row..row + ROWS];
        let bias = &panels.bias[column..column + width];
        let slopes = &panels.slopes[column..column + width];
        let mut weights = panels.weights[column * panels.depth..(column + width) * panels.depth].as_ptr();
        let mut sums = [[ops.zero(); VECTORS]; ROWS];
        for vector in 0..VECTORS {
            let bias = ops.load(&bias[vector * lanes..]);
            for line in 0..ROWS {
                sums[line][vector] = bias;
            }
        }
        for run in 0..self.runs {
            let mut inputs = [self.values.as_ptr(); ROWS];
            for line in 0..ROWS {
                inputs[line] = inputs[line].wrapping_add(starts[line] + run * self.run_stride);
            }
            for step in 0..self.run {
                // SAFETY: `times_rows` checked each row's extent, and the panel has a row for each step of each run.
                unsafe {
                    let mut across = [ops.zero(); VECTORS];
                    for vector in 0..VECTORS {
                        across[vector] = ops.load_ptr(weights.add(vector * lanes));
                    }
                    for line in 0..ROWS {
                        let input = ops.splat(*inputs[line].add(step));
                        for vector in 0..VECTORS {
                            sums[line][vector] = ops.mul_add(input, across[vector], sums[line][vector]);
                        }
                    }
                    weights = weights.add(width);
                }
            }
        }
        let out = self.out[row * panels.outputs..(row + ROWS) * panels.outputs].as_mut_ptr().cast::<f32>();
        for vector in 0..VECTORS {
            let first = column + vector * lanes;
            let slope = ops.load(&slopes[vector * lanes..]);
            // SAFETY: `out` holds the tile's whole rows, and a store that would pass a row's end is masked.
            unsafe {
                if first + lanes <= panels.outputs {
                    for line in 0..ROWS {
                        ops.store_ptr(leaky(isa, sums[line][vector], slope), out.add(line * panels.outputs + first));
                    }
                } else if first < panels.outputs {
                    let mask = ops.first_n_mask(panels.outputs - first);
                    for line in 0..ROWS {
                        let value = leaky(isa, sums[line][vector], slope);
                        ops.store_ptr_mask(value, out.add(line * panels.outputs + first), mask);
                    }
                }
            }
        }
    }
}
