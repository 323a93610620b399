//! Keeps a grown portrait inside what its photo shows, so that no edge is repeated.

use crate::photo::{Field, smoothstep};

/// The room that the chin keeps below it, or else half of what it had, in the frame's pixels.
const ROOM_UNDER_CHIN: f32 = 26.0;
/// What reaches past an edge is taken up over this many times its depth, which stretches that part by a fifth.
const EASING: f32 = 7.5;

/// How far to raise the grown head, whose chin has dropped and whose crown has sunk, to keep both in view.
/// `gap_above` is what the portrait would otherwise lack at its top.
pub fn lift(chin_drop: f32, room_under_chin: f32, gap_above: f32) -> f32 {
    let spare = (room_under_chin - ROOM_UNDER_CHIN).max(room_under_chin / 2.0).max(0.0);
    (chin_drop - spare).max(gap_above).clamp(chin_drop.min(0.0), chin_drop.max(0.0))
}

/// The first two lanes of `grid` are offsets to the source. Its nodes lie `step` apart from the window's first pixel
/// to its last, and `room` is how far the photo goes on to the left, above, to the right and below.
pub fn ease_inside(grid: &mut Field, step: [f32; 2], room: [f32; 4]) {
    let (width, height) = (grid.width, grid.height);
    for (side, room) in room.into_iter().enumerate() {
        let (axis, outward) = (side % 2, if side < 2 { -1.0 } else { 1.0 });
        let (length, lines) = if axis == 0 { (width, height) } else { (height, width) };
        let node = |line: usize, inward: usize| {
            let along = if side < 2 { inward } else { length - 1 - inward };
            if axis == 0 { line * width + along } else { along * width + line }
        };
        let excess: Vec<_> =
            (0..lines).map(|line| (grid.values[node(line, 0)][axis] * outward - room).max(0.0)).collect();
        let depth = (EASING * excess.iter().copied().fold(0.0, f32::max)).min(step[axis] * length as f32 * 0.4);
        for (line, excess) in excess.into_iter().enumerate().filter(|(_, excess)| *excess > 0.0) {
            for inward in 0..length {
                grid.values[node(line, inward)][axis] -=
                    outward * excess * smoothstep(1.0 - inward as f32 * step[axis] / depth);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn no_place_is_read_from_past_the_photo_and_none_twice() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..100 {
            let ([zoom, across, down], room) =
                ([0; 3].map(|_| rng.random_range(-0.08..0.08)), [0; 4].map(|_| rng.random_range(0.0..6.0)));
            let offset = |[x, y]: [f32; 2]| {
                [(x - 20.0) * 5.0 * zoom + across * 100.0, (y - 25.0) * 5.0 * zoom + down * x, 0.0, 0.0]
            };
            let mut grid = Field::from_fn([41, 51], offset);
            ease_inside(&mut grid, [5.0; 2], room);
            let source =
                |x: usize, y: usize| [0, 1].map(|axis| [x, y][axis] as f32 * 5.0 + grid.values[y * 41 + x][axis]);
            for (x, y) in (0..51).flat_map(|y| (0..41).map(move |x| (x, y))) {
                let [from_x, from_y] = source(x, y);
                assert!(
                    from_x > -room[0] - 0.01
                        && from_x < 200.01 + room[2]
                        && from_y > -room[1] - 0.01
                        && from_y < 250.01 + room[3]
                );
                assert!(x == 0 || y == 0 || (from_x - source(x - 1, y)[0] > 2.5 && from_y - source(x, y - 1)[1] > 2.5));
            }
        }
    }
}
