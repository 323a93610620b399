//! The `stillyou` command: files, devices and the terminal around the `stillyou` crate.

mod commands;
pub mod device;
mod files;
mod fonts;
mod model_cache;
pub mod models;

pub use commands::Command;

/// One line that names the file and the cause.
pub fn report(error: &anyhow::Error) {
    eprintln!("stillyou: {}", format!("{error:#}").replace(char::is_control, " "));
}
