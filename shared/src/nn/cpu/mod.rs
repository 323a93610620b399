//! The layers on the CPU: SIMD kernels that work in place on the storage of Burn's `flex` tensors.

mod conv;
mod depthwise;
mod integer;
mod pixelwise;
mod product;
mod taps;
#[cfg(feature = "training")]
pub mod training;

use std::mem::MaybeUninit;

use burn::backend::Flex;
use burn::backend::tensor::FloatTensor;
use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

pub use conv::Conv;
pub use integer::{Rounding, available as integers_available};
pub use pixelwise::{double, halve_by_max, modulate, prelu, widen};
pub use product::Panels;

pub fn runs(device: &Device) -> bool {
    !device.is_autodiff() && *device == Device::flex()
}

/// Runs `work`, which must be `#[inline(always)]`, compiled for the widest SIMD that this processor has.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);
    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;
        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }
    Work(work).dispatch()
}

/// The floats in one SIMD vector.
fn lanes() -> usize {
    struct Lanes;
    impl SimdOp for Lanes {
        type Output = usize;
        fn eval<I: Isa>(self, isa: I) -> usize {
            isa.f32().len()
        }
    }
    Lanes.dispatch()
}

#[inline(always)]
fn leaky<I: Isa>(isa: I, value: I::F32, slope: I::F32) -> I::F32 {
    let ops = isa.f32();
    ops.select(ops.mul(value, slope), value, ops.lt(value, ops.zero()))
}

fn primitive<const D: usize>(tensor: Tensor<D>) -> FloatTensor<Flex> {
    tensor.try_into_primitive::<Flex>().expect("the tensor is on the CPU")
}

/// Lends a tensor's values, without a copy if they lie in order.
fn with_values<const D: usize, T>(tensor: Tensor<D>, read: impl FnOnce(&[f32]) -> T) -> T {
    let storage = primitive(tensor);
    match storage.as_slice() {
        Some(values) => read(values),
        None => read(storage.to_contiguous().as_slice().expect("a contiguous tensor is a slice")),
    }
}

/// A map's values, to change. Those that another tensor shares are copied by all threads, where Burn would use one.
fn owned(map: Tensor<4>) -> TensorData {
    let (shape @ [count, height, width, channels], storage) = (map.dims(), primitive(map));
    let Some(values) = storage.as_slice::<f32>().filter(|_| !storage.is_unique()) else { return storage.into_data() };
    let copy = |row: usize, into: &mut [f32]| into.copy_from_slice(&values[row * into.len()..][..into.len()]);
    TensorData::new(zeroed(count * height, width * channels, copy), shape)
}

/// How many items one thread takes at a time: all of them if sharing would cost more than it saves.
fn share(items: usize, work_per_item: usize, most: usize) -> usize {
    const WORTH_SHARING: usize = 400_000;
    let threads = if items * work_per_item < WORTH_SHARING { 1 } else { rayon::current_num_threads() };
    items.div_ceil(items.div_ceil(most).next_multiple_of(threads).max(1)).max(1)
}

/// Makes `items` runs of `length` floats, `per_task` runs at a time. `fill` gets its first run's index.
///
/// # Safety
/// `fill` must write the whole of its slice. Clearing it first would cost as much as a thin layer does.
unsafe fn filled(
    items: usize,
    length: usize,
    per_task: usize,
    fill: impl Fn(usize, &mut [MaybeUninit<f32>]) + Sync,
) -> Vec<f32> {
    let mut values = Vec::with_capacity(items * length);
    let space = &mut values.spare_capacity_mut()[..items * length];
    let task = |(index, part): (usize, &mut [MaybeUninit<f32>])| fill(index * per_task, part);
    if space.len() <= (per_task * length).max(4096) || rayon::current_num_threads() == 1 {
        space.chunks_mut(per_task * length).enumerate().for_each(task);
    } else {
        space.par_chunks_mut(per_task * length).enumerate().for_each(task);
    }
    // SAFETY: the tasks cover the space, and the caller promises that each wrote its part.
    unsafe { values.set_len(items * length) };
    values
}

/// Makes `items` runs of `length` floats. `fill` gets each run's index, and the run as zeros.
fn zeroed(items: usize, length: usize, fill: impl Fn(usize, &mut [f32]) + Sync) -> Vec<f32> {
    let task = |first: usize, space: &mut [MaybeUninit<f32>]| {
        for (index, run) in (first..).zip(space.chunks_exact_mut(length)) {
            run.fill(MaybeUninit::new(0.0));
            // SAFETY: it has just been written.
            fill(index, unsafe { run.assume_init_mut() });
        }
    };
    // SAFETY: each run is cleared.
    unsafe { filled(items, length, share(items, length, 64), task) }
}
