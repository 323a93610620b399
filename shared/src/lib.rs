//! Estimates how a child's face looks years later, and matches faces across the years.
//!
//! An [`Engine`] opens a photo, takes one of its faces, and draws it at any age:
//!
//! ```no_run
//! use stillyou::print::{Comparison, Fonts};
//! use stillyou::{Aging, Engine, Language, block_on};
//!
//! let engine = Engine::load()?;
//! let photo = block_on(engine.open(&std::fs::read("child.jpg")?))?;
//! let sitter = block_on(engine.choose(&photo, None))?;
//! let estimate = block_on(engine.estimate(&sitter, Aging { from: 6.0, to: 18.0, sex: None }))?;
//! std::fs::write("now.png", Comparison::of(&estimate, Language::default()).to_png(&mut Fonts::default())?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The modules are the pipeline's stages. Each uses only those before it:
//! [`text`], [`nn`], [`photo`], [`face`], [`aging`], [`cases`], [`search`], [`print`](mod@print).

pub mod aging;
pub mod cases;
mod engine;
pub mod face;
pub mod nn;
pub mod photo;
pub mod print;
pub mod search;
pub mod text;

pub use aging::{Aging, Estimate, Framing};
#[cfg(not(target_family = "wasm"))]
pub use engine::Sources;
pub use engine::{Engine, Look, Model, ModelFile, Offer, OpenPhoto, Rehearsal, Sitter, Task, best_start};
/// Waits for one of the engine's async methods.
#[cfg(not(target_family = "wasm"))]
pub use pollster::block_on;
pub use text::{Error, Language, Message, Result, Sex};
