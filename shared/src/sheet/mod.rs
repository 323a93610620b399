//! Tables as spreadsheets and people save them.

mod cells;
mod table;
mod writer;

pub use cells::{PHOTO_NAMES, age, fold_case, photo_path, sex};
pub use table::{Column, Row, Table};
pub use writer::to_csv;
