//! Knows what this module printed, in any release, by how the file starts.

use super::results_csv::{COLUMNS, FIRST_COLUMNS};
use crate::cases::has_header;
use crate::photo::encode::{OUR_XMP, opens_with};

/// Another PDF may hold one of our pictures, and so the mark, but not as its own metadata.
pub fn is_poster_pdf(start: &[u8]) -> bool {
    start.starts_with(b"%PDF-") && opens_with(start, &["stream\n", OUR_XMP].concat())
}

pub fn is_results_csv(start: &[u8]) -> bool {
    has_header(start, &COLUMNS) || has_header(start, &COLUMNS[..FIRST_COLUMNS])
}

pub fn is_report(start: &[u8]) -> bool {
    let head = concat!(
        r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width">"#,
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#
    );
    start.starts_with(b"<!DOCTYPE html><html lang=") && opens_with(start, head)
}
