//! How a poster's reader gets in touch: the numbers in its call, and where its QR code leads.

use image::{Rgb, RgbImage};
use qrcode::{Color, QrCode};

use super::Notice;
use crate::print::lettering::{Kind, Paragraph, Whole};
use crate::print::page::{BLACK, WHITE};
use crate::text::{Error, Result, plain_digits};

/// From an emergency number to the longest that may be dialled abroad.
const DIGITS: std::ops::RangeInclusive<usize> = 3..=15;
/// The blank modules that a reader needs round the code.
const QUIET_ZONE: u32 = 4;

/// Those of its wholes that someone may dial.
pub fn numbers(call: &Paragraph) -> impl Iterator<Item = &Whole> {
    let digits = |whole: &Whole| call.text()[whole.range.clone()].chars().filter(|letter| letter.is_numeric()).count();
    call.wholes()
        .iter()
        .filter(move |whole| matches!(whole.kind, Kind::Number | Kind::Code) && digits(whole) >= *DIGITS.start())
}

pub fn has_a_number(call: &str) -> bool {
    numbers(&Paragraph::new(call)).next().is_some()
}

/// With its scheme, if the text is one web address and no more.
pub fn web_address(typed: &str) -> Option<String> {
    let paragraph = Paragraph::new(typed);
    let address = Some(paragraph.text())
        .filter(|_| paragraph.wholes() == [Whole { range: paragraph.all(), kind: Kind::Website }])?;
    match address.split_once("://") {
        None => Some(format!("https://{address}")),
        Some((scheme, _)) => ["http", "https"].contains(&&*scheme.to_lowercase()).then(|| address.to_owned()),
    }
}

/// Nothing unless it is certain which digits to dial: a code that rings the wrong number is worse than none.
fn phone_address(call: &str) -> Option<String> {
    let call = Paragraph::new(call);
    let [only] = numbers(&call).filter(|whole| whole.kind == Kind::Number).collect::<Vec<_>>()[..] else { return None };
    let (number, after) = (plain_digits(&call.text()[only.range.clone()]), &call.text()[only.range.end..]);
    // A slash may part two numbers, capitals may spell the rest of one, and "24" may start "24 hours".
    let next_word = after.split_whitespace().next().unwrap_or_default();
    let is_spelled = !next_word.is_empty() && next_word.chars().all(|letter| letter.is_ascii_uppercase());
    let is_unsure = number.contains('/') || is_spelled || number.ends_with(" 24") && !next_word.is_empty();
    let is_international = number.contains('+');
    let number = if is_international { number.replace("(0)", "") } else { number };
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    (!is_unsure && DIGITS.contains(&digits.len()))
        .then(|| format!("tel:{}{digits}", if is_international { "+" } else { "" }))
}

pub struct Link {
    pub address: String,
    /// The message that says what scanning does.
    pub label: &'static str,
}

impl Link {
    pub fn of(notice: &Notice) -> Option<Self> {
        let website = web_address(&notice.website).map(|address| Self { address, label: "poster-scan-page" });
        website.or_else(|| phone_address(&notice.call).map(|address| Self { address, label: "poster-scan-call" }))
    }

    /// About `side` pixels wide, or wider where its modules would be under `finest`.
    pub fn code(&self, side: f32, finest: f32) -> Result<RgbImage> {
        let code = QrCode::new(&self.address).map_err(|cause| Error::Encoding(cause.to_string()))?;
        let (count, whole) = (code.width() as u32, code.width() as u32 + 2 * QUIET_ZONE);
        let module = (side / whole as f32).max(finest).round() as u32;
        Ok(RgbImage::from_fn(whole * module, whole * module, |x, y| {
            let [x, y] = [x, y].map(|place| (place / module).wrapping_sub(QUIET_ZONE));
            let is_dark = x < count && y < count && code[(x as usize, y as usize)] == Color::Dark;
            Rgb(if is_dark { BLACK } else { WHITE })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_dials_only_a_number_that_is_certain() {
        for (call, expected) in [
            ("Leeds Police +44 113 496 0123 (24 hours)", "tel:+441134960123"),
            ("+44 (0)113 496 0123", "tel:+441134960123"),
            ("(+34) 91.123.45.67.", "tel:+34911234567"),
            ("الشرطة (٠١١) ٢٣٤ ٥٦٧٨", "tel:0112345678"),
            ("चाइल्डलाइन १०९८ पर", "tel:1098"),
            ("Tel.112", "tel:112"),
            ("1-800-THE-LOST (1-800-843-5678)", "tel:18008435678"),
            ("101, quoting MP-20194", "tel:101"),
            ("1-800-THE-LOST", ""),
            ("1 800 THE LOST", ""),
            ("112 or 116 000", ""),
            ("112/999", ""),
            ("Precinct 114: 718 555 0123", ""),
            ("0113 496 0123 24 hours", ""),
            ("0113 496 0123 0113 496 0124", ""),
        ] {
            assert!(has_a_number(call), "{call}");
            assert_eq!(phone_address(call).unwrap_or_default(), expected, "{call}");
        }
        assert_eq!(["Police", "Police, 24 hours", "police101.example.org", ""].map(has_a_number), [false; 4]);
    }

    #[test]
    fn a_website_is_one_address_on_the_web() {
        assert_eq!(web_address(" example.org/case?id=7 ").unwrap(), "https://example.org/case?id=7");
        assert_eq!(web_address("http://example.org").unwrap(), "http://example.org");
        for text in ["our page", "see example.org", "a@example.org", "javascript:alert(1)", "ftp://example.org"] {
            assert_eq!(web_address(text), None, "{text}");
        }
    }
}
