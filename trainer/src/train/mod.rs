//! Makes every weight that stillyou ships.

pub mod fam;
pub mod generator;
pub mod parameters;
