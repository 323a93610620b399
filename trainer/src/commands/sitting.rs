//! What `age` and `poster` share: from one photo, or from each case of a sheet, to a face that can be drawn.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use image::RgbImage;
use pollster::block_on;
use stillyou::sheet::{self, CaseRow, DateOrder, Fields, age_on};
use stillyou::{Ager, Aging, Date, Detector, Error, Face, Framing, Language, Photo, Portrait, Sex, Subject, advice};

use super::each_case::each_case;
use super::sheet::Sheet;
use super::today;
use crate::device::Job;
use crate::models::Models;
use crate::{files, terminal};

#[derive(Args)]
pub struct Sitters {
    /// A photo, or a sheet of cases (.csv) to do in one go
    #[arg(value_name = "PHOTO|CASES.csv")]
    pub source: PathBuf,
    /// The age in the photo
    #[arg(long, value_name = "AGE", allow_negative_numbers = true)]
    from: Option<String>,
    /// The date of birth
    #[arg(long, value_name = "DATE")]
    born: Option<String>,
    /// The date of the photo
    #[arg(long, value_name = "DATE")]
    taken: Option<String>,
    /// Whether the day or the month comes first in a date such as 03/04/2010
    #[arg(long, value_name = "dmy|mdy")]
    dates: Option<DateOrder>,
    #[arg(long, value_name = "male|female")]
    sex: Option<Sex>,
    /// Which face, if there are several: 1 is the largest
    #[arg(long, value_name = "N")]
    face: Option<usize>,
    /// If no face is found: the pixels of both eyes and of the mouth's middle
    #[arg(long, value_name = "X,Y,X,Y,X,Y", value_delimiter = ',', conflicts_with = "face")]
    points: Option<Vec<f32>>,
    /// Give the face alone, which is the default when a child under 5 becomes an adult
    #[arg(long)]
    crop: bool,
    /// Give the head even then
    #[arg(long, conflicts_with = "crop")]
    head: bool,
    #[arg(long, value_name = "en|es|hi|ar", default_value_t)]
    pub language: Language,
    #[arg(long, value_name = "detail|paper|FILE", default_value = "detail")]
    generator: PathBuf,
}

/// One child to draw.
pub struct Sitter<'a> {
    pub photo: PathBuf,
    pub face: Option<usize>,
    pub from: f32,
    pub sex: Option<Sex>,
    pub age_now: Option<f32>,
    /// From a sheet: all of the case's rows, and a file name that is safe and its own.
    pub case: Option<(Vec<&'a CaseRow>, String)>,
    pub dates: Option<DateOrder>,
}

pub struct Sitting<'a> {
    ager: &'a Ager,
    subject: Subject,
    /// Each age to draw, with its portrait's place.
    pub agings: Vec<(Aging, usize)>,
    portraits: Vec<Portrait>,
    remarks: Vec<String>,
}

impl Sitting<'_> {
    /// The original, and the estimate.
    pub fn draw(&self, (aging, portrait): (Aging, usize)) -> Result<(&RgbImage, RgbImage)> {
        let portrait = &self.portraits[portrait];
        Ok((portrait.pixels(), block_on(self.ager.edit(&self.subject, aging))?.apply(portrait)))
    }
}

pub fn age_now(from: f32, born: Option<Date>, taken: Option<Date>) -> Option<f32> {
    born.map_or_else(|| Some(from + age_on(taken?, today()).ok()?), |born| age_on(born, today()).ok())
}

