//! Takes a sheet's cases one by one, listing those that fail and going on.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use stillyou::cases::CaseRow;
use stillyou::cases::{Gathered, UsableRow, gather};
use stillyou::text::{fold_case, today};

use super::child::{Child, Listed};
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
    refused.iter().for_each(|refused| sheet.report(refused.row, refused.cause.clone().into(), &bar));
    let children = cases.iter().map(|case| {
        let UsableRow { row, entry } = case.latest();
        let child = Child {
            photo: named(&entry.photo),
            face: entry.face,
            from: entry.age,
            sex: case.details.sex,
            age_now: case.age_on(today()),
            dates: row.order,
            listed: Some(Listed { case, file_stem: file_stem(&row.case, &mut used) }),
        };
        (row, child)
    });
    let children: Vec<_> = children.collect();
    let fails = |(row, child): &&(&CaseRow, Child)| {
        let done = work(child);
        bar.inc(1);
        done.map_err(|cause| sheet.report(row, cause, &bar)).is_err()
    };
    // A few at a time, since each holds a whole photo.
    let few_at_a_time = children.chunks(rayon::current_num_threads());
    let failures = refused.len() + few_at_a_time.map(|few| few.par_iter().filter(fails).count()).sum::<usize>();
    ensure!(
        failures == 0,
        "{}: {failures} of {} rows could not be used; the other cases were done",
        sheet.path.display(),
        rows.len()
    );
    Ok(())
}
