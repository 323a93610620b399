//! Encodes a picture with a mark that says how it was made, and with no other metadata.

use std::io::Write;

use base64::Engine;
use image::{ImageFormat, RgbImage};
use jpeg_encoder::{ImageBuffer, JpegColorType, rgb_to_ycbcr};

use crate::text::{Error, Result};

/// How the metadata of all our files starts.
pub(crate) const OUR_XMP: &str = concat!(
    r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">"#,
    r#"<rdf:Description rdf:about="" xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" "#,
    r#"xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="stillyou" "#,
    r#"Iptc4xmpExt:DigitalSourceType="http://cv.iptc.org/newscodes/digitalsourcetype/"#,
);
const NOTE: &str = "Synthetic picture: a computer estimate of a face at another age, not a photograph.";

/// How a picture came about.
#[derive(Clone, Copy)]
pub enum Making {
    /// It has a face that a model drew.
    Computed,
    /// It has only people's own pictures, which a social network must not label as generated.
    Composed,
}

impl Making {
    /// The IPTC source type is what photo tools and social networks read.
    pub(crate) fn xmp(self) -> String {
        let source = match self {
            Self::Computed => "compositeWithTrainedAlgorithmicMedia",
            Self::Composed => "composite",
        };
        format!(r#"{OUR_XMP}{source}"/></rdf:RDF></x:xmpmeta>"#)
    }
}

/// Whether `text` is in the first kilobyte, where all our files have their mark.
pub(crate) fn opens_with(file: &[u8], text: &str) -> bool {
    file[..file.len().min(1024)].windows(text.len()).any(|window| window == text.as_bytes())
}

/// Whether this is the start of a file from [`png()`] or [`jpeg`].
pub fn is_marked(start: &[u8]) -> bool {
    matches!(image::guess_format(start), Ok(ImageFormat::Png | ImageFormat::Jpeg)) && opens_with(start, OUR_XMP)
}

/// A picture that is given row by row, so that a large one need never be whole in memory.
pub trait Rows {
    fn size(&self) -> (u32, u32);
    /// Writes the RGB of row `y`.
    fn row(&self, y: u32, into: &mut [u8]);
}

impl Rows for RgbImage {
    fn size(&self) -> (u32, u32) {
        self.dimensions()
    }

    fn row(&self, y: u32, into: &mut [u8]) {
        into.copy_from_slice(&self.as_raw()[y as usize * into.len()..][..into.len()]);
    }
}

pub fn png(picture: &dyn Rows) -> Result<Vec<u8>> {
    let (mut file, (width, height)) = (Vec::new(), picture.size());
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Paeth);
    let write = || {
        encoder.add_itxt_chunk("XML:com.adobe.xmp".into(), Making::Computed.xmp())?;
        encoder.add_text_chunk("Description".into(), NOTE.into())?;
        let (mut writer, mut row) = (encoder.write_header()?, vec![0; width as usize * 3]);
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        for y in 0..height {
            picture.row(y, &mut row);
            stream.write_all(&row)?;
        }
        stream.finish()?;
        writer.finish()
    };
    write().map_err(|cause| Error::Encoding(cause.to_string()))?;
    Ok(file)
}

pub fn jpeg(picture: &dyn Rows, making: Making) -> Result<Vec<u8>> {
    encode_jpeg(picture, 92, Some(&making.xmp()))
}

/// A JPEG with no metadata at all, for a crop of a real photo.
pub fn unmarked_jpeg(picture: &RgbImage, quality: u8) -> Result<Vec<u8>> {
    encode_jpeg(picture, quality, None)
}

/// For a page that needs no other file.
pub fn data_address(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", base64::engine::general_purpose::STANDARD.encode(jpeg))
}

struct JpegRows<'a>(&'a dyn Rows);

impl ImageBuffer for JpegRows<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.0.size().0 as u16
    }

    fn height(&self) -> u16 {
        self.0.size().1 as u16
    }

    fn fill_buffers(&self, y: u16, planes: &mut [Vec<u8>; 4]) {
        let mut row = vec![0; usize::from(self.width()) * 3];
        self.0.row(y.into(), &mut row);
        let pixels = row.as_chunks().0.iter().map(|&[red, green, blue]| rgb_to_ycbcr(red, green, blue));
        planes[0].extend(pixels.clone().map(|pixel| pixel.0));
        planes[1].extend(pixels.clone().map(|pixel| pixel.1));
        planes[2].extend(pixels.map(|pixel| pixel.2));
    }
}

fn encode_jpeg(picture: &dyn Rows, quality: u8, xmp: Option<&str>) -> Result<Vec<u8>> {
    if picture.size().0.max(picture.size().1) > u16::MAX.into() {
        return Err(Error::Encoding("it is too large for JPEG".into()));
    }
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    xmp.map_or(Ok(()), |xmp| encoder.add_app_segment(1, [b"http://ns.adobe.com/xap/1.0/\0", xmp.as_bytes()].concat()))
        .and_then(|()| encoder.encode_image(JpegRows(picture)))
        .map_err(|cause| Error::Encoding(cause.to_string()))?;
    Ok(file)
}
