//! Applies what a generator drew on its 128 px canvas to a portrait of any size.

use image::RgbImage;

use super::generator::{Drawing, smoothstep};
use crate::aging::Portrait;
use crate::face::CANVAS;
use crate::nn::values;
use crate::photo::{Field, Filter, Outside, Point, Similarity, Tone, draw, draw_in_two_passes};
use crate::text::Result;

const HALF: f32 = CANVAS as f32 / 2.0;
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
            Drawing::Edit { colour, flow } => (colour, Some(Field::new(CANVAS / 4, &values(flow).await?, HALF))),
        };
        let mut colour = Field::new(CANVAS, &values(colour).await?, 127.5);
        if let Some(tone) = tone {
            colour
                .values
                .iter_mut()
                .for_each(|value| *value = if flow.is_some() { tone.change(*value) } else { tone.colour(*value) });
        }
        Ok(Self { colour, flow })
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
