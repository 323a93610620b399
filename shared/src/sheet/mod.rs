//! Tables as spreadsheets and people save them.

mod cases;
mod cells;
mod dates;
mod table;
mod writer;

pub use cases::{CaseRow, Details, Entry, Fields, photo_age, read_cases};
pub(crate) use cases::{case_number, text};
pub use cells::{PHOTO_NAMES, age, fold_case, photo_path, sex};
pub use dates::{DateOrder, age_on, date};
pub use table::{Column, Row, Table};
pub use writer::to_csv;
