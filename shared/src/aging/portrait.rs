//! The part of a photo that is shown and aged. The whole photo is never given back.

use std::sync::OnceLock;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::face::Face;
use crate::photo::{Outside, Photo, Similarity, turned};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Framing {
    /// From above the crown to the neck.
    Head,
    /// The face alone.
    Face,
    /// The face alone with the eyes level, which is all that the `paper` generator draws.
    Canvas,
}

impl Framing {
    /// Left, top, right and bottom, in canvas pixels.
    fn edges(self) -> [f32; 4] {
        match self {
            Self::Head => [-34.0, -88.0, 162.0, 166.0],
            Self::Face | Self::Canvas => [0.0, 0.0, 128.0, 128.0],
        }
    }
}

/// A head tilted by less keeps the photo's own pixels. Past it, the print is taken to lie askew.
const NATURAL_TILT_DEGREES: f32 = 12.0;
/// The furthest that a warp reads past the portrait, in canvas pixels.
const WARP_REACH: f32 = 18.0;

pub struct Portrait {
    /// The portrait with a margin, from which the flow may pull pixels in.
    pub(crate) surround: RgbImage,
    /// Left, top, width and height of the portrait in `surround`.
    pub(crate) window: [u32; 4],
    /// From `surround`.
    pub(crate) to_canvas: Similarity,
    /// The edges of what is surely photographed, in `surround`. A straightened portrait's margin may not be.
    known: [f32; 4],
    pixels: OnceLock<RgbImage>,
}

impl Portrait {
    /// Upright, at the photo's own resolution.
    pub fn cut(photo: &Photo, face: &Face, framing: Framing) -> Self {
        match (framing, is_askew(face).then(|| level_edges_within(photo, face, framing)).flatten()) {
            (Framing::Canvas, _) => Self::cut_at(photo, face, framing.edges(), true),
            (_, Some(edges)) => Self::cut_at(photo, face, edges, true),
            (_, None) => Self::cut_at(photo, face, framing.edges(), false),
        }
    }

    /// The tight head that a gallery keeps. It never changes, since equal bytes show that a photo is there already.
    pub(crate) fn for_gallery(photo: &Photo, face: &Face) -> Self {
        Self::cut_at(photo, face, [-24.0, -70.0, 152.0, 150.0], is_askew(face))
    }

    fn cut_at(photo: &Photo, face: &Face, edges: [f32; 4], level: bool) -> Self {
        let to_canvas = face.to_canvas();
        let quarters = to_canvas.quarters().0;
        let size = photo.pixels().dimensions();
        let to_upright = match level {
            true => Similarity::new(1.0, to_canvas.angle(), [0.0; 2], [0.0; 2]),
            false => Similarity::quarter_turns(quarters, size),
        };
        let photo_edges = bounds_after(to_upright, [0.0, 0.0, size.0 as f32 - 1.0, size.1 as f32 - 1.0]);
        let Areas { window, kept } = Areas::of(edges, to_upright.inverse().then(to_canvas), photo_edges);
        let to_surround = to_upright.then(Similarity::shifting([-kept[0], -kept[1]]));
        let surround = if level {
            photo.straightened(to_surround, size_of(kept))
        } else {
            let edges = bounds_after(to_upright.inverse(), kept);
            let part = cut_out(photo.pixels(), [edges[0] as u32, edges[1] as u32, size_of(edges).0, size_of(edges).1]);
            if quarters == 0 { part } else { turned(&part, quarters) }
        };
        let known = edges_of(if level { window } else { [0, 0, surround.width(), surround.height()] });
        Self { surround, window, known, to_canvas: to_surround.inverse().then(to_canvas), pixels: OnceLock::new() }
    }

    /// A tighter framing of the same face.
    pub fn reframed(&self, framing: Framing) -> Self {
        let Areas { window, kept } = Areas::of(framing.edges(), self.to_canvas, self.known);
        let surround = cut_out(&self.surround, [kept[0] as u32, kept[1] as u32, size_of(kept).0, size_of(kept).1]);
        let to_canvas = Similarity::shifting([kept[0], kept[1]]).then(self.to_canvas);
        let known = edges_of([0, 0, surround.width(), surround.height()]);
        Self { surround, window, known, to_canvas, pixels: OnceLock::new() }
    }

