//! One head at one other age: grown, and then painted by the generator.
//!
//! Every change of colour is one factor for all three channels, on skin only, so no hue is invented.

use image::RgbImage;
use wide::f32x4;

use super::sheet::BLACK;
use super::spline::Spline;
use super::{Growth, Head, ages, growth_terms};
use crate::aging::{Aging, Edit};
use crate::face::{CANVAS, Face, Mesh};
use crate::photo::{Field, Filter, Outside, Plane, Point, Similarity, draw};
use crate::text::Sex;

/// The face is painted on the grown face's canvas, enlarged to hold the forehead and the jaw.
pub(super) const EASEL: [usize; 2] = [169, 185];
const CANVAS_ON_EASEL: [usize; 2] = [20, 28];
/// The warp is worked out this many canvas pixels apart.
pub(super) const STEP: f32 = 4.0;

// These were set by eye, and by how old the FAM's age estimate finds the results.
/// How much of the typical change in shading is added.
const SHADING_SHARE: f32 = 0.85;
const FOLD_GAIN: f32 = 2.5;
const PAINT_GAIN: f32 = 1.2;
/// Logarithms of the furthest that skin is relit.
pub(super) const DARKEST: f32 = 0.7;
pub(super) const BRIGHTEST: f32 = 0.35;
/// Stubble is a fine grain on a broad shadow. The folds of age lie between these two blurs.
pub(super) const FOLD_BLURS: [f32; 2] = [1.2, 3.0];
pub(super) const FOLD_SHARE: f32 = 0.7;

/// The factor that keeps `size` gently under `limit`. A hard bound would leave an edge.
pub(super) fn within(size: f32, limit: f32) -> f32 {
    (1.0 + (size / limit).powi(2)).sqrt().recip()
}

pub(super) fn on_canvas([x, y]: Point) -> Point {
    [x - CANVAS_ON_EASEL[0] as f32, y - CANVAS_ON_EASEL[1] as f32]
}

/// A pixel of the easel that may be painted.
pub(super) struct Spot {
    pub pixel: usize,
    pub on_sheet: Point,
    pub paintable: f32,
    /// How much of a shadow it can take without turning grey.
    pub shadable: f32,
}

pub struct Grown<'a> {
    growth: &'a Growth,
    pub(super) head: &'a Head,
    aging: Aging,
    /// Of the photo, against the typical one.
    contrast: f32,
    pub(super) mesh: Mesh,
    pub(super) way_back: Spline,
    pub(super) easel_to_frame: Similarity,
    /// For each pixel of the easel, where it was in the frame.
    sources: Vec<Point>,
    pub(super) spots: Vec<Spot>,
    /// The logarithm of each easel pixel's factor.
    pub(super) light: Plane,
}

impl Growth {
    pub(crate) fn grow<'a>(&'a self, head: &'a Head, aging: Aging) -> Grown<'a> {
        let aging = ages::for_growth(aging);
        let mesh = self.grown_mesh(head, ages::for_typical_faces(aging));
        let way_back = self.way_back(head, &mesh, aging);
        let to_canvas = Face::at(mesh.five_points()).to_canvas();
        let easel_to_frame = Similarity::shifting(CANVAS_ON_EASEL.map(|edge| -(edge as f32))).then(to_canvas.inverse());
        let coarse = Field::from_fn(EASEL.map(|side| side / STEP as usize + 3), |node| {
            let place = easel_to_frame.apply(node.map(|part| part * STEP));
            let [across, down] = way_back.offset(place);
            [place[0] + across, place[1] + down, 0.0, 0.0]
        });

        // A faded print gets a faint change.
        let typical_power = self.power_of(self.shading_of(growth_terms(aging.from, aging.sex)));
        let contrast = ((head.fine_power / typical_power.max(1e-9)).sqrt() / 1.25).clamp(0.35, 1.1);
        let change = self.shading_change(ages::for_typical_faces(aging));
        let change =
            change.zip(&self.sheet.openings, |change, open| change * contrast * SHADING_SHARE * (1.0 - 0.9 * open));

        let change = match self.new_folds(aging) {
            Some(folds) => change.zip(&folds, |change, fold| change + fold * FOLD_GAIN * contrast.sqrt()),
            None => change,
        };
        let (linear, mut light) = (Filter::linear(), Plane::from_fn(EASEL, |_| 0.0));
        let (mut sources, mut spots) = (Vec::with_capacity(light.values.len()), Vec::new());
        for (x, y) in (0..EASEL[1]).flat_map(|y| (0..EASEL[0]).map(move |x| (x as f32, y as f32))) {
            let [from_x, from_y, ..] = linear.read(&coarse, [x / STEP, y / STEP], Outside::Repeat).to_array();
            let [sheet_x, sheet_y, paintable, shadable] =
                linear.read(&head.on_sheet, [from_x, from_y], Outside::Black).to_array();
            if paintable > 0.002 {
                light.values[sources.len()] = change.read([sheet_x, sheet_y]) * paintable;
                spots.push(Spot { pixel: sources.len(), on_sheet: [sheet_x, sheet_y], paintable, shadable });
            }
            sources.push([from_x, from_y]);
        }
        Grown { growth: self, head, aging, contrast, mesh, way_back, easel_to_frame, sources, spots, light }
    }
}

