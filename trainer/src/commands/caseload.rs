//! Takes the cases of a sheet or a gallery one by one, listing those that fail and going on.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use stillyou::cases::{Case, CasePhoto, CaseRow, Gallery, Gathered, UsableRow, file_stem, gather, photo_path};
use stillyou::text::{excerpt, today};

use super::child::{Child, ChildPhoto, Listed};
use super::sheet::{Reading, Sheet};
use crate::system::gallery_file::{self, Lock, PASSPHRASE};
use crate::system::{files, progress, terminal};

/// A file of many cases.
pub enum Caseload {
    Sheet(Sheet, Vec<CaseRow>),
    /// With its passphrase, if it has one.
    Gallery(PathBuf, Gallery, Option<String>),
}

/// Which cases are left out, besides those that are found or have no photo.
#[derive(Clone)]
pub enum Purpose {
    Picture,
    /// It is published, so it needs consent. With the folder that it goes to.
    Poster(PathBuf),
}

impl Caseload {
    pub fn is_one(path: &Path) -> bool {
        Gallery::is_gallery(&files::start(path)) || files::is_table(path)
    }

    /// Nothing if the file is something else, such as a photo.
    pub fn open(path: &Path, reading: &Reading) -> Result<Option<Self>> {
        if Gallery::is_gallery(&files::start(path)) {
            let (gallery, passphrase) = gallery_file::read(path, PASSPHRASE)?;
            return Ok(Some(Self::Gallery(path.to_owned(), gallery, passphrase)));
        }
        if !files::is_table(path) {
            return Ok(None);
        }
        let sheet = Sheet { path: path.to_owned(), reading: reading.clone() };
        let read = sheet.read()?;
        read.assumed.iter().for_each(|assumed| terminal::note(&format!("{}: {assumed}", path.display())));
        Ok(Some(Self::Sheet(sheet, read.rows)))
    }

    /// The file itself, and every photo that it names, used or not.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Gallery(path, ..) => vec![path.clone()],
            Self::Sheet(Sheet { path, .. }, rows) => {
                let named = files::named_by(path);
                let photos = rows.iter().filter_map(|row| photo_path(&row.fields.photo).ok());
                photos.map(|photo| named(&photo)).chain([path.clone()]).collect()
            }
        }
    }

    /// With `chosen` case numbers, only those.
    pub fn each(&self, purpose: Purpose, chosen: &[String], work: impl Fn(&Child) -> Result<()> + Sync) -> Result<()> {
        let run = Run { bar: progress::bar("Aging", 0), failures: AtomicUsize::new(0), purpose };
        let (path, count, what, tried) = match self {
            Self::Sheet(sheet, rows) => {
                ensure!(chosen.is_empty(), "{}: --only chooses among a gallery's cases", sheet.path.display());
                (&sheet.path, rows.len(), "rows", run.sheet(sheet, rows, work))
            }
            Self::Gallery(path, gallery, _) => {
                let cases = gallery.chosen(chosen).with_context(|| files::name(path))?;
                let photos = cases.iter().filter(|case| !case.found).map(|case| case.photos.len()).sum();
                ensure!(photos > 0, "{}: the gallery has no open case with a photo", path.display());
                (path, photos, "photos", run.gallery(path, &cases, work))
            }
        };
        let (failures, path) = (run.failures.into_inner(), path.display());
        ensure!(failures == 0, "{path}: {failures} of {count} {what} could not be used; the other cases were done");
        ensure!(tried > 0, "{path}: every case was left out");
        Ok(())
    }

    /// Records in a gallery that these cases have an estimate of today. A failure costs only that record.
    pub fn note_estimates(&self, cases: &[String]) {
        let Self::Gallery(path, _, passphrase) = self else { return };
        let note = || {
            ensure!(!path.metadata()?.permissions().readonly(), "it is read-only");
            let lock = Lock::take(path)?;
            // It may have changed meanwhile, and lost a case.
            let (mut gallery, passphrase) = gallery_file::read_again(path, passphrase.as_deref())?;
            for case in cases {
                gallery.note_estimate(case, today()).ok();
            }
            lock.save(&gallery, passphrase)
        };
        if let Some(Err(cause)) = (!cases.is_empty()).then(note) {
            terminal::note(&format!("{}: the date of these estimates was not recorded: {cause:#}", path.display()));
        }
    }
}

