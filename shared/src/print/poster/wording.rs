//! Sets the parts of a poster that lie above and below its faces. Lengths are in millimetres of an A4 poster.

use image::RgbImage;

use super::Poster;
use super::contact::{self, Link};
use crate::photo::Photo;
use crate::print::block::{Align, Block};
use crate::print::lettering::{Lettering, Line, Paragraph, Style, Width, even_lines};
use crate::print::page::{BLACK, Colour, WHITE};
use crate::text::{Message, Result};

const RED: Colour = [176, 24, 24];
const GREY: Colour = [60; 3];
/// Its capitals and digits are 9 mm high: from three metres, twice what normal sight can just read.
pub const FAR_SIZE: f32 = 12.4;
const PADDING: f32 = 2.5;

pub struct Wording<'a, 'b> {
    pub poster: &'a Poster<'a>,
    pub lettering: &'a mut Lettering<'b>,
    pub width: f32,
    /// Pixels to a millimetre, for what is read from afar.
    pub far: f32,
    /// The same, for what is read from nearby.
    pub near: f32,
}

impl Wording<'_, '_> {
    fn say(&self, key: &'static str) -> String {
        Message::new(key).words(self.poster.language)
    }

    fn row(&self, blocks: impl IntoIterator<Item = Block>, gap: f32, align: Align) -> Block {
        Block::row(blocks, gap, align, self.poster.language.is_right_to_left())
    }

    /// The side on which the language's lines start.
    fn start(&self) -> Align {
        if self.poster.language.is_right_to_left() { Align::Right } else { Align::Left }
    }

    fn banded(&self, block: Block) -> Block {
        let height = block.height + 2.0 * PADDING * self.far;
        block.within([self.width, height]).on(RED)
    }

    pub fn title(&mut self) -> Result<Block> {
        let room = self.width - 4.0 * PADDING * self.far;
        let line = self.lettering.line(&self.say("poster-title"), Style::bold(19.0 * self.far), room)?;
        Ok(self.banded(Block::display(vec![line], WHITE)))
    }

    pub fn name(&mut self) -> Result<Block> {
        let (style, smallest) = (Style::bold(16.0 * self.far), FAR_SIZE * self.far);
        Ok(Block::display(
            self.lettering.headline(&self.poster.notice.name, style, smallest, self.width * 0.99)?,
            BLACK,
        ))
    }

    /// As many to a line as fit.
    pub fn facts(&mut self) -> Result<Block> {
        let (size, mut rows) = (4.8 * self.near, Vec::new());
        for group in self.poster.notice.facts(self.poster.estimate.aging.sex, self.poster.language) {
            let mut facts = Vec::new();
            for [label, value] in group {
                let label = self.lettering.line(&label, Style::plain(size), self.width / 2.0)?;
                let value = self.lettering.lines(&value, Style::bold(size), self.width - label.width() - size)?;
                let parts = [Block::text(vec![label], GREY, self.start()), Block::text(value, BLACK, self.start())];
                facts.push(self.row(parts, 0.35 * size, Align::Baseline));
            }
            let widths: Vec<_> = facts.iter().map(|fact| Width { own: fact.width, space: size }).collect();
            for line in even_lines(&widths, self.width) {
                rows.push(self.row(facts.drain(..line.len()), size, Align::Baseline));
            }
        }
        Ok(Block::stack(rows, 0.05 * size, Align::Middle))
    }

    pub fn call(&mut self) -> Result<Block> {
        let (code, padding) = (self.code()?, PADDING * self.far);
        let room = self.width - code.width - if code.is_empty() { 4.0 } else { 3.0 } * padding;
        let request = self.lettering.lines(&self.say("poster-call"), Style::plain(4.8 * self.near), room)?;
        let words = [Block::text(request, WHITE, Align::Middle), Block::display(self.whom_to_call(room)?, WHITE)];
        let words = Block::stack(words, 0.8 * self.far, Align::Middle);
        let height = words.height;
        Ok(self.banded(self.row([words.within([room, height]), code], padding, Align::Middle)))
    }

    /// On one line if that can be read from afar. Otherwise each number has a line, and the words between are smaller.
    fn whom_to_call(&mut self, room: f32) -> Result<Vec<Line>> {
        let (call, large) = (Paragraph::new(&self.poster.notice.call), Style::bold(16.0 * self.far));
        let whole = self.lettering.line_of(&call, call.all(), large, room)?;
        if whole.style.size >= FAR_SIZE * self.far {
            return Ok(vec![whole]);
        }
        let (small, mut lines, mut done) = (Style::bold(5.6 * self.near), Vec::new(), 0);
        for word in call.words(call.all()) {
            if contact::numbers(&call).any(|number| word.contains(&number.range.start)) {
                lines.extend(self.lettering.lines_of(&call, done..word.start, small, room)?);
                lines.push(self.lettering.line_of(&call, word.clone(), Style::bold(14.0 * self.far), room)?);
                done = word.end;
            }
        }
        lines.extend(self.lettering.lines_of(&call, done..call.all().end, small, room)?);
        Ok(lines)
    }

    fn code(&mut self) -> Result<Block> {
        let Some(link) = Link::of(self.poster.notice) else { return Ok(Block::default()) };
        let code = Block::picture(link.code(25.0 * self.far, (0.5 * self.far).max(3.0))?);
        let label = self.lettering.line(&self.say(link.label), Style::plain(2.6 * self.far), code.width * 0.9)?;
        Ok(Block::stack([code, Block::text(vec![label], BLACK, Align::Middle)], 0.0, Align::Middle).on(WHITE))
    }

    /// Who issued it, beside what the pictures can't tell.
    pub fn foot(&mut self, caution: &str, logo: Option<&RgbImage>) -> Result<Block> {
        let (notice, gap) = (self.poster.notice, 3.0 * self.near);
        let logo = logo.map(|logo| Photo::new(logo.clone()).fitted([34.0 * self.near, 13.0 * self.near]));
        let logo = logo.map(Block::picture).unwrap_or_default();
        let room = self.width * 0.55 - logo.width - gap;
        let agency = self.lettering.lines(&notice.agency, Style::bold(3.8 * self.near), room)?;
        let website = self.lettering.lines(&notice.website, Style::plain(3.4 * self.near), room)?;
        let names = Block::text(agency.into_iter().chain(website).collect(), BLACK, self.start());
        let issuer = self.row([logo, names], gap, Align::Middle);
        let (room, align) = match issuer.is_empty() {
            true => (self.width, Align::Middle),
            false => (self.width - issuer.width - 2.0 * gap, self.start()),
        };
        let caution =
            Block::text(self.lettering.lines(caution, Style::plain(2.9 * self.far), room * 0.99)?, GREY, align);
        let between = self.width - issuer.width - caution.width;
        Ok(self.row([issuer, caution], between, Align::Middle))
    }
}