    /// A copy whose longer side is at most `max_side`, which is quicker to edit while a slider moves.
    pub fn within(&self, max_side: u32) -> Self {
        let scale = (max_side as f32 / self.window[2].max(self.window[3]) as f32).min(1.0);
        let scaled = |length: u32| (length as f32 * scale).round() as u32;
        let [left, top, width, height] = self.window.map(scaled);
        let window = [left, top, width.max(1), height.max(1)];
        let size =
            (scaled(self.surround.width()).max(left + window[2]), scaled(self.surround.height()).max(top + window[3]));
        let [to_left, above, to_right, below] = self.room().map(|room| (room * scale).floor() as u32);
        let known = edges_of([left - to_left, top - above, window[2] + to_left + to_right, window[3] + above + below]);
        let known = [known[0], known[1], known[2].min(size.0 as f32 - 1.0), known[3].min(size.1 as f32 - 1.0)];
        let shrink = Similarity::resizing(scale);
        let surround = Photo::new(self.surround.clone()).crop(shrink, size, Outside::Repeat);
        Self { surround, window, to_canvas: shrink.inverse().then(self.to_canvas), known, pixels: OnceLock::new() }
    }

    /// Where the face that this portrait was cut for lies in its pixels.
    pub(crate) fn place_of(&self, face: &Face) -> Face {
        let to_window = Similarity::shifting([self.window[0], self.window[1]].map(|edge| -(edge as f32)));
        face.moved(face.to_canvas().then(self.to_canvas.inverse()).then(to_window))
    }

    /// The left and right edges of the head in its pixels, with room for a small child's ears.
    pub(super) fn head_span(&self) -> [f32; 2] {
        let [left, _, right, _] = bounds_after(self.to_canvas.inverse(), [-20.0, 60.0, 148.0, 60.0]);
        let (start, width) = (self.window[0] as f32, self.window[2] as f32);
        [(left - start).clamp(0.0, width - 1.0).floor(), (right - start).clamp(0.0, width - 1.0).floor() + 1.0]
    }

    /// How far the photo is known to go on to the left, above, to the right and below.
    pub(super) fn room(&self) -> [f32; 4] {
        let shown = edges_of(self.window);
        [0, 1, 2, 3].map(|side| (self.known[side] - shown[side]).abs())
    }

    pub fn pixels(&self) -> &RgbImage {
        if (self.window[2], self.window[3]) == self.surround.dimensions() {
            return &self.surround;
        }
        self.pixels.get_or_init(|| cut_out(&self.surround, self.window))
    }
}

/// What a framing takes of an upright picture.
struct Areas {
    /// The edges of the portrait with its margin.
    kept: [f32; 4],
    /// Left, top, width and height of the portrait within that.
    window: [u32; 4],
}

impl Areas {
    fn of([left, top, right, bottom]: [f32; 4], to_canvas: Similarity, picture_edges: [f32; 4]) -> Self {
        let centre = to_canvas.inverse().apply([(left + right - 1.0) / 2.0, (top + bottom - 1.0) / 2.0]);
        let [shown, kept] = [0.0, WARP_REACH].map(|margin| {
            let reach = [right - left, bottom - top].map(|side| (side / 2.0 + margin) / to_canvas.scale() - 0.5);
            let inside = |axis: usize, place: f32| place.clamp(picture_edges[axis], picture_edges[axis + 2]).round();
            let edges = [(0, -1.0), (1, -1.0), (0, 1.0), (1, 1.0)];
            edges.map(|(axis, side)| inside(axis, centre[axis] + side * reach[axis].max(0.0)))
        });
        Self {
            kept,
            window: [(shown[0] - kept[0]) as u32, (shown[1] - kept[1]) as u32, size_of(shown).0, size_of(shown).1],
        }
    }
}

fn is_askew(face: &Face) -> bool {
    face.to_canvas().quarters().1.abs() > NATURAL_TILT_DEGREES.to_radians()
}

