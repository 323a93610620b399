//! Restates a TFLite network as an ONNX graph, so that one runner serves both.
//!
//! At a stride of two, TFLite pads only below and to the right. Turned upside down, that is the even padding that
//! our kernels have. So every kernel is turned, and the graph **takes its picture upside down**.

mod fields;

use fields::Table;
use half::f16;
use rten_onnx::onnx::{AttributeProto, DataType, GraphProto, NodeProto, TensorProto, ValueInfoProto};

use crate::text::{Error, Result};

// The numbers are those of TFLite's schema.
const ADD: i8 = 0;
const CONV: i8 = 3;
const DEPTHWISE: i8 = 4;
const DEQUANTISE: i8 = 6;
const MAX_POOL: i8 = 17;
const PAD: i8 = 34;
const PRELU: i8 = 54;

fn unsupported(what: &str) -> Error {
    Error::UnsupportedModel(format!("it is a TFLite file with {what}"))
}

fn at<T: Copy>(items: &[T], index: i32) -> Result<T> {
    items.get(index as usize).copied().ok_or_else(|| Error::DamagedModel("an index is out of range".into()))
}

fn name(tensor: i32) -> String {
    format!("t{tensor}")
}

fn attribute(name: &str, ints: &[i32]) -> AttributeProto {
    let ints: Vec<i64> = ints.iter().map(|value| (*value).into()).collect();
    AttributeProto { name: Some(name.into()), i: ints.first().copied(), ints, ..Default::default() }
}

struct Translator<'a> {
    tensors: Vec<Table<'a>>,
    buffers: Vec<Table<'a>>,
    /// For each tensor, the one whose buffer holds its values.
    stored_in: Vec<i32>,
    graph: GraphProto,
}

pub fn upside_down_graph(file: &[u8]) -> Result<GraphProto> {
    let model = Table::root(file)?;
    let (codes, network) = (model.tables(1)?, at(&model.tables(2)?, 0)?);
    let tensors = network.tables(0)?;
    let stored_in = (0..tensors.len() as i32).collect();
    let mut translator = Translator { tensors, buffers: model.tables(4)?, stored_in, graph: GraphProto::default() };
    for operator in network.tables(3)? {
        let code = at(&codes, operator.field::<i32>(0)?.unwrap_or(0))?.field::<i8>(0)?.unwrap_or(0);
        translator.add(code, operator)?;
    }
    let outputs = network.integers(2)?;
    for output in &outputs {
        // A larger one would come out upside down.
        if !matches!(translator.shape(*output)?[..], [1, 1, 1, _]) {
            return Err(unsupported("an output that is no vector"));
        }
    }
    let described = |tensors: Vec<i32>| {
        tensors.into_iter().map(|tensor| ValueInfoProto { name: Some(name(tensor)), ..Default::default() }).collect()
    };
    Ok(GraphProto { input: described(network.integers(1)?), output: described(outputs), ..translator.graph })
}

