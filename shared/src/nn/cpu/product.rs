//! The matrix product behind dense convolutions, with bias and activation applied in registers.

use std::mem::MaybeUninit;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps, ToFloat};
use rten_simd::{Isa, Simd, SimdOp};

use super::integer::Rounding;
use super::{filled, integer, lanes, leaky, share};

/// A weight matrix, cut into panels of a few SIMD vectors that the kernel reads from front to back.
pub struct Panels {
    weights: Vec<f32>,
    /// If the weights are pairs of integers, what one step of each output's stands for.
    steps: Option<Vec<f32>>,
    bias: Vec<f32>,
    slopes: Vec<f32>,
    /// In floats, or in pairs of integers.
    depth: usize,
    outputs: usize,
    /// SIMD vectors across a panel.
    vectors: usize,
}

/// The patches under a kernel. Each is `runs` runs of values, `run_stride` apart, read where they lie.
pub struct Patches<'a, F> {
    pub values: &'a [f32],
    /// What one step stands for, if the values are pairs of integers.
    pub step: f32,
    pub count: usize,
    pub start_of: F,
    pub runs: usize,
    pub run_stride: usize,
}

/// Rows taken through all panels at once: they stay in the cache, and share the cost of reading the weights.
const BLOCK: usize = 96;

impl Panels {
    /// `column(output, weights)` writes one output's `inputs` weights. `bias` and `slopes` may be empty.
    pub fn pack(
        [inputs, outputs]: [usize; 2],
        (bias, slopes): (&[f32], &[f32]),
        rounding: Option<Rounding>,
        column: impl Fn(usize, &mut [f32]) + Sync,
    ) -> Self {
        let (lanes, integers) = (lanes(), rounding.is_some());
        let vectors = match outputs.div_ceil(lanes) {
            1 => 1,
            needed if needed % 2 == 1 && needed % 3 == 0 => 3,
            _ => 2,
        };
        let (width, depth) = (vectors * lanes, if integers { inputs / 2 } else { inputs });
        let padded = |values: &[f32], default: f32| -> Vec<f32> {
            (0..outputs.next_multiple_of(width)).map(|index| values.get(index).copied().unwrap_or(default)).collect()
        };
        let (mut weights, mut steps) = (vec![0.0; outputs.next_multiple_of(width) * depth], padded(&[], 0.0));
        let panels = weights.par_chunks_mut(width * depth).zip(steps.par_chunks_mut(width)).enumerate();
        panels.with_min_len(1 + 50_000 / (width * depth)).for_each(|(panel, (weights, steps))| {
            let (mut columns, mut floats) = (vec![0.0; width * depth], vec![0.0; inputs]);
            for ((output, packed), step) in (panel * width..outputs).zip(columns.chunks_exact_mut(depth)).zip(steps) {
                column(output, if integers { &mut floats } else { packed });
                if let Some(rounding) = rounding {
                    *step = integer::round_weights(&floats, rounding, packed);
                }
            }
            for (index, row) in weights.chunks_exact_mut(width).enumerate() {
                row.iter_mut().enumerate().for_each(|(lane, slot)| *slot = columns[lane * depth + index]);
            }
        });
        let (bias, slopes) = (padded(bias, 0.0), padded(slopes, 1.0));
        Self { weights, steps: integers.then_some(steps), bias, slopes, depth, outputs, vectors }
    }

    pub fn has_integers(&self) -> bool {
        self.steps.is_some()
    }

    /// Multiplies rows of floats that lie one after another.
    pub fn times(&self, values: &[f32]) -> Vec<f32> {
        let inputs = self.depth << usize::from(self.has_integers());
        self.in_blocks(values.len() / inputs, |first, out| {
            let (mut steps, count) = ([0.0; BLOCK], out.len() / self.outputs);
            let rows = &values[first * inputs..][..count * inputs];
            let pairs = self.has_integers().then(|| integer::round_rows(rows, &mut steps[..count]));
            let starts = &std::array::from_fn::<_, BLOCK, _>(|row| row * self.depth)[..count];
            let values = pairs.as_deref().unwrap_or(rows);
            Block { panels: self, values, starts, steps: &steps, runs: 1, run: self.depth, run_stride: 0, out }
                .dispatch();
        })
    }

    pub fn times_patches(&self, patches: Patches<impl Fn(usize) -> usize + Sync>) -> Vec<f32> {
        let Patches { values, step, count, start_of, runs, run_stride } = patches;
        let run = self.depth / runs;
        self.in_blocks(count, |first, out| {
            let mut starts = [0; BLOCK];
            let starts = &mut starts[..out.len() / self.outputs];
            for (row, start) in starts.iter_mut().enumerate() {
                *start = start_of(first + row);
                assert!(*start + (runs - 1) * run_stride + run <= values.len());
            }
            Block { panels: self, values, starts, steps: &[step; BLOCK], runs, run, run_stride, out }.dispatch();
        })
    }

    fn in_blocks(&self, rows: usize, run_block: impl Fn(usize, &mut [MaybeUninit<f32>]) + Sync) -> Vec<f32> {
        let per_task = share(rows, self.depth * self.outputs, BLOCK).next_multiple_of(12);
        // SAFETY: both callers run a `Block`, which writes every output of each of its rows.
        unsafe { filled(rows, self.outputs, per_task, run_block) }
    }
}

