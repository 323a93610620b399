//! Applies what a generator drew on its 128 px canvas to a portrait of any size.

use image::RgbImage;

use crate::face::CANVAS;
use crate::generator::{Drawing, smoothstep};
use crate::geometry::{Point, Similarity};
use crate::nn::values;
use crate::resample::{Field, Filter, Outside, draw};
use crate::tone::Tone;
use crate::{Portrait, Result};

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
        let to_surround = Similarity::shifting([left as f32, top as f32]);
        let to_canvas = to_surround.then(portrait.to_canvas);
        let (linear, cubic, from_canvas) = (Filter::linear(), Filter::cubic(), to_canvas.inverse());
        let Some(flow) = &self.flow else {
            return draw(
                (width, height),
                #[inline(always)]
                |point| cubic.read(&self.colour, to_canvas.apply(point), Outside::Repeat).map(|value| value + 127.5),
            );
        };
        draw(
            (width, height),
            #[inline(always)]
            |point: Point| {
                let [x, y] = to_canvas.apply(point);
                let reach = fade(x) * fade(y);
                let moved = linear.read(flow, [(x - 1.5) / 4.0, (y - 1.5) / 4.0], Outside::Repeat);
                let moved = [moved[0] * reach, moved[1] * reach];
                let (from, offset) = (to_surround.apply(point), from_canvas.apply_to_offset(moved));
                let photo = cubic.read(&portrait.surround, [from[0] + offset[0], from[1] + offset[1]], Outside::Repeat);
                let paint = cubic.read(&self.colour, [x + moved[0], y + moved[1]], Outside::Black);
                [photo[0] + paint[0], photo[1] + paint[1], photo[2] + paint[2], photo[3] + paint[3]]
            },
        )
    }
}

#[inline(always)]
fn fade(place: f32) -> f32 {
    smoothstep(1.0 - ((place - (HALF - 0.5)).abs() - HALF) * (1.0 / WARP_FADE))
}
