//! Boxes of text and pictures, stacked or set side by side before anything is drawn.

use image::RgbImage;

use super::lettering::{Lettering, Line};
use super::page::{Colour, Page};
use crate::text::Result;

/// The least that a line of running text takes above its baseline and below, in ems.
const LINE_REACH: [f32; 2] = [0.8, 0.24];
/// What is kept clear above and below any ink.
const CLEARANCE: f32 = 0.1;
/// The pixels by which small letters may pass their measure.
const ROUNDING: f32 = 1.5;

enum Mark {
    /// It is placed by its baseline.
    Text(Line, Colour),
    Picture(RgbImage),
    Fill([f32; 2], Colour),
}

#[derive(Default)]
pub struct Block {
    pub width: f32,
    pub height: f32,
    /// Of its first line, from the top.
    baseline: f32,
    marks: Vec<([f32; 2], Mark)>,
}

/// Where a narrower or a lower block lies beside the others.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Middle,
    Right,
    Baseline,
}

impl Block {
    fn line(line: Line, least: [f32; 2], colour: Colour) -> Self {
        let size = line.style.size;
        let [above, below] =
            [0, 1].map(|side| line.reach()[side].max(least[side] * size) + (CLEARANCE * size).max(ROUNDING));
        let (width, marks) = (line.width(), vec![([0.0, above], Mark::Text(line, colour))]);
        Self { width, height: above + below, baseline: above, marks }
    }

    pub fn text(lines: Vec<Line>, colour: Colour, align: Align) -> Self {
        Self::stack(lines.into_iter().map(|line| Self::line(line, LINE_REACH, colour)), 0.0, align)
    }

    /// Large letters take no more room than their ink needs.
    pub fn display(lines: Vec<Line>, colour: Colour) -> Self {
        Self::stack(lines.into_iter().map(|line| Self::line(line, [0.0; 2], colour)), 0.0, Align::Middle)
    }

    pub fn picture(picture: RgbImage) -> Self {
        let (width, height) = (picture.width() as f32, picture.height() as f32);
        Self { width, height, baseline: height, marks: vec![([0.0; 2], Mark::Picture(picture))] }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    fn place(&mut self, block: Self, [left, top]: [f32; 2]) {
        if self.is_empty() {
            self.baseline = top + block.baseline;
        }
        (self.width, self.height) = (self.width.max(left + block.width), self.height.max(top + block.height));
        self.marks.extend(block.marks.into_iter().map(|([x, y], mark)| ([left + x, top + y], mark)));
    }

    /// From the top down. An empty block takes no gap.
    pub fn stack(blocks: impl IntoIterator<Item = Self>, gap: f32, align: Align) -> Self {
        let blocks: Vec<_> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        let (width, mut all, mut top) =
            (blocks.iter().fold(0.0, |most, block| block.width.max(most)), Self::default(), 0.0);
        for block in blocks {
            let left = match align {
                Align::Left | Align::Baseline => 0.0,
                Align::Middle => (width - block.width) / 2.0,
                Align::Right => width - block.width,
            };
            all.place(block, [left, top]);
            top = all.height + gap;
        }
        all
    }

    /// In the order of reading, which is kept for a PDF's text.
    pub fn row(blocks: impl IntoIterator<Item = Self>, gap: f32, align: Align, right_to_left: bool) -> Self {
        let blocks: Vec<_> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        let level = |block: &Self| if matches!(align, Align::Baseline) { block.baseline } else { block.height / 2.0 };
        let (lowest, mut all, mut used) = (blocks.iter().map(level).fold(0.0, f32::max), Self::default(), 0.0);
        let width = blocks.iter().map(|block| block.width + gap).sum::<f32>() - gap;
        for block in blocks {
            let corner = [if right_to_left { width - used - block.width } else { used }, lowest - level(&block)];
            used += block.width + gap;
            all.place(block, corner);
        }
        all
    }

    /// In the middle of a larger box.
    pub fn within(self, [width, height]: [f32; 2]) -> Self {
        let (corner, mut all) = ([(width - self.width) / 2.0, (height - self.height) / 2.0], Self::default());
        all.place(self, corner);
        Self { width, height, ..all }
    }

    pub fn on(mut self, colour: Colour) -> Self {
        self.marks.insert(0, ([0.0; 2], Mark::Fill([self.width, self.height], colour)));
        self
    }

    pub fn draw(self, lettering: &mut Lettering) -> Result<Page> {
        let mut page = Page::new(self.width.round() as u32, self.height.round() as u32);
        for ([x, y], mark) in self.marks {
            // Rounded down, so that what fits still does.
            let (left, top) = (x as u32, y as u32);
            match mark {
                Mark::Text(line, colour) => page.print(&line, &lettering.draw(&line)?, [x, y], colour),
                Mark::Picture(picture) => page.paste(&picture, left, top),
                Mark::Fill([width, height], colour) => page.fill([left, top, width as u32, height as u32], colour),
            }
        }
        Ok(page)
    }
}