struct Block<'a> {
    panels: &'a Panels,
    values: &'a [f32],
    starts: &'a [usize],
    steps: &'a [f32; BLOCK],
    runs: usize,
    run: usize,
    run_stride: usize,
    out: &'a mut [MaybeUninit<f32>],
}

impl SimdOp for Block<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        if self.panels.has_integers() { self.all_panels::<I, true>(isa) } else { self.all_panels::<I, false>(isa) }
    }
}

impl Block<'_> {
    #[inline(always)]
    fn all_panels<I: Isa, const INTEGERS: bool>(&mut self, isa: I) {
        // A tile's sums must stay in registers, of which a browser leaves fewer to the program.
        const WASM: bool = cfg!(target_family = "wasm");
        match self.panels.vectors {
            1 => self.all_tiles::<I, 6, 1, INTEGERS>(isa),
            2 => self.all_tiles::<I, { if WASM { 4 } else { 6 } }, 2, INTEGERS>(isa),
            _ if WASM || INTEGERS => self.all_tiles::<I, 3, 3, INTEGERS>(isa),
            _ => self.all_tiles::<I, 4, 3, INTEGERS>(isa),
        }
    }

    #[inline(always)]
    fn all_tiles<I: Isa, const ROWS: usize, const VECTORS: usize, const INTEGERS: bool>(&mut self, isa: I) {
        let width = VECTORS * isa.f32().len();
        for column in (0..self.panels.outputs).step_by(width) {
            let mut row = 0;
            while row + ROWS <= self.starts.len() {
                self.tile::<I, ROWS, VECTORS, INTEGERS>(isa, row, column);
                row += ROWS;
            }
            while row + 2 <= self.starts.len() {
                self.tile::<I, 2, VECTORS, INTEGERS>(isa, row, column);
                row += 2;
            }
            if row < self.starts.len() {
                self.tile::<I, 1, VECTORS, INTEGERS>(isa, row, column);
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "fixed ranges unroll, which keeps the sums in registers")]
    fn tile<I: Isa, const ROWS: usize, const VECTORS: usize, const INTEGERS: bool>(
        &mut self,
        isa: I,
        row: usize,
        column: usize,
    ) {
        let ops = isa.f32();
        let (lanes, panels) = (ops.len(), self.panels);
        let width = VECTORS * lanes;
        let starts = &self.starts[row..row + ROWS];
        let bias = &panels.bias[column..column + width];
        let slopes = &panels.slopes[column..column + width];
        let mut weights = panels.weights[column * panels.depth..(column + width) * panels.depth].as_ptr();
        let row_steps = &self.steps[row..row + ROWS];
        let steps = panels.steps.as_ref().map_or(bias, |steps| &steps[column..column + width]);
        let mut sums = [[ops.zero(); VECTORS]; ROWS];
        for vector in 0..VECTORS {
            let bias = if INTEGERS { ops.zero() } else { ops.load(&bias[vector * lanes..]) };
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
                // SAFETY: the block's maker checked each row's extent, and the panel has a row for each step of
                // each run. Weights are integers only where those are available.
                unsafe {
                    let mut across = [ops.zero(); VECTORS];
                    for vector in 0..VECTORS {
                        across[vector] = ops.load_ptr(weights.add(vector * lanes));
                    }
                    for line in 0..ROWS {
                        let input = ops.splat(*inputs[line].add(step));
                        for vector in 0..VECTORS {
                            sums[line][vector] = match INTEGERS {
                                true => integer::add_products(input, across[vector], sums[line][vector]),
                                false => ops.mul_add(input, across[vector], sums[line][vector]),
                            };
                        }
                    }
                    weights = weights.add(width);
                }
            }
        }
        if INTEGERS {
            for vector in 0..VECTORS {
                // SAFETY: both slices are a panel wide.
                let [step, bias] = unsafe {
                    [ops.load_ptr(steps.as_ptr().add(vector * lanes)), ops.load_ptr(bias.as_ptr().add(vector * lanes))]
                };
                for line in 0..ROWS {
                    let sum = isa.i32().to_float(sums[line][vector].reinterpret_cast());
                    sums[line][vector] = ops.mul_add(ops.mul(sum, ops.splat(row_steps[line])), step, bias);
                }
            }
        }
        let whole = column + width <= panels.outputs;
        // The last panel may be wider than what is left of a row, so it goes through a scratch tile.
        let mut scratch = MaybeUninit::<[[I::F32; VECTORS]; ROWS]>::uninit();
        let rows = self.out[row * panels.outputs..(row + ROWS) * panels.outputs].as_mut_ptr().cast::<f32>();
        // SAFETY: `rows` holds the tile's whole rows, and only their own columns are written.
        unsafe {
            let (out, stride) =
                if whole { (rows.add(column), panels.outputs) } else { (scratch.as_mut_ptr().cast(), width) };
            for vector in 0..VECTORS {
                let slope = ops.load_ptr(slopes.as_ptr().add(vector * lanes));
                for line in 0..ROWS {
                    ops.store_ptr(leaky(isa, sums[line][vector], slope), out.add(line * stride + vector * lanes));
                }
            }
            if !whole {
                for line in 0..ROWS {
                    rows.add(line * panels.outputs + column)
                        .copy_from_nonoverlapping(out.add(line * width), panels.outputs - column);
                }
            }
        }
    }
}
