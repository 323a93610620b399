use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pollster::block_on;
use rayon::prelude::*;
use stillyou::gallery::{Added, FaceRecord, Gallery, digest};
use stillyou::sheet::CaseRow;

use super::sheet::Sheet;
use crate::device::Job;
use crate::gallery_file::{self, Lock, PASSPHRASE};
use crate::models::Models;
use crate::{files, progress, terminal};

/// Add a sheet of cases, making the gallery if it is new. Rows that can't be used are listed, and the rest go in
#[derive(Args)]
pub struct Add {
    gallery: PathBuf,
    #[command(flatten)]
    sheet: Sheet,
    /// Make a new gallery without encryption
    #[arg(long)]
    no_passphrase: bool,
}

impl Add {
    pub fn run(self, models: &Models) -> Result<()> {
        let (rows, device) = (self.sheet.rows()?, models.device.open(Job::Small)?);
        let (detector, matcher) = (models.detector(&device)?, models.matcher(&device)?);
        let lock = Lock::take(&self.gallery)?;
        let (mut gallery, passphrase) = if self.gallery.exists() {
            gallery_file::read(&self.gallery, PASSPHRASE)?
        } else {
            (
                Gallery::new(&matcher),
                (!self.no_passphrase).then(|| gallery_file::new_passphrase(PASSPHRASE)).transpose()?,
            )
        };
        gallery.matcher().require(matcher.id(), "gallery").with_context(|| files::name(&self.gallery))?;

        let (bar, mut added) = (progress::bar("Adding", rows.len()), Vec::new());
        for batch in rows.chunks(16 * rayon::current_num_threads()) {
            let read = |row: &CaseRow| -> Result<_> {
                let entry = row.entry.clone()?;
                let path = self.sheet.photo(&entry.photo);
                let file = files::read(&path)?;
                let known = gallery.known_face(&entry.details.case, &digest(&file, entry.face));
                let face = known.map_or_else(|| block_on(FaceRecord::of(&file, entry.face, &detector, &matcher)), Ok);
                Ok((entry, face.with_context(|| files::name(&path))?))
            };
            for (row, read) in batch.iter().zip(batch.par_iter().map(read).collect::<Vec<_>>()) {
                match read.and_then(|(entry, face)| Ok(gallery.add(entry, face)?)) {
                    Ok(what) => added.push(what),
                    Err(cause) => self.sheet.report(row, cause, &bar),
                }
            }
            bar.inc(batch.len() as u64);
        }
        drop(bar);
        ensure!(!added.is_empty(), "{}: no row could be used", self.sheet.path.display());
        lock.save(&gallery, passphrase.as_deref())?;
        let [cases, photos, known] =
            [Added::Case, Added::Photo, Added::Nothing].map(|kind| added.iter().filter(|what| **what == kind).count());
        terminal::print(&format!(
            "New cases: {cases}. Further photos: {photos}. Already there: {known}. Cases in the gallery: {}.",
            gallery.len()
        ))?;
        // A script must not take a partial import for a whole one.
        ensure!(
            added.len() == rows.len(),
            "{}: {} of {} rows could not be used; the rest went in",
            self.sheet.path.display(),
            rows.len() - added.len(),
            rows.len()
        );
        Ok(())
    }
}
