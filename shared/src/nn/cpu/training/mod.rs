//! Training on the CPU: the same kernels as operations of Burn's autodiff, each with a backward pass of its own.

mod conv;
mod modulate;
mod sample;
mod slopes;
#[cfg(test)]
mod tests;
mod weights;

use std::fmt::{self, Debug};

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, NodeGuard, Ops};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Device, Tensor};
pub use conv::Conv;
pub use modulate::modulate;
use rayon::prelude::*;
pub use sample::sample;
pub use slopes::prelu;

use super::{owned, primitive, share, vectorised};

type Gradient = FloatTensor<Flex>;

pub fn runs(device: &Device) -> bool {
    device.is_autodiff() && *device == Device::flex()
}

/// Changes a map in runs of `length` values. `change`, which must be `#[inline(always)]`, is told where its run starts.
fn in_place(map: Tensor<4>, length: usize, change: impl Fn(usize, &mut [f32]) + Sync) -> Tensor<4> {
    let mut data = owned(map);
    let values = data.as_mut_slice::<f32>().expect("maps are f32");
    let per_task = share(values.len().div_ceil(length), length * 4, 64);
    values.par_chunks_mut(length).enumerate().with_min_len(per_task).for_each(|(index, run)| {
        vectorised(
            #[inline(always)]
            || change(index * length, run),
        );
    });
    Tensor::from_data(data, &Device::flex())
}

/// An operation's input, without its values.
struct Parent {
    node: NodeGuard,
    /// Whether its gradient is wanted.
    is_tracked: bool,
}

fn parted<const D: usize>(tensor: Tensor<D>) -> (Tensor<D>, Parent) {
    let whole = tensor.autodiff().try_into_primitive::<Autodiff<Flex>>().expect("the tensor is on the CPU");
    let (is_tracked, (values, node)) = (whole.is_tracked(), whole.into_parts());
    (Tensor::from_primitive::<Flex>(values), Parent { node, is_tracked })
}

/// Puts `output` into the graph. `backward` holds all that is kept, and gives the gradients of the tracked parents.
fn recorded<const N: usize>(
    output: Tensor<4>,
    parents: [Parent; N],
    backward: impl FnOnce(Tensor<4>) -> [Option<Gradient>; N] + Send + 'static,
) -> Tensor<4> {
    let prepared = Operation(Box::new(backward)).prepare::<NoCheckpointing>(parents.map(|parent| parent.node));
    Tensor::from_primitive::<Autodiff<Flex>>(prepared.compute_bound().stateless(primitive(output)))
}

struct Operation<const N: usize>(Box<dyn FnOnce(Tensor<4>) -> [Option<Gradient>; N] + Send>);

impl<const N: usize> Debug for Operation<N> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Operation")
    }
}

impl<const N: usize> Backward<Flex, N> for Operation<N> {
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let of_output = Tensor::from_primitive::<Flex>(gradients.consume::<Flex>(&ops.node));
        for (parent, gradient) in ops.parents.into_iter().zip(self.0(of_output)) {
            if let Some(parent) = parent {
                gradients.register::<Flex>(parent.id, gradient.expect("a tracked parent is given its gradient"));
            }
        }
    }
}
