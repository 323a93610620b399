//! One child to draw, from the options or from a sheet.

use std::path::{Path, PathBuf};

use anyhow::Result;
use stillyou::Sex;
use stillyou::cases::SheetCase;
use stillyou::text::DateOrder;

use crate::system::files;

pub struct Child<'a> {
    /// Those that the estimate may start from. Never empty.
    pub photos: Vec<ChildPhoto>,
    pub sex: Option<Sex>,
    pub age_now: Option<f32>,
    pub dates: Option<DateOrder>,
    pub listed: Option<Listed<'a>>,
}

pub struct ChildPhoto {
    pub path: PathBuf,
    pub face: Option<usize>,
    pub age: f32,
}

/// A child's place in a sheet.
pub struct Listed<'a> {
    pub case: &'a SheetCase<'a>,
    /// Safe, and no other case's.
    pub file_stem: String,
    /// Lists the row of the photo with this place as one that could not be used.
    pub report: Box<dyn Fn(usize, anyhow::Error) + Sync + 'a>,
}

impl Child<'_> {
    /// Where this child's file goes: `out` itself or, for a case of a sheet, a name within it.
    pub fn output(&self, out: &Path, ending: &str) -> Result<PathBuf> {
        let Some(Listed { file_stem, .. }) = &self.listed else { return Ok(out.to_owned()) };
        files::create_folder(out)?;
        Ok(out.join(format!("{file_stem}{ending}")))
    }
}
