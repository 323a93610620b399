use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use stillyou::sheet::{self, Fields};
use stillyou::{Notice, Paper, Poster};

use super::sitting::{Sitter, Sitters};
use super::today;
use crate::files;
use crate::fonts::Fonts;
use crate::models::Models;

/// Make a poster with the photo and the estimate
#[derive(Args)]
pub struct PosterTask {
    #[command(flatten)]
    sitters: Sitters,
    /// The age to draw [default: the age today, if a date is given]
    #[arg(long, value_name = "AGE")]
    to: Option<f32>,
    /// Whom to call: the police or an organisation, not the family
    #[arg(long)]
    call: Option<String>,
    #[arg(long)]
    name: Option<String>,
    /// The case number
    #[arg(long)]
    case: Option<String>,
    #[arg(long, value_name = "DATE")]
    missing_since: Option<String>,
    #[arg(long, value_name = "PLACE")]
    missing_from: Option<String>,
    /// Scars and the like. Keep one back, to tell a real call from a scam
    #[arg(long)]
    marks: Option<String>,
    #[arg(long, value_name = "a4|letter", default_value_t)]
    paper: Paper,
    /// A .pdf to print, a .jpg for messaging apps or, for a sheet, a folder that gets both
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
}

impl PosterTask {
    pub fn run(self, models: &Models) -> Result<()> {
        self.sitters.each(self.to.as_slice(), models, |sitter, sitting| {
            let (notice, (original, estimate)) = (self.notice(sitter)?, sitting.draw(sitting.agings[0])?);
            let poster = Poster {
                original,
                estimate: &estimate,
                aging: sitting.agings[0].0,
                notice: &notice,
                language: self.sitters.language,
            };
            let mut fonts = Fonts::default();
            for ending in &[".pdf", ".jpg"][..1 + usize::from(self.sitters.is_sheet())] {
                let path = sitter.output(&self.out, ending)?;
                files::keep_apart(&path, [sitter.photo.as_path()])?;
                let file = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                    Some("pdf") => fonts.whole(|fonts| poster.to_pdf(self.paper, fonts))?,
                    Some("jpg" | "jpeg") => fonts.whole(|fonts| poster.to_jpeg(fonts))?,
                    _ => bail!("{}: give -o a name that ends in .pdf or .jpg", path.display()),
                };
                files::write(&path, &file)?;
            }
            Ok(())
        })?;
        eprintln!("Saved {}. Talk to the police before you share it.", self.out.display());
        Ok(())
    }

    /// A sheet's cell comes before an option, which so gives the default for all cases.
    fn notice(&self, sitter: &Sitter) -> Result<Notice> {
        let text = |cell: fn(&Fields) -> &String, option: &Option<String>| {
            sitter.cell(cell).or(option.as_deref()).unwrap_or_default().to_owned()
        };
        Ok(Notice {
            name: text(|row| &row.name, &self.name),
            case: text(|row| &row.case, &self.case),
            age_now: sitter.age_now,
            missing_since: sheet::date(&text(|row| &row.missing_since, &self.missing_since), today(), sitter.dates)?,
            missing_from: text(|row| &row.missing_from, &self.missing_from),
            marks: text(|row| &row.marks, &self.marks),
            call: text(|row| &row.call, &self.call),
        })
    }
}
