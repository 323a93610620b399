//! Draws a grown and finished head in its portrait, in one pass over the photo's own pixels.

use image::RgbImage;

use super::grown::{EASEL, Grown, STEP, on_canvas, relit, within};
use super::view::{ease_inside, lift};
use crate::aging::{Edit, Portrait};
use crate::face::mesh::CHIN;
use crate::photo::{Field, Filter, Outside, Point, Similarity, draw_in_two_passes, smoothstep};

/// In canvas pixels.
pub(super) const FURTHEST_FLOW: f32 = 7.0;

/// By the canvas's row. The flow fades above the brows, where it would push a fringe away and smear the forehead.
pub(super) fn flow_share(y: f32) -> f32 {
    smoothstep(y / 24.0)
}

impl Grown<'_> {
    /// Warps and relights the portrait's own pixels, so that moles and grain survive.
    pub fn draw(mut self, finish: &Edit, portrait: &Portrait) -> RgbImage {
        self.paint(finish);
        let [left, top, width, height] = portrait.window.map(|edge| edge as f32);
        let to_frame = Similarity::shifting([left, top]).then(portrait.to_canvas).then(self.head.from_canvas);
        let (from_frame, to_easel) = (to_frame.inverse(), self.easel_to_frame.inverse());

        let [was, now] = [&self.head.face.mesh, &self.mesh].map(|mesh| from_frame.apply(mesh.point(CHIN))[1]);
        let (room, unit) = (portrait.room(), to_frame.scale());
        let sunk = -from_frame.apply_to_offset(self.way_back.offset(to_frame.apply([width / 2.0, 0.0])))[1];
        let raised = lift((now - was) * unit, (height - was) * unit, (sunk - room[1]) * unit) / unit;

        let spacing = STEP * self.easel_to_frame.scale() / unit;
        let cells = [width, height].map(|side| ((side - 1.0) / spacing).ceil().clamp(1.0, 512.0));
        let step = [(width - 1.0).max(1.0) / cells[0], (height - 1.0).max(1.0) / cells[1]];
        let window_to_easel = to_frame.then(to_easel);
        // Each node has its offset to the source, and the easel's offset from there to where that has grown.
        let mut grid = Field::from_fn(cells.map(|count| count as usize + 1), |[column, row]| {
            let seen = to_frame.apply([column * step[0], row * step[1] + raised]);
            let place = on_canvas(to_easel.apply(seen));
            let flow = finish.flow_at(place);
            let share = flow_share(place[1]) * within((flow[0] * flow[0] + flow[1] * flow[1]).sqrt(), FURTHEST_FLOW);
            let flow = flow.map(|part| part * share);
            let moved = self.easel_to_frame.apply_to_offset(flow);
            let back = self.way_back.offset([seen[0] + moved[0], seen[1] + moved[1]]);
            let [across, down] = from_frame.apply_to_offset([moved[0] + back[0], moved[1] + back[1]]);
            let [grown_x, grown_y] = to_easel.apply_to_offset(back);
            [across, down + raised, -grown_x, -grown_y]
        });
        ease_inside(&mut grid, step, room);

        let changes = self.light.values.iter().map(|light| [if *light == 0.0 { 0.0 } else { light.exp() - 1.0 }; 4]);
        let change = Field { width: EASEL[0], height: EASEL[1], values: changes.collect() };
        let (linear, cubic, last) = (Filter::linear(), Filter::cubic(), cells.map(|count| count - 0.01));
        let per_pixel = step.map(f32::recip);
        draw_in_two_passes(
            (width as u32, height as u32),
            #[inline(always)]
            |[x, y]: Point| {
                let node = [(x * per_pixel[0]).min(last[0]), (y * per_pixel[1]).min(last[1])];
                let [across, down, grown_x, grown_y] = linear.read(&grid, node, Outside::Repeat).to_array();
                let [easel_x, easel_y] = window_to_easel.apply([x + across, y + down]);
                [[x + across + left, y + down + top], [easel_x + grown_x, easel_y + grown_y]]
            },
            #[inline(always)]
            |[source, on_easel]: [Point; 2]| {
                relit(
                    cubic.read(&portrait.surround, source, Outside::Repeat),
                    cubic.read(&change, on_easel, Outside::Black),
                )
            },
        )
    }
}
