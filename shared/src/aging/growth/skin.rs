//! Which of a face may be painted: its skin, but not a fringe or whatever else lies over it.

use super::sheet::{BETWEEN_EYES, BLACK, SHEET, Sheet};
use crate::face::mesh::TOP_OF_BROW;
use crate::photo::{Field, Plane, smoothstep};

/// From 0 to 1, on the sheet.
pub fn paintable(sheet: &Sheet, flat: &Field, lightness: &Plane) -> Plane {
    let brow = sheet.mean.0[TOP_OF_BROW].y;
    let dark = lightness.blurred(1.5).map(|level| smoothstep((-level - 0.25) / 0.3));
    let hue = |first: usize| {
        sheet.against_cheeks(flat, |colour| ((colour[first] + BLACK) / (colour[first + 1] + BLACK)).ln()).blurred(2.0)
    };
    let off_colour = hue(0).zip(&hue(1), |a, b| smoothstep(((a * a + b * b).sqrt() - 0.16) / 0.14));
    let grain = lightness.clone().zip(&lightness.blurred(2.0), |all, smooth| (all - smooth).abs()).blurred(2.5);
    let unlike_skin = dark.zip(&off_colour, f32::max);

    // Fair hair shows by its strands. The brows and eyes are as dark as hair, and are to be painted.
    let forehead = Plane::from_fn(SHEET, |[_, y]| smoothstep((brow - 4.0 - y) / 5.0));
    let mut hair =
        grain.zip(&unlike_skin, |grain, unlike| smoothstep((grain - 0.025) / 0.025).max(unlike)).times(&forehead);
    // A fringe has hair all the way above it, and where it reaches the brow it may go on over it.
    let (width, last) = (SHEET[0], brow as usize - 9);
    for pixel in (0..last * width).rev() {
        hair.values[pixel] = hair.values[pixel].max(hair.values[pixel + width]);
    }
    for pixel in (last + 1) * width..(BETWEEN_EYES[1] as usize - 6) * width {
        hair.values[pixel] = hair.values[pixel].max(hair.values[pixel - width]);
    }
    let sides = Plane::from_fn(SHEET, |[x, _]| smoothstep(((x - BETWEEN_EYES[0]).abs() - 47.0) / 6.0));
    let covered = unlike_skin.times(&sides).zip(&hair, f32::max).blurred(2.5);
    covered.map(|covered| 1.0 - smoothstep(covered * 1.5)).times(&sheet.skin)
}

/// From 0 to 1, on the sheet. Skin that glare has bleached has no colour left, and a shadow on it reads as a bruise.
pub fn shadable(sheet: &Sheet, flat: &Field, lightness: &Plane) -> Plane {
    let pale = sheet.against_cheeks(flat, |[red, _, blue]| ((blue + BLACK) / (red + BLACK)).ln());
    let pale = pale.zip(lightness, |pale, light| smoothstep((pale - 0.04) / 0.16) * smoothstep(light / 0.1));
    let burnt = flat.values.iter().map(|[red, green, blue, _]| smoothstep(((red + green + blue) / 3.0 - 205.0) / 35.0));
    let bleached = Plane { width: flat.width, values: burnt.collect() }.zip(&pale, f32::max);
    bleached.blurred(2.5).map(|bleached| 1.0 - 0.75 * bleached)
}
