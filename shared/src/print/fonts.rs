//! Draws text in a built-in font and, for scripts that it lacks, in the system's.

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, Weight, Wrap};
use image::GrayImage;

use super::Typesetter;
use crate::text::{Error, Result};

pub struct Fonts {
    system: FontSystem,
    /// Listing the system's fonts takes longer than aging a photo, so it waits until one is needed.
    has_system_fonts: bool,
}

fn font_system(with_system_fonts: bool) -> FontSystem {
    let mut fonts = Database::new();
    for file in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(std::sync::Arc::new(file)));
    }
    if with_system_fonts {
        fonts.load_system_fonts();
    }
    FontSystem::new_with_locale_and_db("en".into(), fonts)
}

impl Default for Fonts {
    fn default() -> Self {
        Self { system: font_system(false), has_system_fonts: false }
    }
}

impl Fonts {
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
                *self = Self { system: font_system(true), has_system_fonts: true };
                self.shape(text, size, bold)
            }
        }
    }
}

impl Typesetter for Fonts {
    fn line(&mut self, text: &str, size: f32, bold: bool) -> Result<GrayImage> {
        let mut buffer = self.shape(text, size, bold)?;
        let (width, baseline) = buffer.layout_runs().next().map_or((0.0, 0.0), |run| (run.line_w, run.line_y));
        let mut ink = GrayImage::new(width.ceil() as u32, (size * 1.5).ceil() as u32);
        let drop = (size * 1.1 - baseline).round() as i32;
        buffer.draw(&mut self.system, &mut SwashCache::new(), Color::rgb(0, 0, 0), |x, y, _, _, colour| {
            if let Some(pixel) = ink.get_pixel_mut_checked(x as u32, (y + drop) as u32) {
                pixel[0] = pixel[0].max(colour.a());
            }
        });
        Ok(ink)
    }
}
