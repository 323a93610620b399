//! The `stillyou` command: files, devices and the terminal around the `stillyou` crate.

mod chart;
mod commands;
pub mod device;
mod eval;
mod files;
mod fonts;
mod gallery_file;
mod model_cache;
pub mod models;
mod progress;
pub mod set;
mod sheets;
mod terminal;
pub mod train;

pub use commands::Command;

/// One line that names the file and the cause.
pub fn report(error: &anyhow::Error) {
    eprintln!("stillyou: {}", terminal::plain(&format!("{error:#}")));
}
