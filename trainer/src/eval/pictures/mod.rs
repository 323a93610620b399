//! Scores a generator by its pictures. Likeness to the input rewards doing nothing, so the score is how well
//! an aged picture finds a real, later photo.

mod export;
mod figure;
mod retrieval;
mod studio;
mod toddlers;
mod tone;

use serde::Serialize;

pub use export::Export;
pub use figure::figure;
pub use retrieval::{Retrieval, retrieval};
pub use studio::Studio;
pub use toddlers::{Toddlers, toddlers};
pub use tone::{Change, changes};

#[derive(Serialize)]
pub struct Pictures {
    pub retrieval: Vec<Retrieval>,
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toddlers: Option<Toddlers>,
}
