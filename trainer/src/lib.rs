//! The `stillyou` command. Each module uses only those before it: `system`, `hub`, `set`, `fit`, `eval`,
//! `commands`. What is public is for its own tests and benchmarks.

mod commands;
mod eval;
pub mod fit;
pub mod hub;
mod set;
mod system;

pub use commands::Command;
pub use system::terminal::report;
