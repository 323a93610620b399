//! Encodes a picture with a mark that says a computer made it, and with no other metadata.

use image::RgbImage;

use crate::{Error, Result};

/// The IPTC source type is what photo tools and social networks read.
const XMP: &str = concat!(
    r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">"#,
    r#"<rdf:Description rdf:about="" xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" "#,
    r#"xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="stillyou" "#,
    r#"Iptc4xmpExt:DigitalSourceType="http://cv.iptc.org/newscodes/digitalsourcetype/compositeWithTrainedAlgorithmicMedia"/>"#,
    "</rdf:RDF></x:xmpmeta>"
);
const NOTE: &str = "Synthetic picture: a computer estimate of a face at another age, not a photograph.";

pub fn png(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Paeth);
    let write = || {
        encoder.add_itxt_chunk("XML:com.adobe.xmp".into(), XMP.into())?;
        encoder.add_text_chunk("Description".into(), NOTE.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture)?;
        writer.finish()
    };
    write().map_err(|cause| Error::Encoding(cause.to_string()))?;
    Ok(file)
}

pub fn jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    encode_jpeg(picture, 92, Some(XMP))
}

/// A JPEG with no metadata at all, for a crop of a real photo.
pub fn unmarked_jpeg(picture: &RgbImage, quality: u8) -> Result<Vec<u8>> {
    encode_jpeg(picture, quality, None)
}

fn encode_jpeg(picture: &RgbImage, quality: u8, xmp: Option<&str>) -> Result<Vec<u8>> {
    let side = |length: u32| u16::try_from(length).map_err(|_| Error::Encoding("it is too large for JPEG".into()));
    let (width, height) = (side(picture.width())?, side(picture.height())?);
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    xmp.map_or(Ok(()), |xmp| encoder.add_app_segment(1, [b"http://ns.adobe.com/xap/1.0/\0", xmp.as_bytes()].concat()))
        .and_then(|()| encoder.encode(picture, width, height, jpeg_encoder::ColorType::Rgb))
        .map_err(|cause| Error::Encoding(cause.to_string()))?;
    Ok(file)
}
