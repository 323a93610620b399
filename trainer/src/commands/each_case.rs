//! Takes a sheet's cases one by one, listing those that fail and going on.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use stillyou::sheet::{CaseRow, fold_case};

use super::sheet::Sheet;
use super::sitting::{Sitter, age_now};
use crate::progress;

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

pub fn each_case(sheet: &Sheet, rows: &[CaseRow], work: impl Fn(&Sitter) -> Result<()> + Sync) -> Result<()> {
    let (mut cases, mut used, bar) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new(), progress::bar("Aging", rows.len()));
    let mut failures = 0;
    for row in rows {
        match &row.entry {
            Ok(entry) => cases.entry(fold_case(&row.case)).or_default().push((row, entry)),
            Err(cause) => {
                sheet.report(row, cause.clone().into(), &bar);
                failures += 1;
            }
        }
    }
    let sitters = cases.into_values().map(|mut rows| {
        // The latest photo has the least left to guess.
        rows.sort_by(|a, b| b.1.age.total_cmp(&a.1.age));
        let (row, entry) = rows[0];
        let (born, sex) =
            (rows.iter().find_map(|row| row.1.details.born), rows.iter().find_map(|row| row.1.details.sex));
        let age_now = rows.iter().find_map(|(_, entry)| age_now(entry.age, born, entry.taken));
        let case = Some((rows.iter().map(|row| row.0).collect(), file_stem(&row.case, &mut used)));
        (
            row,
            Sitter {
                photo: sheet.photo(&entry.photo),
                face: entry.face,
                from: entry.age,
                sex,
                age_now,
                case,
                dates: row.order,
            },
        )
    });
    let sitters: Vec<_> = sitters.collect();
    bar.set_length(sitters.len() as u64);
    let fails = |(row, sitter): &&(&CaseRow, Sitter)| {
        let done = work(sitter);
        bar.inc(1);
        done.map_err(|cause| sheet.report(row, cause, &bar)).is_err()
    };
    // A few at a time, since each holds a whole photo.
    failures +=
        sitters.chunks(rayon::current_num_threads()).map(|few| few.par_iter().filter(fails).count()).sum::<usize>();
    ensure!(
        failures == 0,
        "{}: {failures} of {} rows could not be used; the other cases were done",
        sheet.path.display(),
        rows.len()
    );
    Ok(())
}
