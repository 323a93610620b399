//! Draws text in a built-in font and, for scripts that it lacks, in the system's.

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, Weight, Wrap};
use image::GrayImage;

use super::{Ink, Typesetter};
use crate::text::{Error, Result};

pub struct Fonts {
    system: FontSystem,
    /// Listing the system's fonts takes longer than aging a photo, so it waits until one is needed.
    has_system_fonts: bool,
    glyphs: SwashCache,
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new(false)
    }
}

impl Fonts {
    fn new(has_system_fonts: bool) -> Self {
        let mut fonts = Database::new();
        for file in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(Source::Binary(std::sync::Arc::new(file)));
        }
        if has_system_fonts {
            fonts.load_system_fonts();
        }
        let system = FontSystem::new_with_locale_and_db("en".into(), fonts);
        Self { system, has_system_fonts, glyphs: SwashCache::new() }
    }

    /// Refuses text that would have an empty box in place of a letter.
    fn shape(&mut self, text: &str, size: f32, bold: bool) -> Result<Buffer> {
        let mut buffer = Buffer::new(&mut self.system, Metrics::relative(size.max(1.0), 1.5));
        let style =
            Attrs::new().family(Family::Name("DejaVu Sans")).weight(if bold { Weight::BOLD } else { Weight::NORMAL });
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &style, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        let lacking = buffer.layout_runs().flat_map(|run| run.glyphs).find(|glyph| glyph.glyph_id == 0);
        let lacking = lacking.and_then(|glyph| text.get(glyph.start..)?.chars().next());
        match lacking {
            None => Ok(buffer),
            Some(letter) if self.has_system_fonts => Err(Error::NoFont(letter)),
            Some(_) => {
                *self = Self::new(true);
                self.shape(text, size, bold)
            }
        }
    }
}

impl Typesetter for Fonts {
    fn ink(&mut self, word: &str, size: f32, bold: bool) -> Result<Ink> {
        let buffer = self.shape(word, size, bold)?;
        let glyphs = buffer.layout_runs().flat_map(|run| run.glyphs).map(|glyph| glyph.physical((0.0, 0.0), 1.0));
        let glyphs: Vec<_> = glyphs.collect();
        let [mut left, mut top, mut right, mut bottom] = [0; 4];
        for glyph in &glyphs {
            let Some(image) = self.glyphs.get_image(&mut self.system, glyph.cache_key) else { continue };
            let (x, y) = (glyph.x + image.placement.left, glyph.y - image.placement.top);
            (left, right) = (left.min(x), right.max(x + image.placement.width as i32));
            (top, bottom) = (top.min(y), bottom.max(y + image.placement.height as i32));
        }
        let mut coverage = GrayImage::new((right - left) as u32, (bottom - top) as u32);
        for glyph in &glyphs {
            self.glyphs.with_pixels(&mut self.system, glyph.cache_key, Color::rgb(0, 0, 0), |x, y, colour| {
                let pixel = &mut coverage[((glyph.x + x - left) as u32, (glyph.y + y - top) as u32)];
                pixel[0] = pixel[0].saturating_add(colour.a());
            });
        }
        Ok(Ink { coverage, corner: [left, top], advance: buffer.layout_runs().map(|run| run.line_w).sum() })
    }
}