/// The widest framing, up to the wanted one, whose corners are in the photo when it is level. `None` if not even
/// the head alone is: a tilt is better than corners that were never photographed.
fn level_edges_within(photo: &Photo, face: &Face, wanted: Framing) -> Option<[f32; 4]> {
    const HEAD_ALONE: [f32; 4] = [-12.0, -56.0, 140.0, 142.0];
    let (widest, (width, height)) = (wanted.edges(), photo.pixels().dimensions());
    let tightest = if wanted == Framing::Head { HEAD_ALONE } else { widest };
    let tightened =
        |step: u8| [0, 1, 2, 3].map(|side| widest[side] + (tightest[side] - widest[side]) * f32::from(step) / 8.0);
    (0..=8).map(tightened).find(|edges| {
        let [left, top, right, bottom] = bounds_after(face.to_canvas().inverse(), *edges);
        left >= 0.0 && top >= 0.0 && right < width as f32 && bottom < height as f32
    })
}

fn cut_out(pixels: &RgbImage, [left, top, width, height]: [u32; 4]) -> RgbImage {
    let rows = pixels.chunks_exact(pixels.width() as usize * 3).skip(top as usize).take(height as usize);
    let parts: Vec<_> = rows.map(|row| &row[left as usize * 3..][..width as usize * 3]).collect();
    RgbImage::from_raw(width, height, parts.concat()).expect("the window is within the pixels")
}

/// Edges are the first and last pixels inside.
fn edges_of([left, top, width, height]: [u32; 4]) -> [f32; 4] {
    [left, top, left + width - 1, top + height - 1].map(|edge| edge as f32)
}

fn size_of([left, top, right, bottom]: [f32; 4]) -> (u32, u32) {
    ((right - left) as u32 + 1, (bottom - top) as u32 + 1)
}

fn bounds_after(transform: Similarity, [left, top, right, bottom]: [f32; 4]) -> [f32; 4] {
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]].map(|corner| transform.apply(corner));
    let extreme =
        |axis: usize, pick: fn(f32, f32) -> f32| corners.iter().fold(corners[0][axis], |far, at| pick(far, at[axis]));
    [extreme(0, f32::min), extreme(1, f32::min), extreme(0, f32::max), extreme(1, f32::max)]
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::face::TEMPLATE;

    #[test]
    fn an_askew_head_is_levelled_unless_it_is_at_the_edge() {
        let photo = Photo::new(RgbImage::new(400, 400));
        let tilt_left = |degrees: f32, nose| {
            let place = Similarity::new(0.8, degrees.to_radians(), TEMPLATE[2], nose);
            let face = Face::at(TEMPLATE.map(|point| place.apply(point)));
            Portrait::cut(&photo, &face, Framing::Head).to_canvas.angle().abs().to_degrees().round()
        };
        assert_eq!([13.0, 30.0, -44.0, 120.0, 8.0].map(|tilt| tilt_left(tilt, [200.0; 2])), [0.0, 0.0, 0.0, 0.0, 8.0]);
        assert_eq!(tilt_left(30.0, [30.0, 200.0]), 30.0);
    }

    #[test]
    fn a_portrait_knows_where_its_face_is_at_any_turn_place_and_size() {
        let photo = Photo::new(RgbImage::from_fn(250, 200, |x, y| image::Rgb([x as u8, y as u8, 0])));
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..150 {
            let nose = [rng.random_range(8.0..240.0), rng.random_range(8.0..190.0)];
            let place = Similarity::new(rng.random_range(0.3..2.5), rng.random_range(-3.2..3.2), TEMPLATE[2], nose);
            let face = Face::at(TEMPLATE.map(|point| place.apply(point)));
            let whole = Portrait::cut(&photo, &face, Framing::Head);
            for portrait in [&whole.within(90), &whole] {
                let most_tilt: f32 =
                    if level_edges_within(&photo, &face, Framing::Head).is_some() { 12.01 } else { 45.01 };
                assert!(portrait.to_canvas.angle().abs() <= most_tilt.to_radians());
                let [x, y] = face.to_canvas().then(portrait.to_canvas.inverse()).apply(nose);
                let at = (x.round() as u32 - portrait.window[0], y.round() as u32 - portrait.window[1]);
                let [red, green, _] = portrait.pixels()[at].0.map(f32::from);
                assert!((red - nose[0]).abs() < 3.5 && (green - nose[1]).abs() < 3.5, "{nose:?}: {red} {green}");
            }
        }
    }
}
