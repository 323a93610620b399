//! A page as a PDF. It is one picture, since a browser lends its fonts only for drawing, with the words
//! hidden behind it so that they can be searched, copied and read aloud.

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::photo::encode::{self, Making};
use crate::print::page::{Page, Printed};
use crate::text::{Language, Result};

/// Courier's letters are all this many times as wide as its size.
const LETTER_WIDTH: f32 = 0.6;

pub fn file(page: &Page, [width, height]: [f32; 2], language: Language, making: Making) -> Result<Vec<u8>> {
    let [catalog, pages, sheet, picture, font, content, metadata] = [1, 2, 3, 4, 5, 6, 7].map(Ref::new);
    let (picture_name, font_name) = (Name(b"Poster"), Name(b"Hidden"));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(pages).metadata(metadata).lang(TextStr(&language.to_string()));
    pdf.metadata(metadata, making.xmp().as_bytes());
    pdf.pages(pages).kids([sheet]).count(1);
    let mut described = pdf.page(sheet);
    described.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
    let mut resources = described.resources();
    resources.x_objects().pair(picture_name, picture);
    resources.fonts().pair(font_name, font);
    resources.finish();
    described.finish();
    pdf.type1_font(font).base_font(Name(b"Courier"));

    let jpeg = encode::jpeg(&page.pixels, making)?;
    let mut image = pdf.image_xobject(picture, &jpeg);
    image.filter(Filter::DctDecode);
    image
        .width(page.pixels.width() as i32)
        .height(page.pixels.height() as i32)
        .bits_per_component(8)
        .color_space()
        .device_rgb();
    image.finish();

    let mut drawing = Content::new();
    drawing.save_state().transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(picture_name).restore_state();
    // A label is read out with its value.
    for parts in
        page.printed.chunk_by(|label, value| label.text.ends_with(':') && (label.baseline - value.baseline).abs() < 0.5)
    {
        let (text, Printed { size, baseline, .. }) =
            (parts.iter().map(|part| &*part.text).collect::<Vec<_>>().join(" "), &parts[0]);
        let (left, right) = parts
            .iter()
            .fold((i32::MAX, 0), |(left, right), part| (left.min(part.bounds[0]), right.max(part.bounds[2])));
        let dots = [left as f32, (right - left) as f32, *size, *baseline];
        let [left, across, size, baseline] = dots.map(|dots| dots * width / page.pixels.width() as f32);
        drawing.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&text));
        drawing.begin_text().set_font(font_name, 1.0).set_text_rendering_mode(TextRenderingMode::Invisible);
        // For readers that ignore the actual text: its ASCII, stretched over the line.
        let letters: Vec<u8> = text.chars().map(|letter| if letter.is_ascii() { letter as u8 } else { b'?' }).collect();
        let stretch = across / (letters.len().max(1) as f32 * LETTER_WIDTH);
        drawing.set_text_matrix([stretch, 0.0, 0.0, size, left, height - baseline]).show(Str(&letters));
        drawing.end_text().end_marked_content();
    }
    pdf.stream(content, &drawing.finish());
    Ok(pdf.finish())
}
