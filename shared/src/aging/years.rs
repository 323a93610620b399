//! Ages as the networks read them.

use serde::{Deserialize, Serialize};

use crate::text::Sex;

const KNOTS: [f32; AGE_BASIS] = [0.0, 2.0, 5.0, 9.0, 14.0, 20.0, 35.0, 70.0];
pub const AGE_BASIS: usize = 8;

/// A change of age, in years.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Aging {
    pub from: f32,
    pub to: f32,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub sex: Option<Sex>,
}

impl Aging {
    /// How much a face changes: a year counts for more in a baby.
    pub fn gap(&self) -> f32 {
        ((self.to + 2.0).ln() - (self.from + 2.0).ln()).abs()
    }
}

/// The knot at or below `age`, and how far it is on to the next, in log(1 + age).
pub(crate) fn age_knot(age: f32) -> (usize, f32) {
    let age = age.clamp(0.0, KNOTS[AGE_BASIS - 1]);
    let above = KNOTS.partition_point(|knot| *knot <= age).clamp(1, AGE_BASIS - 1);
    let (low, high) = (KNOTS[above - 1].ln_1p(), KNOTS[above].ln_1p());
    (above - 1, (age.ln_1p() - low) / (high - low))
}

/// Hat functions that sum to one, linear in log(1 + age) between the knots.
pub fn age_basis(age: f32) -> [f32; AGE_BASIS] {
    let (knot, onward) = age_knot(age);
    let mut basis = [0.0; AGE_BASIS];
    basis[knot..knot + 2].copy_from_slice(&[1.0 - onward, onward]);
    basis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_basis_gives_back_the_log_age() {
        for tenths in 0..1000 {
            let age = tenths as f32 / 10.0;
            let basis = age_basis(age);
            let mixed: f32 = basis.iter().zip(KNOTS).map(|(weight, knot)| weight * knot.ln_1p()).sum();
            assert!((mixed - age.min(70.0).ln_1p()).abs() < 1e-5 && basis.iter().all(|weight| *weight >= 0.0), "{age}");
        }
    }
}
