//! Ranks a gallery's cases against a found person, and says which are leads.

mod crowd;
mod index;
mod ranking;
#[cfg(test)]
mod tests;

pub use crowd::Crowd;
pub use index::Index;
pub use ranking::{Candidate, Query, Results, Search};
