//! Makes every weight that stillyou ships.

pub(crate) mod fam;
pub mod generator;
pub(crate) mod growth;
pub mod parameters;
pub(crate) mod protocols;
