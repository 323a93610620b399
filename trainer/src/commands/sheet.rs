use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use stillyou::cases::{CaseRow, read_cases};
use stillyou::text::{DateOrder, today};

use crate::system::{files, terminal};

/// A sheet of cases, and the photos that it names.
#[derive(Args)]
pub struct Sheet {
    /// Columns: case, photo, and age or both born and taken; optionally name, sex, notes, face
    #[arg(value_name = "CASES.csv")]
    pub path: PathBuf,
    /// Whether the day or the month comes first, where the sheet's dates don't show it
    #[arg(long, value_name = "dmy|mdy")]
    pub dates: Option<DateOrder>,
}

impl Sheet {
    pub fn rows(&self) -> Result<Vec<CaseRow>> {
        let rows =
            read_cases(&files::read(&self.path)?, today(), self.dates).with_context(|| files::name(&self.path))?;
        ensure!(!rows.is_empty(), "{}: it has no rows under its header", self.path.display());
        Ok(rows)
    }

    pub fn report(&self, row: &CaseRow, cause: anyhow::Error, bar: &ProgressBar) {
        let hint = if row.entry.as_ref().is_err_and(|fault| fault.key() == "date-ambiguous") {
            " (--dates dmy or mdy)"
        } else {
            ""
        };
        let cause = anyhow::anyhow!("{}: row {}, case {}: {cause:#}{hint}", self.path.display(), row.line, row.case);
        bar.suspend(|| terminal::report(&cause));
    }
}
