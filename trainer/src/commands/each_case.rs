//! Takes a sheet's cases one by one, listing those that fail and going on.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use stillyou::cases::CaseRow;
use stillyou::cases::{Gathered, UsableRow, gather};
use stillyou::text::{fold_case, today};

use super::child::{Child, ChildPhoto, Listed};
use super::sheet::Sheet;
use crate::system::{files, progress};

/// Letters, digits and dashes only, whatever the case number holds.
fn file_stem(case: &str, used: &mut HashSet<String>) -> String {
    let safe: String = case
        .chars()
        .take(50)
        .map(|letter| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' })
        .collect();
    let mut stems = [format!("case-{safe}")].into_iter().chain((2..).map(|copy| format!("case-{safe}.{copy}")));
    stems.find(|stem| used.insert(fold_case(stem))).expect("the names never end")
}

pub fn each_case(sheet: &Sheet, rows: &[CaseRow], work: impl Fn(&Child) -> Result<()> + Sync) -> Result<()> {
    let Gathered { cases, refused } = gather(rows);
    let (mut used, named, bar) = (HashSet::new(), files::named_by(&sheet.path), progress::bar("Aging", cases.len()));
    let failures = AtomicUsize::new(0);
    let fail = |row: &CaseRow, cause: anyhow::Error| {
        sheet.report(row, cause, &bar);
        failures.fetch_add(1, Ordering::Relaxed);
    };
    refused.into_iter().for_each(|refused| fail(refused.row, refused.cause.into()));
    let children = cases.iter().map(|case| {
        let (rows, latest) = (case.rows(), case.rows()[0].row);
        let photo = |UsableRow { entry, .. }: &UsableRow| ChildPhoto {
            path: named(&entry.photo),
            face: entry.face,
            age: entry.age,
        };
        let report = Box::new(move |place: usize, cause| fail(rows[place].row, cause));
        let child = Child {
            photos: rows.iter().map(photo).collect(),
            sex: case.details.sex,
            age_now: case.age_on(today()),
            dates: latest.order,
            listed: Some(Listed { case, file_stem: file_stem(&latest.case, &mut used), report }),
        };
        (latest, child)
    });
    let children: Vec<_> = children.collect();
    // A few at a time, since each holds a whole photo.
    for few in children.chunks(rayon::current_num_threads()) {
        few.par_iter().for_each(|(row, child)| {
            work(child).unwrap_or_else(|cause| fail(row, cause));
            bar.inc(1);
        });
    }
    let failures = failures.load(Ordering::Relaxed);
    ensure!(
        failures == 0,
        "{}: {failures} of {} rows could not be used; the other cases were done",
        sheet.path.display(),
        rows.len()
    );
    Ok(())
}