/// Multiplies by 1 + `change`, but lets no channel pass white before the others, which would change the hue.
#[inline(always)]
pub(super) fn relit(colour: f32x4, change: f32x4) -> f32x4 {
    let [red, green, blue, _] = colour.to_array().map(f32x4::splat);
    let brightest = red.fast_max(green).fast_max(blue).fast_max(f32x4::ONE);
    colour * (change + 1.0).fast_min((f32x4::splat(255.0) / brightest).fast_max(f32x4::ONE))
}

impl Grown<'_> {
    /// The grown face, for the generator to finish.
    pub fn canvas(&self) -> RgbImage {
        let cubic = Filter::cubic();
        draw(
            (CANVAS as u32, CANVAS as u32),
            #[inline(always)]
            |[x, y]| {
                let pixel = (y as usize + CANVAS_ON_EASEL[1]) * EASEL[0] + x as usize + CANVAS_ON_EASEL[0];
                relit(
                    cubic.read(&self.head.face.pixels, self.sources[pixel], Outside::Repeat),
                    f32x4::splat(self.light.values[pixel].exp() - 1.0),
                )
            },
        )
    }

    /// What the generator is asked for.
    pub fn left_to_finish(&self) -> Aging {
        ages::for_finish(self.aging)
    }

    /// How much light a level of paint adds, and a level of its folds. Where a beard would be, only the folds count.
    pub(super) fn shares(&self, spot: &Spot) -> [f32; 2] {
        let (sheet, at) = (&self.growth.sheet, |mask: &Plane| mask.read(spot.on_sheet));
        let gain = PAINT_GAIN * self.contrast.sqrt() / (self.head.skin_level + BLACK);
        // The generator draws no beard on a woman, and no make-up on a man.
        let unless = |sex: Sex, mask| if self.aging.sex == Some(sex) { 0.0 } else { at(mask) };
        let (beard, make_up) = (unless(Sex::Female, &sheet.beard), unless(Sex::Male, &sheet.make_up));
        let share = (1.0 - 0.7 * at(&sheet.openings)) * (1.0 - 0.6 * make_up) * at(&sheet.finishable);
        [1.0 - beard, beard].map(|part| part * gain * share * spot.paintable)
    }

    /// How much of the cheeks may be painted.
    pub(super) fn cheeks(&self) -> f32 {
        self.spots.iter().fold(1e-6, |sum, spot| sum + spot.paintable * self.growth.sheet.cheeks.read(spot.on_sheet))
    }

    /// Adds the lightness of what the generator painted, as far as it is no beard and no make-up.
    pub(super) fn paint(&mut self, finish: &Edit) {
        let painted = Plane::from_fn(EASEL, |place| finish.lightness_at(on_canvas(place)));
        let [smooth, broad] = FOLD_BLURS.map(|deviation| painted.blurred(deviation));
        let folds = smooth.zip(&broad, |smooth, broad| FOLD_SHARE * (smooth - broad));
        let (mut on_cheeks, cheeks) = (0.0, self.cheeks());
        for spot in &self.spots {
            let ([of_all, of_folds], pixel) = (self.shares(spot), spot.pixel);
            self.light.values[pixel] += painted.values[pixel] * of_all + folds.values[pixel] * of_folds;
            on_cheeks += self.light.values[pixel] * self.growth.sheet.cheeks.read(spot.on_sheet);
        }
        for spot in &self.spots {
            // The skin as a whole stays as light or as dark as it is.
            let light = self.light.values[spot.pixel] - on_cheeks / cheeks * spot.paintable;
            let (limit, share) = if light < 0.0 { (DARKEST, spot.shadable) } else { (BRIGHTEST, 1.0) };
            self.light.values[spot.pixel] = light * share * within(light, limit);
        }
    }
}
