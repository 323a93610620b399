//! Which of a child's photos to start from. Blending them makes a worse likeness than choosing well does.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Offer {
    /// In the photo.
    pub age: f32,
    /// How many pieces of [advice](super::Sitter::advice) it gets: none, if it is sharp and frontal.
    pub flaws: usize,
}

/// The place of the latest photo among those with the fewest flaws. It has the least left to guess.
pub fn best_start(offers: &[Offer]) -> Option<usize> {
    let order = |a: &Offer, b: &Offer| a.flaws.cmp(&b.flaws).then(b.age.total_cmp(&a.age));
    (0..offers.len()).min_by(|a, b| order(&offers[*a], &offers[*b]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_good_photo_wins_and_the_first_of_equals() {
        let best = |offers: &[(f32, usize)]| {
            best_start(&offers.iter().map(|&(age, flaws)| Offer { age, flaws }).collect::<Vec<_>>())
        };
        assert_eq!(best(&[(3.0, 0), (9.0, 1), (7.0, 0), (7.0, 0)]), Some(2));
        assert_eq!((best(&[(3.0, 1), (9.0, 2), (5.0, 1)]), best(&[])), (Some(2), None));
    }
}
