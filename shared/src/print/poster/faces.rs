//! A poster's pictures, side by side with their captions.

use image::RgbImage;

use crate::photo::{Outside, Photo, Similarity};
use crate::print::block::{Align, Block};
use crate::print::lettering::{Lettering, Style};
use crate::print::page::BLACK;
use crate::text::Result;

pub struct Panel<'a> {
    pub picture: &'a RgbImage,
    /// The left and right edges of what must not be cut off.
    pub kept: [f32; 2],
    pub caption: String,
    pub is_bold: bool,
}

impl Panel<'_> {
    /// Its height at this width, with as much cut from the sides as may be.
    fn tallest(&self, width: f32) -> f32 {
        self.picture.height() as f32 * width / (self.kept[1] - self.kept[0])
    }

    fn cut(&self, [room, height]: [f32; 2]) -> RgbImage {
        let (whole, scale) =
            (self.picture.width() as f32, height.min(self.tallest(room)) / self.picture.height() as f32);
        let width = (room / scale).min(whole);
        let left = (self.kept[0].midpoint(self.kept[1]) - width / 2.0).clamp(0.0, whole - width);
        let [across, down] = [width, self.picture.height() as f32].map(|side| ((side * scale) as u32).max(1));
        let to_panel = Similarity::shifting([-left, 0.0]).then(Similarity::resizing(scale));
        Photo::new(self.picture.clone()).crop(to_panel, (across, down), Outside::Repeat)
    }
}

pub struct Faces<'a> {
    pub panels: Vec<Panel<'a>>,
    pub width: f32,
    pub gap: f32,
    pub right_to_left: bool,
}

impl Faces<'_> {
    fn panel_width(&self) -> f32 {
        ((self.width + self.gap) / self.panels.len() as f32 - self.gap).floor()
    }

    /// The most height that the pictures can use.
    pub fn tallest(&self) -> f32 {
        self.panels.iter().map(|panel| panel.tallest(self.panel_width())).fold(0.0, f32::max)
    }

    pub fn captions(&self, size: f32, lettering: &mut Lettering) -> Result<Vec<Block>> {
        let caption = |panel: &Panel| {
            let line =
                lettering.line(&panel.caption, Style { size, bold: panel.is_bold }, self.panel_width() * 0.98)?;
            Ok(Block::text(vec![line], BLACK, Align::Middle))
        };
        self.panels.iter().map(caption).collect()
    }

    /// `height` is the pictures' own, without their `captions`.
    pub fn block(&self, height: f32, captions: Vec<Block>) -> Block {
        let pictures: Vec<_> = self.panels.iter().map(|panel| panel.cut([self.panel_width(), height])).collect();
        let (height, strip) = (height.min(self.tallest()), strip_height(&captions));
        let column = |(picture, caption): (RgbImage, Block)| {
            let width = caption.width.max(picture.width() as f32);
            Block::stack(
                [Block::picture(picture).within([width, height]), caption.within([width, strip])],
                0.0,
                Align::Middle,
            )
        };
        Block::row(pictures.into_iter().zip(captions).map(column), self.gap, Align::Middle, self.right_to_left)
    }
}

pub fn strip_height(captions: &[Block]) -> f32 {
    1.2 * captions.iter().map(|caption| caption.height).fold(0.0, f32::max)
}
