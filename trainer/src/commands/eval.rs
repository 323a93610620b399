use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::device::Job;
use crate::eval::identification::{FOLDS, fit_folds, identification};
use crate::eval::{self, Method, Report, ages, false_matches, verification};
use crate::files;
use crate::models::Models;
use crate::set::Set;
use crate::train::fam::Cohort;

/// Measure matching across the years, beside the paper's method and its baselines
#[derive(Args)]
pub struct Eval {
    /// A prepared set, or a source to prepare first
    set: PathBuf,
    /// Print JSON rather than tables
    #[arg(long)]
    json: bool,
    /// Also write a page with curves and examples
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Eval {
    pub fn run(self, models: &Models) -> Result<()> {
        if let Some(page) = &self.report {
            files::check_output(page, [&self.set].into_iter().chain(&models.fam).chain(&models.matcher))?;
        }
        let set = Set::open_or_prepare(&self.set, models)?;
        let report = self.measure(&set, models)?;
        if let Some(page) = &self.report {
            files::write(page, eval::html(&report, &set)?.as_bytes())?;
        }
        let text = if self.json { serde_json::to_string(&report)? } else { eval::text(&report) };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }

    fn measure(&self, set: &Set, models: &Models) -> Result<Report> {
        let (fam, cohort) = (models.fam()?, Cohort::of(set));
        let fits = || fam.require(&set.card.matcher, set.card.width, set.card.views).with_context(|| set.name.clone());
        let matcher = set.card.matcher.to_string();
        let mut report = Report { set: set.name.clone(), matcher, photos: set.samples.len(), ..Default::default() };
        if models.fam.is_some() || cohort.members.is_empty() {
            fits()?;
        }
        if !cohort.members.is_empty() {
            cohort.require_enough(&set.name)?;
            let mut fams = fit_folds(&cohort, self.seed, &models.device.open(Job::Small)?)?;
            if models.fam.is_some() {
                fams.methods.insert(Method::Given, (0..FOLDS).map(|_| models.fam()).collect::<Result<_>>()?);
            }
            report.identification = Some(identification(&cohort, &fams, self.seed));
            report.false_matches_by_age =
                false_matches::by_age(&cohort, &cohort.folds(FOLDS), &fams.methods[&Method::Fam]);
        }
        if set.samples.iter().any(|sample| sample.labels.pair.is_some()) {
            report.verification = Some(verification::verification(set, &fam)?);
        }
        if fits().is_ok() {
            report.false_matches_by_group = false_matches::by_group(set, &fam);
            report.age_error = fam.age_head().map(|head| ages::age_error(set, head)).unwrap_or_default();
        }
        Ok(report)
    }
}
