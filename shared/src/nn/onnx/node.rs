//! Reads a node's attributes, and words its faults.

use rten_onnx::onnx::{AttributeProto, NodeProto};

use crate::text::{Error, Result};

pub struct Node(pub NodeProto);

impl Node {
    pub fn operator(&self) -> &str {
        self.0.op_type.as_deref().unwrap_or_default()
    }

    /// `None` for an optional input that is left out.
    pub fn input(&self, index: usize) -> Option<&str> {
        self.0.input.get(index).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn output(&self) -> Result<&str> {
        self.0.output.first().map(String::as_str).ok_or_else(|| self.unsupported("no output"))
    }

    pub fn attribute(&self, name: &str) -> Option<&AttributeProto> {
        self.0.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))
    }

    pub fn int(&self, name: &str, default: i64) -> i64 {
        self.attribute(name).and_then(|attribute| attribute.i).unwrap_or(default)
    }

    pub fn float(&self, name: &str, default: f32) -> f32 {
        self.attribute(name).and_then(|attribute| attribute.f).unwrap_or(default)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.attribute(name)?.s.as_deref()
    }

    pub fn ints(&self, name: &str) -> &[i64] {
        self.attribute(name).map_or(&[], |attribute| &attribute.ints)
    }

    /// A stride, padding or size that is the same along every axis.
    pub fn even(&self, name: &str, default: usize) -> Result<usize> {
        match self.ints(name) {
            [] => Ok(default),
            [first @ 0..=64, rest @ ..] if rest.iter().all(|other| other == first) => Ok(*first as usize),
            other => Err(self.unsupported(&format!("{name} {other:?}"))),
        }
    }

    pub fn require(&self, holds: bool, otherwise: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.unsupported(otherwise)) }
    }

    pub fn unsupported(&self, what: &str) -> Error {
        Error::UnsupportedModel(format!("it uses the operator {} with {what}", self.operator().escape_debug()))
    }
}
