//! What people read and write: messages in each language, errors, and ages and dates as they are typed.

mod ages;
mod cells;
mod dates;
mod error;
mod language;
mod message;
#[cfg(test)]
mod tests;

pub(crate) use ages::photo_age;
pub use ages::{Ages, OLDEST, WrittenAges, age, age_range, years};
pub(crate) use ages::{DatedAge, age_today};
pub use cells::{Sex, fold_case, sex};
pub(crate) use cells::{cleaned, is_blank};
#[cfg(not(target_family = "wasm"))]
pub use dates::today;
pub use dates::{DateOrder, date};
pub(crate) use dates::{age_on, order_shown};
pub use error::{Error, Result};
pub use jiff::civil::Date;
pub use language::Language;
pub use message::Message;
