//! The ages that each stage is given. Drawn at the true ones, some estimates look too young.
//!
//! The amounts were set by eye, and by how old the FAM's age estimate finds the results. With no gap, there is none here.

use crate::aging::Aging;
use crate::photo::smoothstep;

/// The averages understate puberty, so a schoolchild who has been through it starts from up to three years younger.
pub fn for_growth(aging: Aging) -> Aging {
    let Aging { from, to, .. } = aging;
    let is_schoolchild = smoothstep((from - 3.0) / 6.0) * smoothstep((17.0 - from) / 6.0);
    Aging { from: from - 3.0 * is_schoolchild * smoothstep((to - from) / 9.0), ..aging }
}

/// With no beard or make-up, an adult looks young. So from 20 to 30, up to 15 years are added.
pub fn for_typical_faces(aging: Aging) -> Aging {
    let [from, to] = [aging.from, aging.to].map(|age| age + 15.0 * ((age - 20.0) / 10.0).clamp(0.0, 1.0));
    Aging { from, to, ..aging }
}

/// The generator is told that growing has gone part of the way, in log age.
pub fn for_finish(Aging { from, to, sex }: Aging) -> Aging {
    const LEFT: f32 = 0.85;
    let log_age = |age: f32| (age.max(1.0) + 2.0).ln();
    Aging { from: to + (to + 2.0) * (LEFT * (log_age(from) - log_age(to))).exp_m1(), to, sex }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stage_goes_the_way_that_was_asked_and_further_for_a_later_target() {
        for (from, stage) in
            (2..100).flat_map(|half| [for_typical_faces, for_finish].map(|stage| (half as f32 / 2.0, stage)))
        {
            let step = |to: f32| {
                let drawn = stage(for_growth(Aging { from, to, sex: None }));
                (drawn.to + 2.0).ln() - (drawn.from + 2.0).ln()
            };
            assert!(step(from) == 0.0 && (1..45).all(|to| step(to as f32 + 1.0) > step(to as f32)), "from {from}");
        }
    }
}
