//! Applies what a generator drew on its 128 px canvas to a portrait of any size.

use std::sync::LazyLock;

use image::RgbImage;

use super::generator::Drawing;
use crate::aging::Portrait;
use crate::face::CANVAS;
use crate::nn::values;
use crate::photo::{Field, Filter, Outside, Point, Similarity, Tone, draw, draw_in_two_passes, smoothstep};
use crate::text::Result;

const HALF: f32 = CANVAS as f32 / 2.0;
/// In the flow's own cells.
pub(super) const FLOW_BLUR: f32 = 0.8;
/// How far past the canvas the warp takes to die out.
const WARP_FADE: f32 = 48.0;

/// One age of one face.
pub struct Edit {
    /// In levels of 0 to 255: a change if there is a flow, else the face itself about mid-grey.
    colour: Field,
    /// In canvas pixels.
    flow: Option<Field>,
}

impl Edit {
    pub(crate) async fn read(drawing: Drawing, tone: Option<Tone>) -> Result<Self> {
        let (colour, flow) = match drawing {
            Drawing::Face(face) => (face, None),
            Drawing::Edit { colour, flow } => (colour, Some(Field::square(CANVAS / 4, &values(flow).await?, HALF))),
        };
        let mut colour = Field::square(CANVAS, &values(colour).await?, 127.5);
        if let Some(tone) = tone {
            colour
                .values
                .iter_mut()
                .for_each(|value| *value = if flow.is_some() { tone.change(*value) } else { tone.colour(*value) });
        }
        Ok(Self { colour, flow })
    }

    /// The painted change of brightness at a whole pixel of the canvas, and none outside it.
    pub(super) fn lightness_at(&self, [x, y]: Point) -> f32 {
        let is_inside = [x, y].iter().all(|place| (0.0..CANVAS as f32).contains(place));
        if is_inside {
            self.colour.values[y as usize * CANVAS + x as usize][..3].iter().sum::<f32>() / 3.0
        } else {
            0.0
        }
    }

    /// Smoothed, since the decoder's own flow ripples from cell to cell.
    pub(super) fn flow_at(&self, [x, y]: Point) -> Point {
        static SMOOTH: LazyLock<Filter<6>> = LazyLock::new(|| Filter::gaussian(FLOW_BLUR * FLOW_BLUR));
        match (&self.flow, fade(x) * fade(y)) {
            (None, _) | (_, 0.0) => [0.0; 2],
            (Some(flow), reach) => {
                let [across, down, ..] =
                    SMOOTH.read(flow, [(x - 1.5) / 4.0, (y - 1.5) / 4.0], Outside::Repeat).to_array();
                [across * reach, down * reach]
            }
        }
    }

    /// Paints and warps the portrait's own pixels, so that moles and grain survive.
    pub fn apply(&self, portrait: &Portrait) -> RgbImage {
        let [left, top, width, height] = portrait.window;
        let to_canvas = Similarity::shifting([left as f32, top as f32]).then(portrait.to_canvas);
        let (linear, cubic, from_canvas) = (Filter::linear(), Filter::cubic(), to_canvas.inverse());
        let Some(flow) = &self.flow else {
            return draw(
                (width, height),
                #[inline(always)]
                |point| cubic.read(&self.colour, to_canvas.apply(point), Outside::Repeat) + 127.5,
            );
        };
        draw_in_two_passes(
            (width, height),
            #[inline(always)]
            |point: Point| {
                let [x, y] = to_canvas.apply(point);
                // Within the flow's edge by a hair, where it reads the same and is quicker.
                let cell = |place: f32| ((place - 1.5) / 4.0).clamp(0.0, (CANVAS / 4) as f32 - 1.02);
                let moved = (linear.read(flow, [cell(x), cell(y)], Outside::Repeat) * (fade(x) * fade(y))).to_array();
                let offset = from_canvas.apply_to_offset([moved[0], moved[1]]);
                [point[0] + left as f32 + offset[0], point[1] + top as f32 + offset[1]]
            },
            #[inline(always)]
            |from| {
                let paint = cubic.read(&self.colour, portrait.to_canvas.apply(from), Outside::Black);
                cubic.read(&portrait.surround, from, Outside::Repeat) + paint
            },
        )
    }
}

#[inline(always)]
fn fade(place: f32) -> f32 {
    smoothstep(1.0 - ((place - (HALF - 0.5)).abs() - HALF) * (1.0 / WARP_FADE))
}
