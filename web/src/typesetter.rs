//! Draws words in the device's own fonts.

use image::GrayImage;
use stillyou::Error;
use stillyou::print::{Ink, Typesetter};
use wasm_bindgen::prelude::*;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use crate::thrown::Result;

/// In ems. Some browsers leave marks and borrowed letters out of the bounds that they report.
const SPARE: f64 = 0.5;

pub(crate) struct CanvasTypesetter(OffscreenCanvasRenderingContext2d);

impl CanvasTypesetter {
    pub(crate) fn new() -> Result<Self> {
        let options = js_sys::Object::new();
        js_sys::Reflect::set(&options, &"willReadFrequently".into(), &true.into())?;
        let context = OffscreenCanvas::new(8, 8)?.get_context_with_context_options("2d", &options)?;
        let context: OffscreenCanvasRenderingContext2d = context.ok_or(JsValue::from("no 2D canvas"))?.unchecked_into();
        // Against fingerprinting, some browsers add a level or two to what is read, and others give only noise.
        match context.get_image_data(0.0, 0.0, 8.0, 8.0)?.data().chunks_exact(4).all(|blank| blank[3] < 16) {
            true => Ok(Self(context)),
            false => Err(Error::ScrambledCanvas.into()),
        }
    }

    fn draw(&self, word: &str, size: f32, bold: bool) -> std::result::Result<Ink, JsValue> {
        let (context, em) = (&self.0, f64::from(size));
        let font = format!("{} {size}px system-ui, sans-serif", if bold { "bold" } else { "normal" });
        context.set_font(&font);
        let measured = context.measure_text(word)?;
        let [left, above, right, below] = [
            measured.actual_bounding_box_left().max(0.0),
            measured.actual_bounding_box_ascent().max(em),
            measured.actual_bounding_box_right().max(measured.width()),
            measured.actual_bounding_box_descent().max(0.0),
        ]
        .map(|reach| (reach + SPARE * em).ceil());
        let (width, height) = ((left + right) as u32, (above + below) as u32);
        // Resizing clears the canvas, and its font too.
        context.canvas().set_width(width);
        context.canvas().set_height(height);
        context.set_font(&font);
        context.fill_text(word, left, above)?;
        let pixels = context.get_image_data(0.0, 0.0, width.into(), height.into())?.data();
        let coverage = pixels.chunks_exact(4).map(|pixel| pixel[3]).collect();
        let coverage = GrayImage::from_raw(width, height, coverage).expect("the canvas has this size");
        Ok(Ink { coverage, corner: [-left as i32, -above as i32], advance: measured.width() as f32 })
    }
}

impl Typesetter for CanvasTypesetter {
    fn ink(&mut self, word: &str, size: f32, bold: bool) -> stillyou::Result<Ink> {
        self.draw(word, size, bold).map_err(|_| Error::Encoding("the browser could not draw the caption".into()))
    }
}
