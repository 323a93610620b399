//! What would make a photo better to age or to match.

use image::GrayImage;

use crate::face::{Face, TEMPLATE};
use crate::photo::Photo;
use crate::text::Message;

/// The matcher's crop has this many of its pixels to one of the photo's, at about a 50 px face.
const MOST_ENLARGEMENT: f32 = 1.7;
/// How far the nose may be from the face's middle line, in the crop's pixels. It is a turn of about 25°.
const MOST_NOSE_OFFSET: f32 = 7.5;
const LEAST_SHARPNESS: f32 = 0.09;
const LEAST_FEATURE_CONTRAST: f32 = 0.12;

/// Left, top, right and bottom on the canvas.
type Area = [u32; 4];
const INNER_FACE: Area = [24, 22, 104, 106];
const EYES_AND_MOUTH: [Area; 3] = [[30, 31, 51, 44], [77, 31, 98, 44], [46, 82, 82, 102]];

fn deviation([left, top, right, bottom]: Area, value: impl Fn(u32, u32) -> f32) -> f32 {
    let values: Vec<_> =
        (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))).map(|(x, y)| value(x, y)).collect();
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
}

pub fn advice(photo: &Photo, face: &Face) -> Vec<Message> {
    let canvas: GrayImage = image::imageops::grayscale(&face.canvas(photo));
    let grey = |x: u32, y: u32| f32::from(canvas[(x, y)][0]);
    let contrast = deviation(INNER_FACE, grey).max(1.0);
    let edges = deviation(INNER_FACE, |x, y| {
        grey(x - 1, y) + grey(x + 1, y) + grey(x, y - 1) + grey(x, y + 1) - 4.0 * grey(x, y)
    });
    let is_small = face.to_crop().scale() > MOST_ENLARGEMENT;
    let is_blurred = !is_small && edges / contrast < LEAST_SHARPNESS;
    let nose_offset = face.to_crop().apply(face.landmarks[2])[0] - TEMPLATE[2][0];
    // Dark glasses, a mask or a hand leave an even patch where a feature should be.
    let is_covered = EYES_AND_MOUTH.iter().any(|area| deviation(*area, grey) / contrast < LEAST_FEATURE_CONTRAST);
    let faults = [
        (is_small, "advice-small"),
        (is_blurred, "advice-blurred"),
        (nose_offset.abs() > MOST_NOSE_OFFSET, "advice-turned"),
        (is_covered, "advice-covered"),
    ];
    faults.into_iter().filter(|fault| fault.0).map(|fault| Message::new(fault.1)).collect()
}
