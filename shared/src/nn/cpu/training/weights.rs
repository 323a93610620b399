//! The gradient of a convolution's weights: each value of a patch times each output's slope, summed over the pixels.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, FloatOps, IntOps, NumOps, ToFloat};
use rten_simd::{Isa, Simd, SimdOp};

use crate::nn::cpu::product::Patches;
use crate::nn::cpu::{integer, lanes};

/// The values of a patch that a tile takes at once.
const ROWS: usize = 6;
/// A panel's slopes of this many pixels stay in the first cache.
const BLOCK: usize = 96;
/// The work is cut the same way on any number of threads, so that the sums are too.
const TASKS: usize = 8;
/// The largest integers of a map and of a block's slopes. The products of a block's pairs then sum to under 2³¹.
pub(super) const MAP_STEPS: f32 = 8191.0;
const SLOPE_STEPS: f32 = (i32::MAX as usize / (2 * BLOCK * MAP_STEPS as usize)) as f32;

pub(super) struct Sums {
    /// For each output, a value for each of the `order`.
    pub weights: Vec<f32>,
    /// Of each output's slopes.
    pub slopes: Vec<f32>,
}

/// `slopes` has a row for each patch. `order` lists the places in a patch as the result is to have them.
/// If `paired`, each value is two integers, of the same place in the batch's two halves, and `slopes` has both's rows.
pub(super) fn sums(
    patches: &Patches<impl Fn(usize) -> usize + Sync>,
    paired: bool,
    slopes: &[f32],
    order: &[usize],
) -> Sums {
    let (outputs, depth, lanes) = (slopes.len() / (patches.count << usize::from(paired)), order.len(), lanes());
    // AVX-512 has twice the registers.
    let (needed, most) = (outputs.div_ceil(lanes), if lanes == 16 { 4 } else { 2 });
    let width = needed.div_ceil(needed.div_ceil(most)) * lanes;
    let (panels, run) = (outputs.div_ceil(width), depth / patches.runs);
    let offset = |place: usize| place / run * patches.run_stride + place % run;
    let offsets: Vec<_> = (0..depth.next_multiple_of(ROWS)).map(|place| offset(place.min(depth - 1))).collect();
    let per_part = patches.count.div_ceil(TASKS.div_ceil(panels)).next_multiple_of(BLOCK).max(8 * BLOCK);

    let mut all = Sums { weights: vec![0.0; outputs * depth], slopes: vec![0.0; outputs] };
    let results = all.weights.par_chunks_mut(width * depth).zip(all.slopes.par_chunks_mut(width)).enumerate();
    results.for_each(|(panel, (weights, totals))| {
        let columns = panel * width..panel * width + totals.len();
        let part = |first: usize| {
            let pixels = first..patches.count.min(first + per_part);
            Part { patches, paired, slopes, outputs, offsets: &offsets, pixels, columns: columns.clone() }.dispatch()
        };
        let mut parts: Vec<_> = (0..patches.count).into_par_iter().step_by(per_part).map(part).collect();
        let (sums, others) = parts.split_first_mut().expect("a map has pixels");
        for other in others {
            sums.iter_mut().zip(other).for_each(|(sum, value)| *sum += *value);
        }
        let width = totals.len().next_multiple_of(lanes);
        totals.copy_from_slice(&sums[offsets.len() * width..][..totals.len()]);
        // A few places at a time, whose rows stay in the cache while each output takes its values.
        for (first, places) in (0..).step_by(64).zip(order.chunks(64)) {
            for (output, weights) in weights.chunks_exact_mut(depth).enumerate() {
                weights[first..].iter_mut().zip(places).for_each(|(slot, place)| *slot = sums[place * width + output]);
            }
        }
    });
    all
}

struct Part<'a, F> {
    patches: &'a Patches<'a, F>,
    paired: bool,
    slopes: &'a [f32],
    outputs: usize,
    /// Of each value from its patch's start, in rising order.
    offsets: &'a [usize],
    pixels: Range<usize>,
    columns: Range<usize>,
}

impl<F: Fn(usize) -> usize> SimdOp for Part<'_, F> {
    /// A row for each offset, and then the slopes' own sums.
    type Output = Vec<f32>;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Vec<f32> {
        if self.paired { self.by_width::<I, true>(isa) } else { self.by_width::<I, false>(isa) }
    }
}

