//! The tone of a grey or sepia print, which an edit must keep: such a print says nothing of colour.

use image::RgbImage;

use crate::photo::Colour;

/// How far from one tone a print may be, in levels of 0 to 255. Lips and eyes put a colour photo well past it.
const MOST_STRAY: f32 = 2.5;
const BRIGHTNESS_BANDS: usize = 16;

/// The line on which a print's colours lie.
#[derive(Clone, Copy)]
pub struct Tone {
    mean: [f32; 3],
    /// Each channel's change for a change of one in brightness.
    slope: [f32; 3],
}

fn brightness(colour: &[f32]) -> f32 {
    colour[..3].iter().sum::<f32>() / 3.0
}

fn mean_of(colours: &[[f32; 3]]) -> [f32; 3] {
    [0, 1, 2].map(|channel| colours.iter().map(|colour| colour[channel]).sum::<f32>() / colours.len().max(1) as f32)
}

/// Whether a face is in colour, rather than in grey or sepia.
pub fn is_colour(canvas: &RgbImage) -> bool {
    Tone::of(canvas).is_none()
}

impl Tone {
    /// `None` for a colour photo, whose hue does not follow from its brightness.
    pub fn of(canvas: &RgbImage) -> Option<Self> {
        let colours: Vec<_> = canvas.pixels().step_by(3).map(|pixel| pixel.0.map(f32::from)).collect();
        // Band by band, since sepia is strongest in the middle tones.
        let mut bands = vec![Vec::new(); BRIGHTNESS_BANDS];
        for colour in &colours {
            bands[brightness(colour) as usize * BRIGHTNESS_BANDS / 256]
                .push(colour.map(|value| value - brightness(colour)));
        }
        let stray_in = |hues: &Vec<[f32; 3]>| {
            let usual = mean_of(hues);
            hues.iter().flat_map(|hue| [0, 1, 2].map(|channel| (hue[channel] - usual[channel]).powi(2))).sum::<f32>()
        };
        if bands.iter().map(stray_in).sum::<f32>() / colours.len() as f32 > MOST_STRAY * MOST_STRAY {
            return None;
        }
        let mean = mean_of(&colours);
        let moved =
            |colour: &[f32; 3]| [0, 1, 2].map(|at| (colour[at] - mean[at]) * (brightness(colour) - brightness(&mean)));
        let together = mean_of(&colours.iter().map(moved).collect::<Vec<_>>());
        Some(Self { mean, slope: together.map(|part| (part + 1e-3) / (brightness(&together) + 1e-3)) })
    }

    /// The change of the same brightness that stays on the line.
    pub fn change(&self, change: Colour) -> Colour {
        let [red, green, blue] = self.slope.map(|slope| slope * brightness(&change));
        [red, green, blue, 0.0]
    }

    /// The same for a colour that is measured from mid-grey.
    pub fn colour(&self, colour: Colour) -> Colour {
        let change = self.change(colour.map(|value| value + 127.5 - brightness(&self.mean)));
        std::array::from_fn(|lane| self.mean.get(lane).map_or(0.0, |mean| mean + change[lane] - 127.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sepia_has_a_tone_and_colour_has_none() {
        let sepia = Tone::of(&RgbImage::from_fn(128, 128, |x, _| {
            image::Rgb([1.2, 1.0, 0.8].map(|gain| (x as f32 * gain) as u8))
        }))
        .unwrap();
        let change = sepia.change([0.0, 0.0, 30.0, 0.0]);
        assert!(change.iter().zip([12.0, 10.0, 8.0, 0.0]).all(|(a, b)| (a - b).abs() < 0.1), "{change:?}");
        assert!(Tone::of(&RgbImage::from_fn(128, 128, |x, y| image::Rgb([x as u8, y as u8, 60]))).is_none());
    }
}