impl Translator<'_> {
    fn shape(&self, tensor: i32) -> Result<Vec<i32>> {
        at(&self.tensors, tensor)?.integers(0)
    }

    fn values(&self, tensor: i32) -> Result<Vec<f32>> {
        let stored = at(&self.tensors, at(&self.stored_in, tensor)?)?;
        let bytes = at(&self.buffers, stored.field::<i32>(2)?.unwrap_or(0))?.bytes(0)?;
        match stored.field::<i8>(1)?.unwrap_or(0) {
            0 => Ok(bytes.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value)).collect()),
            1 => Ok(bytes.as_chunks().0.iter().map(|value| f16::from_le_bytes(*value).into()).collect()),
            2 => Ok(bytes.as_chunks().0.iter().map(|value| i32::from_le_bytes(*value) as f32).collect()),
            _ => Err(unsupported("quantised weights")),
        }
    }

    fn constant(&mut self, dims: &[i32], float_data: Vec<f32>) -> String {
        let (name, dims) = (format!("w{}", self.graph.initializer.len()), dims.iter().map(|side| (*side).into()));
        let tensor = TensorProto { dims: dims.collect(), data_type: Some(DataType::FLOAT), ..Default::default() };
        self.graph.initializer.push(TensorProto { name: Some(name.clone()), float_data, ..tensor });
        name
    }

    fn vector(&mut self, values: Vec<f32>) -> String {
        self.constant(&[values.len() as i32], values)
    }

    fn add(&mut self, code: i8, operator: Table) -> Result<()> {
        let (inputs, output) = (operator.integers(1)?, at(&operator.integers(2)?, 0)?);
        let options = operator.table(4)?;
        let number = |slot: u16, default: i32| {
            Ok::<_, Error>(options.map_or(Ok(None), |all| all.field::<i32>(slot))?.unwrap_or(default))
        };
        let choice = |slot: u16| Ok::<_, Error>(options.map_or(Ok(None), |all| all.field::<i8>(slot))?.unwrap_or(0));
        let (map, second) = (at(&inputs, 0)?, at(&inputs, 1));
        let window = |size: i32| {
            let (is_padded, strides) = (choice(0)? == 0, [number(2, 0)?, number(1, 0)?]);
            let is_even = |axis: i32| Ok::<_, Error>(at(&self.shape(map)?, axis)? % 2 == 0);
            let turns = match (is_padded, size, strides) {
                (true, 1 | 3, [1, 1]) | (false, _, [1, 1]) => true,
                (true, 3, [2, 2]) | (_, 2, [2, 2]) => is_even(1)? && is_even(2)?,
                _ => !is_padded && self.shape(map)?.get(1..3) == Some(&[size; 2]),
            };
            let pad = if is_padded { size.saturating_sub(1) / 2 } else { 0 };
            let attributes = vec![attribute("strides", &strides), attribute("pads", &[pad; 4])];
            turns.then_some(attributes).ok_or_else(|| unsupported("uneven padding"))
        };
        let (operator, further, attribute, activation) = match code {
            DEQUANTISE => {
                at(&self.stored_in, output)?;
                self.stored_in[output as usize] = map;
                return Ok(());
            }
            ADD => ("Add", vec![name(second?)], Vec::new(), choice(0)?),
            PRELU => ("PRelu", vec![self.vector(self.values(second?)?)], Vec::new(), 0),
            PAD => {
                let [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, channels] = self.values(second?)?[..] else {
                    return Err(unsupported("padding of more than the channels"));
                };
                ("Pad", vec![self.vector(vec![0.0, 0.0, 0.0, 0.0, 0.0, channels, 0.0, 0.0])], Vec::new(), 0)
            }
            MAX_POOL => {
                let size = [number(4, 0)?, number(3, 0)?];
                ("MaxPool", Vec::new(), [window(size[0])?, vec![attribute("kernel_shape", &size)]].concat(), choice(5)?)
            }
            CONV | DEPTHWISE => {
                let (weight, shift) = (second?, u16::from(code == DEPTHWISE));
                let mut attributes = window(at(&self.shape(weight)?, 1)?)?;
                let (kernel, groups) = self.turned_kernel(weight, code == DEPTHWISE)?;
                attributes.push(attribute("group", &[groups]));
                attributes.push(attribute("dilations", &[number(5 + shift, 1)?, number(4 + shift, 1)?]));
                ("Conv", vec![kernel, self.vector(self.values(at(&inputs, 2)?)?)], attributes, choice(3 + shift)?)
            }
            other => return Err(unsupported(&format!("the operator numbered {other}"))),
        };
        if activation != 0 {
            return Err(unsupported("a fused activation"));
        }
        let (input, output, op_type) = ([vec![name(map)], further].concat(), vec![name(output)], Some(operator.into()));
        self.graph.node.push(NodeProto { op_type, input, output, attribute, ..Default::default() });
        Ok(())
    }

    /// The kernel's name in the graph, and its number of groups. TFLite keeps the channels last.
    fn turned_kernel(&mut self, weight: i32, is_depthwise: bool) -> Result<(String, i32)> {
        let (values, shape) = (self.values(weight)?, self.shape(weight)?);
        let count = shape.iter().try_fold(1usize, |count, side| count.checked_mul(usize::try_from(*side).ok()?));
        let (&[outputs @ (1..), height @ (1..), width, channels @ (1..)], true) =
            (&shape[..], count == Some(values.len()))
        else {
            return Err(Error::DamagedModel("a weight does not fill its shape".into()));
        };
        if width != height {
            return Err(unsupported("a kernel that is not square"));
        }
        let by_output = values.chunks_exact(values.len() / outputs as usize);
        let turned = by_output.flat_map(|kernel| {
            (0..channels as usize).flat_map(move |channel| kernel[channel..].iter().step_by(channels as usize).rev())
        });
        let (dims, groups) = if is_depthwise { ([channels, 1], channels) } else { ([outputs, channels], 1) };
        Ok((self.constant(&[dims[0], dims[1], height, width], turned.copied().collect()), groups))
    }
}
