//! Sets text in lines. Breaks, direction and order are settled here, and a front only draws single words.

mod filling;
#[cfg(not(target_family = "wasm"))]
mod fonts;
mod paragraph;
#[cfg(test)]
pub(super) mod tests;
mod wholes;

use std::collections::HashMap;
use std::ops::Range;

pub(super) use filling::{Width, even_lines};
#[cfg(not(target_family = "wasm"))]
pub use fonts::Fonts;
use image::GrayImage;
pub(super) use paragraph::Paragraph;
pub(super) use wholes::{Kind, Whole};

use crate::text::Result;

/// Words are measured once, at this size.
const MEASURING_SIZE: f32 = 64.0;
/// In ems.
const SPACE: f32 = 0.3;

/// Draws text with the device's own fonts, so that any script comes out right.
pub trait Typesetter {
    /// `word` is between Unicode's overrides, which give its direction.
    fn ink(&mut self, word: &str, size: f32, bold: bool) -> Result<Ink>;
}

pub struct Ink {
    /// All of it, however tall a letter is.
    pub coverage: GrayImage,
    /// Where its top left corner is from the baseline's left end.
    pub corner: [i32; 2],
    /// The length of the baseline.
    pub advance: f32,
}

impl Ink {
    /// The left, top, right and bottom of what is inked, from the baseline's left end.
    pub(super) fn bounds(&self) -> Option<[i32; 4]> {
        let rows = self.coverage.chunks_exact(self.coverage.width().max(1) as usize).zip(self.corner[1]..);
        let inked = rows.filter_map(|(row, y)| {
            let [first, last] = [row.iter().position(|ink| *ink > 0)?, row.iter().rposition(|ink| *ink > 0)?];
            Some([self.corner[0] + first as i32, y, self.corner[0] + last as i32 + 1, y + 1])
        });
        inked.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f32,
    pub bold: bool,
}

impl Style {
    pub fn plain(size: f32) -> Self {
        Self { size, bold: false }
    }

    pub fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }
}

/// In ems.
#[derive(Clone, Copy, Default)]
struct Extent {
    advance: f32,
    above: f32,
    below: f32,
}

pub(super) struct Line {
    /// In the order of reading.
    pub text: String,
    /// From left to right. An empty one is a space.
    words: Vec<String>,
    pub style: Style,
    extent: Extent,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.extent.advance * self.style.size
    }

    /// How far the ink reaches above the baseline, and below it.
    pub fn reach(&self) -> [f32; 2] {
        [self.extent.above, self.extent.below].map(|ems| ems * self.style.size)
    }

    fn within(mut self, room: f32) -> Self {
        self.style.size = self.style.size.min(room / self.extent.advance);
        self
    }
}

pub(super) struct Lettering<'a> {
    typesetter: &'a mut dyn Typesetter,
    measured: HashMap<(String, bool), Extent>,
}

impl<'a> Lettering<'a> {
    pub fn new(typesetter: &'a mut dyn Typesetter) -> Self {
        Self { typesetter, measured: HashMap::new() }
    }

    fn measure(&mut self, word: &str, bold: bool) -> Result<Extent> {
        let key = (word.to_owned(), bold);
        if word.is_empty() {
            return Ok(Extent { advance: SPACE, ..Default::default() });
        } else if let Some(known) = self.measured.get(&key) {
            return Ok(*known);
        }
        let ink = self.typesetter.ink(word, MEASURING_SIZE, bold)?;
        let [_, top, _, bottom] = ink.bounds().unwrap_or_default().map(|edge| edge as f32 / MEASURING_SIZE);
        let extent = Extent { advance: ink.advance / MEASURING_SIZE, above: -top, below: bottom };
        self.measured.insert(key, extent);
        Ok(extent)
    }

    fn set(&mut self, paragraph: &Paragraph, part: Range<usize>, style: Style) -> Result<Line> {
        let (part, mut extent) = (paragraph.trimmed(part), Extent::default());
        let words = paragraph.left_to_right(part.clone());
        for word in &words {
            let Extent { advance, above, below } = self.measure(word, style.bold)?;
            extent.advance += advance;
            (extent.above, extent.below) = (extent.above.max(above), extent.below.max(below));
        }
        Ok(Line { text: paragraph.text()[part].to_owned(), words, style, extent })
    }

    /// On one line, shrunk if it is wider than `room`.
    pub fn line(&mut self, text: &str, style: Style, room: f32) -> Result<Line> {
        let paragraph = Paragraph::new(text);
        self.line_of(&paragraph, paragraph.all(), style, room)
    }

    pub fn line_of(&mut self, paragraph: &Paragraph, part: Range<usize>, style: Style, room: f32) -> Result<Line> {
        Ok(self.set(paragraph, part, style)?.within(room))
    }

    pub fn lines(&mut self, text: &str, style: Style, room: f32) -> Result<Vec<Line>> {
        let paragraph = Paragraph::new(text);
        self.lines_of(&paragraph, paragraph.all(), style, room)
    }

    /// Shrunk as far as `smallest` before it is broken.
    pub fn headline(&mut self, text: &str, style: Style, smallest: f32, room: f32) -> Result<Vec<Line>> {
        match self.line(text, style, room)? {
            line if line.style.size >= smallest && !line.text.is_empty() => Ok(vec![line]),
            _ => self.lines(text, Style { size: smallest, ..style }, room),
        }
    }

    /// In as few lines as `room` allows, of about equal length. What can't be broken shrinks.
    pub fn lines_of(&mut self, text: &Paragraph, part: Range<usize>, style: Style, room: f32) -> Result<Vec<Line>> {
        let (mut pieces, mut widths) = (Vec::new(), Vec::new());
        for word in text.words(part) {
            // A hyphen, or a script without spaces, gives a break only where a space does not do.
            let fits = self.set(text, word.clone(), style)?.width() <= room;
            for range in if fits { vec![word] } else { text.pieces(word) } {
                let space = if text.trimmed(range.clone()) == range { 0.0 } else { SPACE * style.size };
                widths.push(Width { own: self.set(text, range.clone(), style)?.width(), space });
                pieces.push(range);
            }
        }
        let parts =
            even_lines(&widths, room).into_iter().map(|line| pieces[line.start].start..pieces[line.end - 1].end);
        parts.map(|part| self.line_of(text, part, style, room)).collect()
    }

    /// Each word's ink, and where its baseline starts along the line.
    pub fn draw(&mut self, line: &Line) -> Result<Vec<(f32, Ink)>> {
        let (mut inks, mut pen) = (Vec::new(), 0.0);
        for word in &line.words {
            let advance = self.measure(word, line.style.bold)?.advance * line.style.size;
            if !word.is_empty() {
                // A font's hints change a word's width a little from size to size.
                let ink = self.typesetter.ink(word, line.style.size, line.style.bold)?;
                inks.push((pen + (advance - ink.advance) / 2.0, ink));
            }
            pen += advance;
        }
        Ok(inks)
    }
}
