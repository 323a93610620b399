//! A 3 × 3 convolution as one product for all nine taps, followed by a sum of shifted results.
//!
//! After upsampling, this multiplies each input pixel once rather than four times. With two or three
//! outputs, it fills SIMD vectors that would be mostly empty.

use std::mem::MaybeUninit;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::integer::Rounding;
use super::{Panels, filled, lanes, leaky, share};

pub struct Taps {
    panels: Panels,
    bias: Vec<f32>,
    slopes: Vec<f32>,
    outputs: usize,
    /// 1 if the input is upsampled.
    doublings: usize,
}

impl Taps {
    pub fn pack(weights: &[f32], bias: &[f32], slopes: &[f32], upsample: bool, integers: bool) -> Self {
        let outputs = bias.len();
        let inputs = weights.len() / 9 / outputs;
        // Spare columns let the last tap be read as whole vectors.
        let columns = 8 * outputs + outputs.next_multiple_of(lanes());
        let panels = Panels::pack([inputs, columns], (&[], &[]), integers.then_some(Rounding::Rows), |column, into| {
            let (tap, output) = (column / outputs, column % outputs);
            if tap < 9 {
                for (slot, taps) in into.iter_mut().zip(weights[output * inputs * 9..].chunks_exact(9)) {
                    *slot = taps[tap];
                }
            }
        });
        let padded = |values: &[f32]| [values, &vec![0.0; lanes()]].concat();
        Self { panels, bias: padded(bias), slopes: padded(slopes), outputs, doublings: upsample.into() }
    }

    pub fn forward(&self, values: &[f32], [count, height, width, _]: [usize; 4]) -> Vec<f32> {
        let products = self.panels.times(values);
        let blank = vec![0.0; products.len() / (count * height)];
        let (out_height, out_length) = (height << self.doublings, (width << self.doublings) * self.outputs);
        let fill = |first: usize, space: &mut [MaybeUninit<f32>]| {
            for (row, out) in (first..).zip(space.chunks_exact_mut(out_length)) {
                let (image, centre) = (row / out_height, row % out_height);
                let rows = [centre.wrapping_sub(1), centre, centre + 1].map(|y| match y < out_height {
                    true => &products[(image * height + (y >> self.doublings)) * blank.len()..][..blank.len()],
                    false => &blank[..],
                });
                Row { layer: self, rows, blank: &blank, width, out }.dispatch();
            }
        };
        let rows = count * out_height;
        // SAFETY: a `Row` writes every output of each of its pixels.
        unsafe { filled(rows, out_length, share(rows, out_length * 40, 16), fill) }
    }
}

struct Row<'a> {
    layer: &'a Taps,
    rows: [&'a [f32]; 3],
    blank: &'a [f32],
    width: usize,
    out: &'a mut [MaybeUninit<f32>],
}

impl SimdOp for Row<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let ops = isa.f32();
        let Taps { outputs, doublings, ref bias, ref slopes, .. } = *self.layer;
        let (lanes, columns, out_width) = (ops.len(), self.blank.len() / self.width, self.width << doublings);
        let out = self.out.as_mut_ptr().cast::<f32>();
        for x in 0..out_width {
            let mut taps = [self.blank.as_ptr(); 9];
            for across in 0..3 {
                let source = (x + across).wrapping_sub(1);
                if source < out_width {
                    for down in 0..3 {
                        let tap = down * 3 + across;
                        taps[tap] =
                            self.rows[down].as_ptr().wrapping_add((source >> doublings) * columns + tap * outputs);
                    }
                }
            }
            let mut first = 0;
            while first < outputs {
                // SAFETY: products, bias and slopes are padded to whole vectors. A store may spill into later
                // pixels of the row, which are written afterwards, but is masked at the row's end.
                unsafe {
                    let mut sum = ops.load_ptr(bias.as_ptr().add(first));
                    for tap in taps {
                        sum = ops.add(sum, ops.load_ptr(tap.add(first)));
                    }
                    let value = leaky(isa, sum, ops.load_ptr(slopes.as_ptr().add(first)));
                    let at = x * outputs + first;
                    if at + lanes <= out_width * outputs {
                        ops.store_ptr(value, out.add(at));
                    } else {
                        ops.store_ptr_mask(value, out.add(at), ops.first_n_mask(out_width * outputs - at));
                    }
                }
                first += lanes;
            }
        }
    }
}
