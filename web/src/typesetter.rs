//! Sets text in the device's own fonts.

use image::GrayImage;
use stillyou::Error;
use stillyou::print::Typesetter;
use wasm_bindgen::prelude::*;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use crate::thrown::Result;

pub(crate) struct CanvasTypesetter(OffscreenCanvasRenderingContext2d);

impl CanvasTypesetter {
    pub(crate) fn new() -> Result<Self> {
        let context = OffscreenCanvas::new(1, 1)?.get_context("2d")?.ok_or(JsValue::from("no 2D canvas"))?;
        Ok(Self(context.unchecked_into()))
    }

    fn draw(&self, text: &str, size: f32, bold: bool) -> std::result::Result<GrayImage, JsValue> {
        let context = &self.0;
        // The isolate takes the direction of its first strong character, whatever the page's own.
        let text = &format!("\u{2068}{text}\u{2069}");
        let font = format!("{} {size}px system-ui, sans-serif", if bold { "bold" } else { "normal" });
        context.set_font(&font);
        let width = context.measure_text(text)?.width().ceil().max(1.0) as u32;
        let height = (1.5 * size).ceil() as u32;
        // Resizing clears the canvas, and its font too.
        context.canvas().set_width(width);
        context.canvas().set_height(height);
        context.set_font(&font);
        context.fill_text(text, 0.0, f64::from(1.1 * size))?;
        let pixels = context.get_image_data(0.0, 0.0, width.into(), height.into())?.data();
        let coverage = pixels.chunks_exact(4).map(|pixel| pixel[3]).collect();
        Ok(GrayImage::from_raw(width, height, coverage).expect("the canvas has this size"))
    }
}

impl Typesetter for CanvasTypesetter {
    fn line(&mut self, text: &str, size: f32, bold: bool) -> stillyou::Result<GrayImage> {
        self.draw(text, size, bold).map_err(|_| Error::Encoding("the browser could not draw the caption".into()))
    }
}
