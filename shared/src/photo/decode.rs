//! From a file's bytes to upright sRGB.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use rayon::prelude::*;

use crate::text::{Error, Result};

/// The largest photo. A browser gives a page far less memory than a system gives a program.
const MAX_MEGAPIXELS: u64 = if cfg!(target_family = "wasm") { 110 } else { 210 };

/// Refuses a photo that is empty or too large, before it takes any memory.
pub fn check_size(width: u32, height: u32) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::DamagedImage("it has no pixels".into())),
        pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => {
            Err(Error::OversizedImage { width, height, limit: MAX_MEGAPIXELS })
        }
        _ => Ok(()),
    }
}

pub fn upright_srgb(file: &[u8]) -> Result<RgbImage> {
    if file.get(4..8) == Some(b"ftyp") && is_heif_brand(file.get(8..12).unwrap_or_default()) {
        return Err(Error::HeifImage);
    }
    let format = image::guess_format(file).ok().filter(ImageFormat::reading_enabled).ok_or(Error::NotAnImage)?;
    if format == ImageFormat::Jpeg && !jpeg_ends(file) {
        return Err(Error::CutOffImage);
    }
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_MEGAPIXELS * 8_000_000);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // Damaged metadata is no reason to refuse good pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten().and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok());
    let mut pixels = on_white(DynamicImage::from_decoder(decoder).map_err(explain)?);
    if let Some(profile) = profile {
        to_srgb(&mut pixels, &profile);
    }
    let mut image = DynamicImage::ImageRgb8(pixels);
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

fn is_heif_brand(brand: &[u8]) -> bool {
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif", b"avis"]
        .iter()
        .any(|known| *known == brand)
}

/// Whether an end marker follows the first scan. The decoder fills what is missing with grey and reports
/// nothing, and half a face must not be aged or searched for.
fn jpeg_ends(file: &[u8]) -> bool {
    let mut rest = &file[2..];
    loop {
        rest = match rest {
            [0xFF, 0xDA, scan @ ..] => return scan.windows(2).rev().any(|pair| pair == [0xFF, 0xD9]),
            [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, later @ ..] => later,
            [] => return false,
        }
    }
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::CutOffImage,
        other => Error::DamagedImage(other.to_string().split_whitespace().collect::<Vec<_>>().join(" ")),
    }
}

/// A cut-out may hide anything under its clear pixels, so it is laid on white, as a viewer shows it.
fn on_white(image: DynamicImage) -> RgbImage {
    if let DynamicImage::ImageLuma8(grey) = &image {
        // Several times as fast as `into_rgb8`, and old prints are often scanned in grey.
        let values = grey.iter().flat_map(|value| [*value; 3]).collect();
        return RgbImage::from_raw(grey.width(), grey.height(), values).expect("three values a pixel");
    } else if !image.has_alpha() {
        return image.into_rgb8();
    }
    let clear = image.into_rgba8();
    let mut solid = RgbImage::new(clear.width(), clear.height());
    for (pixel, from) in solid.chunks_exact_mut(3).zip(clear.chunks_exact(4)) {
        for (value, ink) in pixel.iter_mut().zip(from) {
            *value = 255 - ((u16::from(255 - ink) * u16::from(from[3]) + 127) / 255) as u8;
        }
    }
    solid
}

/// A CMYK profile is passed over, since the decoder has made RGB already.
fn to_srgb(pixels: &mut RgbImage, profile: &ColorProfile) {
    let (layout, step) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgb, 1),
        DataColorSpace::Gray => (Layout::Gray, 3),
        _ => return,
    };
    let srgb = ColorProfile::new_srgb();
    let Ok(transform) = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, TransformOptions::default()) else {
        return;
    };
    pixels.par_chunks_mut(3 << 14).for_each(|part| {
        let source = if step == 1 { part.to_vec() } else { part.iter().step_by(step).copied().collect() };
        transform.transform(&source, part).expect("both sides hold the same whole pixels");
    });
}
