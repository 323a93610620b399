//! The values of a graph that don't depend on its input: weights, and what is worked out from them.

use half::f16;
use rayon::prelude::*;
use rten_onnx::onnx::{DataLocation, DataType, TensorProto};

use super::node::Node;
use crate::text::{Error, Result};

#[derive(Clone)]
pub struct Constant {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
}

fn decoded<const N: usize>(bytes: &[u8], convert: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    bytes.as_chunks::<N>().0.iter().map(|bytes| convert(*bytes)).collect()
}

impl Constant {
    pub fn read(proto: &TensorProto) -> Result<Self> {
        if proto.data_location == Some(DataLocation::EXTERNAL) {
            return Err(Error::UnsupportedModel("its weights are in a second file; export it as one file".into()));
        }
        let raw = proto.raw_data.as_ref().map(|raw| raw.borrow());
        let values = match (proto.data_type.unwrap_or(DataType(0)), raw.as_deref()) {
            (DataType::FLOAT, Some(raw)) => decoded(raw, f32::from_le_bytes),
            (DataType::FLOAT, None) => proto.float_data.clone(),
            (DataType::FLOAT16, Some(raw)) => decoded(raw, |bytes| f16::from_le_bytes(bytes).into()),
            (DataType::FLOAT16, None) => {
                proto.int32_data.iter().map(|bits| f16::from_bits(*bits as u16).into()).collect()
            }
            (DataType::INT8, Some(raw)) => decoded(raw, |bytes| i8::from_le_bytes(bytes).into()),
            (DataType::UINT8 | DataType::BOOL, Some(raw)) => decoded(raw, |[byte]| byte.into()),
            (DataType::INT32, Some(raw)) => decoded(raw, |bytes| i32::from_le_bytes(bytes) as f32),
            (DataType::INT8 | DataType::UINT8 | DataType::BOOL | DataType::INT32, None) => {
                proto.int32_data.iter().map(|value| *value as f32).collect()
            }
            (DataType::INT64, Some(raw)) => decoded(raw, |bytes| i64::from_le_bytes(bytes) as f32),
            (DataType::INT64, None) => proto.int64_data.iter().map(|value| *value as f32).collect(),
            (other, _) => {
                return Err(Error::UnsupportedModel(format!(
                    "it has weights of type {}",
                    other.name().unwrap_or("unknown")
                )));
            }
        };
        Self::shaped(values, proto.dims.iter().map(|side| *side as usize).collect())
    }

    fn shaped(values: Vec<f32>, shape: Vec<usize>) -> Result<Self> {
        match shape.iter().try_fold(1usize, |size, side| size.checked_mul(*side)) == Some(values.len()) {
            true => Ok(Self { shape, values }),
            false => Err(Error::DamagedModel("a weight does not fill its shape".into())),
        }
    }

    /// The result of a node whose inputs are all constants.
    pub fn fold(node: &Node, mut inputs: Vec<Self>) -> Result<Self> {
        match (node.operator(), inputs.len()) {
            ("Constant", 0) => match node.attribute("value").and_then(|attribute| attribute.t.as_ref()) {
                Some(proto) => Self::read(proto),
                None => Err(node.unsupported("a value that is no tensor")),
            },
            // Later layers read a vector by its length, whatever sides of 1 surround it.
            ("Identity" | "Cast" | "Unsqueeze" | "Squeeze", 1..) => Ok(inputs.swap_remove(0)),
            ("Reshape", 2) => {
                let (sides, data) = (inputs.remove(1).values, inputs.remove(0));
                let known = sides
                    .iter()
                    .filter(|side| **side > 0.0)
                    .fold(1usize, |size, side| size.saturating_mul(*side as usize));
                let shape =
                    sides.iter().map(|side| if *side < 0.0 { data.values.len() / known } else { *side as usize });
                let shape = shape.collect();
                Self::shaped(data.values, shape)
            }
            ("Transpose", 1) if node.ints("perm") != [0, 1] => inputs[0].transposed(node),
            ("DequantizeLinear", 2 | 3) => inputs.remove(0).dequantised(node, &inputs[0], inputs.get(1)),
            _ => Err(node.unsupported("constant inputs")),
        }
    }

    pub fn transposed(&self, node: &Node) -> Result<Self> {
        let [rows, columns] = self.shape[..] else { return Err(node.unsupported("a weight that is no matrix")) };
        let values = (0..rows * columns).map(|index| self.values[index % rows * columns + index / rows]).collect();
        Ok(Self { shape: vec![columns, rows], values })
    }

    /// One scale for all, for each index of the first axis, or for each block along the last.
    fn dequantised(mut self, node: &Node, scales: &Self, zeros: Option<&Self>) -> Result<Self> {
        node.require(!self.values.is_empty(), "an empty weight")?;
        let (axis, block) = (node.int("axis", 1), node.int("block_size", 0) as usize);
        let (row, block) = match self.shape[..] {
            _ if scales.values.len() == 1 => (self.values.len(), self.values.len()),
            [first, ..] if block == 0 && axis == 0 => (self.values.len() / first, self.values.len() / first),
            [.., last] if block > 0 && (axis == -1 || axis + 1 == self.shape.len() as i64) => (last, block),
            _ => return Err(node.unsupported(&format!("axis {axis}"))),
        };
        let per_row = row.div_ceil(block);
        let count = self.values.len() / row * per_row;
        let fits = scales.values.len() == count && zeros.is_none_or(|zeros| zeros.values.len() == count);
        node.require(fits, "the wrong number of scales")?;
        self.values.par_chunks_mut(row).enumerate().with_min_len(1 + 50_000 / row).for_each(|(index, row)| {
            for (at, block) in (index * per_row..).zip(row.chunks_mut(block)) {
                let (scale, zero) = (scales.values[at], zeros.map_or(0.0, |zeros| zeros.values[at]));
                block.iter_mut().for_each(|value| *value = (*value - zero) * scale);
            }
        });
        Ok(self)
    }

    /// One value for each channel.
    pub fn per_channel(self, channels: usize, node: &Node) -> Result<Vec<f32>> {
        match self.values.len() {
            1 => Ok(vec![self.values[0]; channels]),
            length if length == channels => Ok(self.values),
            length => Err(node.unsupported(&format!("{length} values for {channels} channels"))),
        }
    }
}
