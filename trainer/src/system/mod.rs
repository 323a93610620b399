//! Files, the terminal and charts: what every part of the command writes with.

pub mod chart;
pub mod contact_sheet;
pub mod files;
pub mod gallery_file;
pub mod interrupt;
pub mod kind;
pub mod memory;
pub mod output;
pub mod progress;
pub mod terminal;