impl<F: Fn(usize) -> usize> Part<'_, F> {
    #[inline(always)]
    fn by_width<I: Isa, const PAIRED: bool>(self, isa: I) -> Vec<f32> {
        match self.columns.len().div_ceil(isa.f32().len()) {
            1 => self.all_blocks::<I, 1, PAIRED>(isa),
            2 => self.all_blocks::<I, 2, PAIRED>(isa),
            3 => self.all_blocks::<I, 3, PAIRED>(isa),
            _ => self.all_blocks::<I, 4, PAIRED>(isa),
        }
    }

    /// Fills `panel` with the slopes from pixel `first` on, and adds them to the `totals`.
    #[inline(always)]
    fn gather<I: Isa, const VECTORS: usize>(
        &self,
        isa: I,
        first: usize,
        panel: &mut [[I::F32; VECTORS]],
        totals: &mut [f32],
    ) {
        let ops = isa.f32();
        for (pixel, slopes) in (first..).zip(panel) {
            let row = &self.slopes[pixel * self.outputs..][self.columns.clone()];
            for vector in 0..VECTORS {
                let total = &mut totals[vector * ops.len()..];
                slopes[vector] = ops.load_pad(&row[vector * ops.len()..]).0;
                ops.store(ops.add(ops.load(total), slopes[vector]), total);
            }
        }
    }

    #[inline(always)]
    fn all_blocks<I: Isa, const VECTORS: usize, const PAIRED: bool>(self, isa: I) -> Vec<f32> {
        let (ops, values) = (isa.f32(), self.patches.values);
        let lanes = ops.len();
        let mut result = vec![0.0; (self.offsets.len() + 1) * VECTORS * lanes];
        let (tiles, totals) = result.split_at_mut(self.offsets.len() * VECTORS * lanes);
        let (mut starts, mut panel) = ([0; BLOCK], [[ops.zero(); VECTORS]; BLOCK]);
        let (mut partners, mut steps) = (panel, [ops.zero(); VECTORS]);
        for first in self.pixels.clone().step_by(BLOCK) {
            let count = BLOCK.min(self.pixels.end - first);
            for (pixel, start) in (first..).zip(&mut starts[..count]) {
                *start = (self.patches.start_of)(pixel);
                assert!(*start + self.offsets[self.offsets.len() - 1] < values.len());
            }
            self.gather(isa, first, &mut panel[..count], totals);
            if PAIRED {
                self.gather(isa, self.patches.count + first, &mut partners[..count], totals);
                for (vector, step) in steps.iter_mut().enumerate() {
                    *step = ops.mul(pair_up(isa, &mut panel[..count], &partners, vector), ops.splat(self.patches.step));
                }
            }
            for (offsets, tile) in
                self.offsets.as_chunks::<ROWS>().0.iter().zip(tiles.chunks_exact_mut(ROWS * VECTORS * lanes))
            {
                let mut inputs = [values.as_ptr(); ROWS];
                for row in 0..ROWS {
                    inputs[row] = inputs[row].wrapping_add(offsets[row]);
                }
                let mut sums = [[ops.zero(); VECTORS]; ROWS];
                for (start, slopes) in starts[..count].iter().zip(&panel) {
                    for row in 0..ROWS {
                        // SAFETY: the start was checked against the largest offset.
                        let input = ops.splat(unsafe { *inputs[row].add(*start) });
                        for vector in 0..VECTORS {
                            sums[row][vector] = match PAIRED {
                                // SAFETY: values are paired only where integers are available.
                                true => unsafe { integer::add_products(input, slopes[vector], sums[row][vector]) },
                                false => ops.mul_add(input, slopes[vector], sums[row][vector]),
                            };
                        }
                    }
                }
                for row in 0..ROWS {
                    for vector in 0..VECTORS {
                        let slot = &mut tile[(row * VECTORS + vector) * lanes..];
                        let sum = match PAIRED {
                            true => ops.mul(isa.i32().to_float(sums[row][vector].reinterpret_cast()), steps[vector]),
                            false => sums[row][vector],
                        };
                        ops.store(ops.add(ops.load(slot), sum), slot);
                    }
                }
            }
        }
        result
    }
}

/// Rounds one `vector` of each of the `panel`'s rows and of its partner's into pairs, and returns each lane's step.
#[inline(always)]
fn pair_up<I: Isa, const VECTORS: usize>(
    isa: I,
    panel: &mut [[I::F32; VECTORS]],
    partners: &[[I::F32; VECTORS]],
    vector: usize,
) -> I::F32 {
    let (ops, integers) = (isa.f32(), isa.i32());
    let mut largest = ops.splat(1e-30);
    for (row, partner) in panel.iter().zip(partners) {
        largest = ops.max(largest, ops.max(ops.abs(row[vector]), ops.abs(partner[vector])));
    }
    let gain = ops.div(ops.splat(SLOPE_STEPS), largest);
    for (row, partner) in panel.iter_mut().zip(partners) {
        let low = integers.and(ops.to_int_round(ops.mul(row[vector], gain)), integers.splat(0xffff));
        let high = integers.shift_left::<16>(ops.to_int_round(ops.mul(partner[vector], gain)));
        row[vector] = integers.or(low, high).reinterpret_cast();
    }
    ops.reciprocal(gain)
}
