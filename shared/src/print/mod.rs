//! What people save and hand on: the captioned picture, the poster and a search's report.

mod block;
mod captions;
mod comparison;
mod document;
mod lettering;
mod own_files;
mod page;
mod poster;
mod report;
mod results_csv;
mod review;

pub use captions::spoken_age;
pub use comparison::Comparison;
#[cfg(not(target_family = "wasm"))]
pub use lettering::Fonts;
pub use lettering::{Ink, Typesetter};
pub use own_files::{is_poster_pdf, is_report, is_results_csv};
pub use poster::{Artwork, Fault, Notice, Paper, Poster, Shape};
pub use report::{Aged, Inquiry, report};
pub use results_csv::results_csv;
pub use review::{Aligned, CloseUp, review};