struct Run {
    bar: ProgressBar,
    failures: AtomicUsize,
    purpose: Purpose,
}

impl Run {
    fn fail(&self, cause: anyhow::Error) {
        self.bar.suspend(|| terminal::report(&cause));
        self.failures.fetch_add(1, Ordering::Relaxed);
    }

    fn sheet(&self, sheet: &Sheet, rows: &[CaseRow], work: impl Fn(&Child) -> Result<()> + Sync) -> usize {
        let (Gathered { cases, refused }, named) = (gather(rows, today()), files::named_by(&sheet.path));
        refused.into_iter().for_each(|refused| self.fail(sheet.failure(refused.row, refused.cause.into())));
        let photo = |UsableRow { entry, .. }: &UsableRow| ChildPhoto {
            path: named(&entry.photo),
            kept: None,
            face: entry.face,
            age: entry.age,
        };
        let children = cases.iter().map(|case| {
            let report = Box::new(|place: usize, cause| self.fail(sheet.failure(case.rows()[place].row, cause)));
            Child {
                photos: case.rows().iter().map(photo).collect(),
                sex: case.details.sex,
                timeline: case.timeline(),
                dates: case.first.order,
                listed: Some(Listed { details: &case.details, found: case.found, rows: Some(case), report }),
            }
        });
        self.children(children, work)
    }

    fn gallery(&self, path: &Path, cases: &[&Case], work: impl Fn(&Child) -> Result<()> + Sync) -> usize {
        fn photo(kept: &CasePhoto) -> ChildPhoto<'_> {
            ChildPhoto { path: kept.file.clone().into(), kept: Some(&kept.face), face: None, age: kept.age }
        }
        let children = cases.iter().map(|case| {
            let place = format!("{}: case {}", path.display(), excerpt(&case.details.case));
            let report = Box::new(move |_, cause: anyhow::Error| self.fail(cause.context(place.clone())));
            Child {
                photos: case.photos.iter().map(photo).collect(),
                sex: case.details.sex,
                timeline: case.timeline(),
                dates: None,
                listed: Some(Listed { details: &case.details, found: case.found, rows: None, report }),
            }
        });
        self.children(children, work)
    }

    /// Why a case is left out, if it is.
    fn bar_to(&self, child: &Child) -> Option<String> {
        let Listed { details, found, .. } = child.listed.as_ref()?;
        let for_picture = details.picture_bar(*found, child.photos.len());
        let Purpose::Poster(folder) = &self.purpose else { return Some(for_picture?.to_string()) };
        let (bar, stem) = (for_picture.or_else(|| details.poster_bar(*found))?, file_stem(&details.case));
        // Whoever prints the folder would publish it.
        Some(match ["pdf", "jpg"].iter().any(|ending| folder.join(format!("{stem}.{ending}")).exists()) {
            true => format!("{bar} Its earlier poster, {stem}, is still in {}: delete it.", folder.display()),
            false => bar.to_string(),
        })
    }

    /// Returns how many were not left out.
    fn children<'a>(&self, all: impl Iterator<Item = Child<'a>>, work: impl Fn(&Child) -> Result<()> + Sync) -> usize {
        let say = |bar: &String| self.bar.suspend(|| terminal::note(bar));
        let children: Vec<_> = all.filter(|child| self.bar_to(child).inspect(say).is_none()).collect();
        self.bar.set_length(children.len() as u64);
        // A few at a time, since each holds a whole photo.
        for few in children.chunks(rayon::current_num_threads()) {
            few.par_iter().for_each(|child| {
                if let (Err(cause), Some(listed)) = (work(child), &child.listed) {
                    (listed.report)(0, cause);
                }
                self.bar.inc(1);
            });
        }
        children.len()
    }
}
