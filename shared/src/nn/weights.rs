//! The file in which our own weights are kept: safetensors, with a JSON description and a checksum.

use std::collections::{BTreeMap, HashMap};

use half::f16;
use half::slice::HalfFloatSliceExt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::{Error, Result};

const FORMAT: u32 = 1;
/// Ends the name of an 8-bit weight's steps.
const STEPS: &str = ".steps";
/// Smaller layers save little, and their rounding shows most.
const FEWEST_FOR_BYTES: usize = 20_000;
/// A byte could hold twice this, but the spare bit compresses away and no picture shows it.
const MOST_STEPS: f32 = 63.0;
const METADATA_KEY: &str = "stillyou";

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
}

impl Array {
    pub fn new(shape: impl Into<Vec<usize>>, values: Vec<f32>) -> Self {
        Self { shape: shape.into(), values }
    }
}

pub type Arrays = BTreeMap<String, Array>;

/// How a file stores its numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    F32,
    F16,
    /// A byte for each weight of a large layer, with a step for each output. It halves a page's download.
    I8,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    crc32: u32,
    /// JSON, kept as text so that its checksum is exact.
    about: String,
}

pub struct WeightsFile<'a> {
    tensors: SafeTensors<'a>,
    about: String,
}

fn damaged(cause: impl ToString) -> Error {
    Error::DamagedModel(cause.to_string())
}

/// Covers the description too: a changed digit in it would be as wrong as a changed weight.
fn checksum<'a>(about: &str, views: impl IntoIterator<Item = (String, TensorView<'a>)>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(about.as_bytes());
    for (name, view) in views.into_iter().collect::<BTreeMap<_, _>>() {
        hasher.update(name.as_bytes());
        hasher.update(view.data());
    }
    hasher.finalize()
}

fn encode<'a>(
    name: &str,
    Array { shape, values }: &'a Array,
    storage: Storage,
) -> Vec<(String, Dtype, &'a [usize], Vec<u8>)> {
    let whole = |dtype, bytes| (name.to_owned(), dtype, &shape[..], bytes);
    match storage {
        Storage::F32 => vec![whole(Dtype::F32, bytemuck::cast_slice(values).to_vec())],
        Storage::I8 if shape.len() > 1 && values.len() >= FEWEST_FOR_BYTES => {
            let rows = values.chunks_exact(values.len() / shape[0]);
            let steps: Vec<f32> = rows
                .clone()
                .map(|row| row.iter().fold(1e-12, |largest, value| value.abs().max(largest)) / MOST_STEPS)
                .collect();
            let bytes = rows
                .zip(&steps)
                .flat_map(|(row, step)| row.iter().map(move |value| (value / step).round() as i8 as u8));
            vec![
                whole(Dtype::I8, bytes.collect()),
                (format!("{name}{STEPS}"), Dtype::F32, &shape[..1], bytemuck::cast_slice(&steps).to_vec()),
            ]
        }
        _ => vec![whole(Dtype::F16, values.iter().flat_map(|value| f16::from_f32(*value).to_le_bytes()).collect())],
    }
}

