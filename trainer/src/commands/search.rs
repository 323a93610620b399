use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use pollster::block_on;
use stillyou::gallery::{FaceRecord, Query, Results, Search};
use stillyou::{Language, sheet};

use super::today;
use crate::device::Job;
use crate::gallery_file::{self, PASSPHRASE};
use crate::models::Models;
use crate::{files, terminal};

/// Rank a gallery's cases against a found person. It gives leads to check, never an identity
#[derive(Args)]
pub struct SearchTask {
    gallery: PathBuf,
    /// Photos of the found person
    #[arg(required = true, value_name = "PHOTO")]
    photos: Vec<PathBuf>,
    /// Their age, or a range: 17-21
    #[arg(long, value_parser = age_range)]
    age: [f32; 2],
    /// Which face, if a photo has several: 1 is the largest
    #[arg(long, value_name = "N")]
    face: Option<usize>,
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Print JSON rather than a table
    #[arg(long)]
    json: bool,
    /// Also write the results as a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Also write a page to print, with each old photo, that photo aged, and the found person
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// The report's language
    #[arg(long, value_name = "en|es|hi|ar", default_value_t)]
    language: Language,
    #[arg(long, value_name = "detail|paper|FILE", default_value = "detail")]
    generator: PathBuf,
}

fn age_range(text: &str) -> Result<[f32; 2], stillyou::Message> {
    let (youngest, oldest) = text.split_once(['-', '–']).unwrap_or((text, text));
    Ok([sheet::age(youngest)?, sheet::age(oldest)?])
}

impl SearchTask {
    pub fn run(self, models: &Models) -> Result<()> {
        for output in self.csv.iter().chain(&self.report) {
            files::check_output(output, self.photos.iter().chain([&self.gallery]))?;
        }
        let device = models.device.open(Job::Small)?;
        let read_photos = || -> Result<_> {
            let (detector, matcher) = (models.detector(&device)?, models.matcher(&device)?);
            let read = |path: &PathBuf| {
                block_on(FaceRecord::of(&files::read(path)?, self.face, &detector, &matcher))
                    .with_context(|| files::name(path))
            };
            Ok((self.photos.iter().map(read).collect::<Result<_>>()?, matcher.id().clone()))
        };
        let (opened, photos) = rayon::join(|| gallery_file::read(&self.gallery, PASSPHRASE), read_photos);
        let ((gallery, _), (photos, matcher), fam) = (opened?, photos?, models.fam()?);
        gallery.matcher().require(&matcher, "gallery").with_context(|| files::name(&self.gallery))?;
        let query = Query { photos, ages: self.age, today: today(), top: self.top as usize };
        let results = Search::new(&gallery, &fam, &query)?.rank(&gallery, &fam, &query)?;
        if let Some(path) = &self.report {
            let aged = block_on(results.aged_jpegs(&gallery, &models.ager(&self.generator, &device)?, &query))?;
            files::write_private(path, results.report(&gallery, &query, &aged, self.language).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            files::write_private(path, &results.to_csv())?;
        }
        terminal::print(&if self.json { serde_json::to_string(&results)? } else { text(&results) })
    }
}

fn text(results: &Results) -> String {
    let header = ["", "Case", "Name", "Photo at", "Score", "Strangers as high", ""].map(String::from).into();
    let rows = (1..).zip(&results.candidates).map(|(rank, found): (usize, _)| {
        let strangers = found.strangers.map_or("unknown".into(), |count| match count {
            ..0.01 => "under 0.01".into(),
            ..1.0 => format!("{count:.2}"),
            _ => format!("{count:.0}"),
        });
        let marks: Vec<_> = found.marks().iter().map(ToString::to_string).collect();
        let (case, name, score) = (found.case.clone(), found.name.clone(), format!("{:.1}", found.score));
        vec![rank.to_string(), case, name, found.photo_age.to_string(), score, strangers, marks.join("; ")]
    });
    format!(
        "{}\n\nOpen cases searched: {}. Closed, and not searched: {}.\n\
         \"Strangers as high\" is how many unrelated children in a gallery of this size would score as high.\n{}",
        terminal::table([header].into_iter().chain(rows)),
        results.searched,
        results.closed,
        results.verdict()
    )
}
