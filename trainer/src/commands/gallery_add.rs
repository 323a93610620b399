use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;
use stillyou::cases::{Added, CaseRow};
use stillyou::{Task, block_on};

use super::sheet::Sheet;
use crate::hub::Models;
use crate::system::gallery_file::{self, Lock, PASSPHRASE};
use crate::system::{files, progress, terminal};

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
        let (rows, engine) = (self.sheet.rows()?, models.engine(Task::Read)?);
        let named = files::named_by(&self.sheet.path);
        let lock = Lock::take(&self.gallery)?;
        let (mut gallery, passphrase) = if self.gallery.exists() {
            gallery_file::read(&self.gallery, PASSPHRASE)?
        } else {
            (
                engine.new_gallery()?,
                (!self.no_passphrase).then(|| gallery_file::new_passphrase(PASSPHRASE)).transpose()?,
            )
        };
        engine.accept(&gallery).with_context(|| files::name(&self.gallery))?;

        let (bar, mut added) = (progress::bar("Adding", rows.len()), Vec::new());
        for batch in rows.chunks(16 * rayon::current_num_threads()) {
            let read = |row: &CaseRow| -> Result<_> {
                let entry = row.entry.clone()?;
                let path = named(&entry.photo);
                let face = block_on(engine.record_for(&gallery, &entry, &files::read(&path)?));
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