impl Sitters {
    pub fn is_sheet(&self) -> bool {
        self.source
            .extension()
            .is_some_and(|ending| ["csv", "tsv", "txt"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    /// Calls `work` for each child. Without `targets`, each is drawn at their age today.
    pub fn each(
        &self,
        targets: &[f32],
        models: &Models,
        work: impl Fn(&Sitter, &Sitting) -> Result<()> + Sync,
    ) -> Result<()> {
        let work = |sitter: &Sitter, sitting: &Sitting| {
            work(sitter, sitting)?;
            sitting
                .remarks
                .iter()
                .for_each(|remark| eprintln!("{}: {remark}", terminal::plain(&files::name(&sitter.photo))));
            Ok(())
        };
        let device = models.device.open(Job::Small)?;
        let load_ager = || models.ager(&self.generator, &device);
        if !self.is_sheet() {
            let sitter = self.sitter()?;
            let (found, ager) = rayon::join(|| self.find(&sitter, &models.detector(&device)?), load_ager);
            let (found, ager) = (found?, ager?);
            return work(&sitter, &self.sit(&sitter, found, targets, &ager)?);
        }
        let for_one = self.from.is_some()
            || self.born.is_some()
            || self.taken.is_some()
            || self.sex.is_some()
            || self.face.is_some()
            || self.points.is_some();
        ensure!(
            !for_one,
            "{}: a sheet gives each child's ages, sex and face itself, so leave out those options",
            self.source.display()
        );
        let sheet = Sheet { path: self.source.clone(), dates: self.dates };
        let (rows, detector, ager) = (sheet.rows()?, models.detector(&device)?, load_ager()?);
        each_case(&sheet, &rows, |sitter| {
            work(sitter, &self.sit(sitter, self.find(sitter, &detector)?, targets, &ager)?)
        })
    }

    fn sitter(&self) -> Result<Sitter<'static>> {
        let date = |given: &Option<String>| sheet::date(given.as_deref().unwrap_or_default(), today(), self.dates);
        let (born, taken) = (date(&self.born)?, date(&self.taken)?);
        ensure!(
            self.from.is_some() || born.and(taken).is_some(),
            "Give the age in the photo with --from, or give --born and --taken."
        );
        let from = sheet::photo_age(self.from.as_deref().unwrap_or_default(), born, taken)?;
        let age_now = age_now(from, born, taken);
        Ok(Sitter {
            photo: self.source.clone(),
            face: self.face,
            from,
            sex: self.sex,
            age_now,
            case: None,
            dates: self.dates,
        })
    }

    fn find(&self, sitter: &Sitter, detector: &Detector) -> Result<(Photo, Face)> {
        let photo = files::photo(&sitter.photo)?;
        let (width, height) = (photo.pixels().width() as f32, photo.pixels().height() as f32);
        let face = match self.points.as_deref().map(<[f32]>::as_chunks) {
            Some((&[a, b, mouth], []))
                if [a, b, mouth].iter().all(|[x, y]| (0.0..width).contains(x) && (0.0..height).contains(y)) =>
            {
                Face::marked([a, b, mouth]).map_err(Into::into)
            }
            Some(_) => Err(anyhow!("Give --points six numbers, all within the photo's {width} × {height} pixels.")),
            None => Face::choose(&block_on(detector.faces(&photo))?, sitter.face).map_err(|cause| match cause {
                Error::NoFace if sitter.case.is_none() => {
                    anyhow!("{cause} Or mark the eyes and the mouth with --points.")
                }
                other => other.into(),
            }),
        };
        Ok((photo, face.with_context(|| files::name(&sitter.photo))?))
    }

    fn sit<'a>(
        &self,
        sitter: &Sitter,
        (photo, face): (Photo, Face),
        targets: &[f32],
        ager: &'a Ager,
    ) -> Result<Sitting<'a>> {
        let mut remarks: Vec<_> = advice(&photo, &face).iter().map(ToString::to_string).collect();
        let targets = match (targets, sitter.age_now.map(f32::floor)) {
            ([], None) => {
                return Err(anyhow!("The age today is not known. Give the age to draw with --to, or a date of birth."));
            }
            ([], Some(now)) => {
                let nearest = ager.nearest_target(now);
                remarks.extend(
                    (nearest != now)
                        .then(|| format!("They are {now} today, and the nearest age that can be drawn is {nearest}.")),
                );
                vec![nearest]
            }
            _ => targets.to_vec(),
        };
        let (mut agings, mut framings) = (Vec::new(), Vec::new());
        for aging in targets.into_iter().map(|to| Aging { from: sitter.from, to, sex: sitter.sex }) {
            ager.check(aging)?;
            let framing = ager.framing(if self.crop {
                Framing::Face
            } else if self.head {
                Framing::Head
            } else {
                Framing::suited_to(aging)
            });
            agings.push((aging, framings.iter().position(|known| *known == framing).unwrap_or(framings.len())));
            framings.extend((!framings.contains(&framing)).then_some(framing));
        }
        let cut = || framings.iter().map(|framing| Portrait::cut(&photo, &face, *framing)).collect();
        let (subject, portraits) = rayon::join(|| block_on(ager.subject(&photo, &face)), cut);
        let subject = subject?;
        remarks.extend(
            ager.doubt(&subject, sitter.from)
                .map(|seen| format!("This face looks about {seen}. Check the age in the photo.")),
        );
        Ok(Sitting { ager, subject, agings, portraits, remarks })
    }
}

impl Sitter<'_> {
    /// The first of the case's rows that fills this cell.
    pub fn cell(&self, of: fn(&Fields) -> &String) -> Option<&str> {
        self.case.as_ref()?.0.iter().map(|row| of(&row.fields).as_str()).find(|cell| !cell.is_empty())
    }

    /// Where this child's file goes: `out` itself or, for a case of a sheet, a name within it.
    pub fn output(&self, out: &Path, ending: &str) -> Result<PathBuf> {
        let Some((_, stem)) = &self.case else { return Ok(out.to_owned()) };
        files::create_folder(out)?;
        Ok(out.join(format!("{stem}{ending}")))
    }
}
