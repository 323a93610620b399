//! What people read and write: messages in each language, errors, and ages and dates as they are typed.

mod ages;
mod cells;
mod dates;
mod error;
mod language;
mod message;
mod period;
mod sex;
#[cfg(test)]
mod tests;
mod timeline;
mod words;

pub use ages::{OLDEST, age, age_range, years};
pub use cells::fold_case;
pub(crate) use cells::{cleaned, is_blank, is_formula_error, plain_digits, runs};
pub(crate) use dates::order_shown;
#[cfg(not(target_family = "wasm"))]
pub use dates::today;
pub use dates::{DateOrder, date};
pub use error::{Error, Result};
pub use jiff::civil::Date;
pub use language::Language;
pub use message::{Message, excerpt};
pub use period::Period;
pub use sex::{Initials, Sex, sex};
pub use timeline::{Ages, PhotoAge, Timeline, WrittenAges};
pub(crate) use words::{Words, plain, plain_words};
