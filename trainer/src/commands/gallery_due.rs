use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use stillyou::cases::Case;
use stillyou::text::today;

use crate::system::gallery_file::{self, PASSPHRASE};
use crate::system::terminal;

/// List the open cases that need a new estimate: every two years, and every five from the age of 18
#[derive(Args)]
pub struct Due {
    gallery: PathBuf,
    #[arg(long)]
    json: bool,
}

impl Due {
    pub fn run(self) -> Result<()> {
        let ((gallery, _), today) = (gallery_file::read(&self.gallery, PASSPHRASE)?, today());
        let due: Vec<_> = gallery.listed().into_iter().filter(|case| case.is_due(today)).collect();
        let age = |case: &Case| case.age_on(today).map(|age| age as u32);
        if self.json {
            let describe = |case @ Case { details, .. }: &Case| json!({ "case": details.case, "name": details.name, "age_today": age(case), "estimated": details.estimated });
            let cases: Vec<_> = due.into_iter().map(describe).collect();
            return terminal::print(&terminal::json(&json!({ "cases": cases }))?);
        }
        if due.is_empty() {
            return terminal::print("No estimate is due.");
        }
        let row = |case @ Case { details, .. }: &Case| {
            let age = age(case).map(|age| age.to_string()).unwrap_or_default();
            vec![
                details.case.clone(),
                details.name.clone(),
                age,
                details.estimated.map_or("never".into(), String::from),
            ]
        };
        let header = ["Case", "Name", "Age today", "Last estimate"].map(String::from).into();
        terminal::print(&terminal::table([header].into_iter().chain(due.into_iter().map(row))))
    }
}
