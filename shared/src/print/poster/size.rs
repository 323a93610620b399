//! The sheets and screens that a poster is made for.

use serde::Deserialize;

const DOTS_PER_POINT: f32 = 300.0 / 72.0;
/// Within A4's margins, in square millimetres.
const A4_AREA: f32 = 192.0 * 279.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, strum::EnumString, strum::Display)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// Of a picture to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, strum::EnumString, strum::Display)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Shape {
    /// Four to five, the tallest that messaging apps show whole.
    #[default]
    Message,
    Square,
    /// For stories, whose top and bottom the app covers.
    Tall,
}

/// In pixels.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub size: [f32; 2],
    /// Within the margins.
    pub room: [f32; 2],
    /// How far the small print shrinks before the large does. Only paper is read from afar.
    pub small_print: f32,
}

impl Sheet {
    fn new(size: [f32; 2], margins: [f32; 2]) -> Self {
        let size = size.map(f32::floor);
        Self { size, room: [0, 1].map(|axis| size[axis] - 2.0 * margins[axis]), small_print: 0.9 }
    }

    /// The pixels that stand for a millimetre of an A4 poster.
    pub fn millimetre(self) -> f32 {
        (self.room[0] * self.room[1] / A4_AREA).sqrt()
    }
}

impl Paper {
    pub(super) fn points(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }

    pub(super) fn sheet(self) -> Sheet {
        // Office printers can't reach the outer 9 mm.
        Sheet { small_print: 0.65, ..Sheet::new(self.points().map(|side| side * DOTS_PER_POINT), [106.0; 2]) }
    }
}

impl Shape {
    /// Of its file's name, after the case's.
    pub fn ending(self) -> String {
        if self == Self::Message { ".jpg".into() } else { format!(".{self}.jpg") }
    }

    pub(super) fn sheet(self) -> Sheet {
        match self {
            Self::Message => Sheet::new([1280.0, 1600.0], [28.0; 2]),
            Self::Square => Sheet::new([1440.0; 2], [28.0; 2]),
            Self::Tall => Sheet::new([1080.0, 1920.0], [24.0, 220.0]),
        }
    }
}
