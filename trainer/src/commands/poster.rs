use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use stillyou::cases::{Details, Fields, SheetCase};
use stillyou::print::{Artwork, Fonts, Notice, Paper, Poster, Shape};
use stillyou::text::{date, today};

use super::caseload::Purpose;
use super::child::{Child, Listed};
use super::sitting::Sitters;
use crate::hub::Models;
use crate::system::kind::Kind;
use crate::system::output::Batch;
use crate::system::{files, terminal};

/// Make a poster with the photo and the estimate
#[derive(Args)]
pub struct PosterTask {
    #[command(flatten)]
    sitters: Sitters,
    /// The age today, for a child whose dates don't give it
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
    /// When last seen, with its unit
    #[arg(long)]
    height: Option<String>,
    #[arg(long, value_name = "COLOUR")]
    hair: Option<String>,
    #[arg(long, value_name = "COLOUR")]
    eyes: Option<String>,
    /// Who issues the poster
    #[arg(long, value_name = "NAME")]
    agency: Option<String>,
    /// The agency's, as a picture
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
    /// The agency's page, to which the QR code leads [default: it dials the number]
    #[arg(long, value_name = "ADDRESS")]
    website: Option<String>,
    /// An artist's picture of the child now, in the estimate's place
    #[arg(long, value_name = "FILE")]
    artist_picture: Option<PathBuf>,
    /// Of a .pdf
    #[arg(long, value_name = "a4|letter", default_value_t)]
    paper: Paper,
    /// Of a .jpg
    #[arg(long, value_name = "message|square|tall", default_value_t)]
    shape: Shape,
    /// A .pdf to print, a .jpg to send or, for many cases, a folder that gets both
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
}

impl PosterTask {
    pub fn run(self, models: &Models) -> Result<()> {
        let is_of_one = [&self.height, &self.hair, &self.eyes].iter().any(|given| given.is_some());
        ensure!(
            !(self.sitters.are_many() && (is_of_one || self.artist_picture.is_some())),
            "--height, --hair, --eyes and --artist-picture are about one child: give a photo, or a gallery with --only."
        );
        let [logo, impression] =
            [&self.logo, &self.artist_picture].map(|path| path.as_deref().map(files::photo).transpose());
        let artwork = Artwork::new(logo?.as_ref(), impression?.as_ref());
        self.sitters.each(Purpose::Poster(self.out.clone()), self.to.as_slice(), models, |child, sitting| {
            sitting.outputs.also_apart_from(self.logo.iter().chain(&self.artist_picture))?;
            let claim = |ending: &String| {
                let path = child.output(&self.out, ending)?;
                let is_pdf = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                    Some("pdf") => true,
                    Some("jpg" | "jpeg") => false,
                    _ => bail!("{}: give -o a name that ends in .pdf or .jpg", path.display()),
                };
                Ok((is_pdf, sitting.outputs.file(&path, if is_pdf { Kind::PDF } else { Kind::PICTURE })?))
            };
            let (notice, endings) = (self.notice(child)?, [".pdf".to_owned(), self.shape.ending()]);
            let endings = &endings[..1 + usize::from(child.listed.is_some())];
            let outputs = endings.iter().map(claim).collect::<Result<Vec<_>>>()?;
            let estimate = sitting.draw(sitting.looks[0])?;
            let poster = Poster::of(&estimate, &notice, self.sitters.language.chosen, today())?.with(&artwork);
            let (mut fonts, batch) = (Fonts::default(), Batch::new());
            for (is_pdf, output) in outputs {
                let file =
                    if is_pdf { poster.to_pdf(self.paper, &mut fonts) } else { poster.to_jpeg(self.shape, &mut fonts) };
                batch.add(output, &file?)?;
            }
            batch.write().map(|()| poster.shows_the_estimate())
        })?;
        terminal::note(&format!("Saved {}. Talk to the police before you share it.", self.out.display()));
        Ok(())
    }

    /// A case's own facts come before the options, which so give the default for all cases.
    fn notice(&self, child: &Child) -> Result<Notice> {
        let given = |option: &Option<String>| option.clone().unwrap_or_default();
        let options = Notice {
            name: given(&self.name),
            case: given(&self.case),
            age_now: child.timeline.age_on(today()),
            missing_since: date(&given(&self.missing_since), today(), child.dates)?,
            missing_from: given(&self.missing_from),
            marks: given(&self.marks),
            height: given(&self.height),
            hair: given(&self.hair),
            eyes: given(&self.eyes),
            call: given(&self.call),
            agency: given(&self.agency),
            website: given(&self.website),
        };
        let notice = match &child.listed {
            Some(Listed { details, found, rows, .. }) => {
                let details = rows.map_or_else(|| Ok((*details).clone()), latest_facts)?;
                options.for_case(&details, *found)?
            }
            None => options,
        };
        notice.age_today(&child.timeline, self.to, today())?;
        notice.check()?;
        Ok(notice)
    }
}

/// Where a sheet's rows differ, the one with the latest photo is printed. A date that can't be read is refused.
fn latest_facts(case: &SheetCase) -> Result<Details> {
    let details = case.details.clone();
    let latest = |column: fn(&Fields) -> &String, other| case.cell(column).map_or(other, str::to_owned);
    let since = date(case.cell(|row| &row.missing_since).unwrap_or_default(), today(), case.first.order)?;
    Ok(Details {
        missing_since: since.or(details.missing_since),
        missing_from: latest(|row| &row.missing_from, details.missing_from),
        marks: latest(|row| &row.marks, details.marks),
        height: latest(|row| &row.height, details.height),
        hair: latest(|row| &row.hair, details.hair),
        eyes: latest(|row| &row.eyes, details.eyes),
        call: latest(|row| &row.call, details.call),
        ..details
    })
}