impl<'a> WeightsFile<'a> {
    /// Also opens plain safetensors files, such as PyTorch writes.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let tensors = SafeTensors::deserialize(file).map_err(damaged)?;
        let (_, metadata) = SafeTensors::read_metadata(file).map_err(damaged)?;
        let Some(header) = metadata.metadata().as_ref().and_then(|entries| entries.get(METADATA_KEY)) else {
            return Ok(Self { tensors, about: "{}".into() });
        };
        let header: Header = serde_json::from_str(header).map_err(damaged)?;
        if header.format > FORMAT {
            return Err(Error::NewerFormat(header.format));
        }
        if header.crc32 != checksum(&header.about, tensors.tensors()) {
            return Err(damaged("wrong checksum"));
        }
        Ok(Self { tensors, about: header.about })
    }

    pub fn about<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.about).map_err(damaged)
    }

    pub fn shape(&self, name: &str) -> Option<Vec<usize>> {
        Some(self.tensors.tensor(name).ok()?.shape().to_vec())
    }

    pub fn values(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let view = self.tensors.tensor(name).ok().filter(|view| view.shape() == shape);
        let view =
            view.ok_or_else(|| Error::UnsupportedModel(format!("it has no weight {name} of shape {shape:?}")))?;
        let values: Vec<f32> = match view.dtype() {
            Dtype::F32 => bytemuck::pod_collect_to_vec(view.data()),
            Dtype::F16 => bytemuck::pod_collect_to_vec::<u8, f16>(view.data()).to_f32_vec(),
            Dtype::I8 if shape.len() > 1 && !view.data().is_empty() => {
                let steps = self.values(&format!("{name}{STEPS}"), &shape[..1])?;
                let mut values = Vec::with_capacity(view.data().len());
                for (row, step) in view.data().chunks_exact(view.data().len() / steps.len()).zip(steps) {
                    values.extend(row.iter().map(|byte| f32::from(*byte as i8) * step));
                }
                values
            }
            other => return Err(Error::UnsupportedModel(format!("it has weights of type {other}"))),
        };
        match values.iter().fold(true, |all, value| all & value.is_finite()) {
            true => Ok(values),
            false => Err(damaged(format!("{name} is not a number"))),
        }
    }

    pub fn arrays(&self) -> Result<Arrays> {
        let read = |(name, view): (String, TensorView)| {
            let array = Array { values: self.values(&name, view.shape())?, shape: view.shape().to_vec() };
            Ok((name, array))
        };
        self.tensors.tensors().into_iter().filter(|(name, _)| !name.ends_with(STEPS)).map(read).collect()
    }

    pub fn write(arrays: &Arrays, about: &impl Serialize, storage: Storage) -> Vec<u8> {
        Self::write_each(arrays, about, |_| storage)
    }

    /// With a storage for each array's name.
    pub fn write_each(arrays: &Arrays, about: &impl Serialize, storage: impl Fn(&str) -> Storage) -> Vec<u8> {
        let encoded: Vec<_> = arrays.iter().flat_map(|(name, array)| encode(name, array, storage(name))).collect();
        let views = encoded.iter().map(|(name, dtype, shape, bytes)| {
            (name.clone(), TensorView::new(*dtype, shape.to_vec(), bytes).expect("an array fills its shape"))
        });
        let about = serde_json::to_string(about).expect("a description is JSON");
        let header = Header { format: FORMAT, crc32: checksum(&about, views.clone()), about };
        let metadata =
            HashMap::from([(METADATA_KEY.into(), serde_json::to_string(&header).expect("a header is JSON"))]);
        safetensors::serialize(views, Some(metadata)).expect("the views are valid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_keep_each_row_to_half_a_step() {
        let values: Vec<_> =
            (0..40_000).map(|index| (index as f32).sin() * if index < 20_000 { 1.0 } else { 0.01 }).collect();
        let file = WeightsFile::write(
            &Arrays::from([("a".into(), Array::new([2, 20_000], values.clone()))]),
            &(),
            Storage::I8,
        );
        let read = WeightsFile::open(&file).unwrap().arrays().unwrap();
        let errors: Vec<_> = read["a"].values.iter().zip(values).map(|(a, b)| (a - b).abs() * 125.0).collect();
        assert!(
            file.len() < 41_000
                && read.len() == 1
                && errors[..20_000].iter().all(|e| *e < 1.0)
                && errors[20_000..].iter().all(|e| *e < 0.01)
        );
    }

    #[test]
    fn a_file_reads_back_and_no_damaged_byte_changes_a_weight_unnoticed() {
        let arrays = Arrays::from([("a".into(), Array { shape: vec![2, 2], values: vec![1.0, -2.0, 0.5, 4.0] })]);
        for storage in [Storage::F32, Storage::F16] {
            let file = WeightsFile::write(&arrays, &serde_json::json!({ "ages": [1, 45] }), storage);
            assert_eq!(WeightsFile::open(&file).unwrap().arrays().unwrap(), arrays);
            for index in 0..file.len() {
                let mut damaged = file.clone();
                damaged[index] ^= 4;
                let read = WeightsFile::open(&damaged).and_then(|file| file.arrays());
                assert!(read.is_err() || read.unwrap() == arrays, "byte {index}");
                assert!(WeightsFile::open(&file[..index]).is_err());
            }
        }
    }
}
