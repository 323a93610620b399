//! What `age` and `poster` share: from one photo, or from each case of a sheet, to a face that can be drawn.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use stillyou::photo::Photo;
use stillyou::text::{DateOrder, WrittenAges, today};
use stillyou::{Aging, Error, Estimate, Framing, Sex};
use stillyou::{Engine, Look, OpenPhoto, Sitter, block_on};

use super::child::Child;
use super::each_case::each_case;
use super::language::LanguageOption;
use super::sheet::Sheet;
use crate::hub::{Models, Painter};
use crate::system::{files, terminal};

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
    #[command(flatten)]
    pub language: LanguageOption,
    #[command(flatten)]
    painter: Painter,
}

pub struct Sitting<'a> {
    engine: &'a Engine,
    sitter: Sitter,
    /// One for each age to draw.
    pub looks: Vec<Look>,
}

impl Sitting<'_> {
    pub fn draw(&self, look: Look) -> Result<Estimate> {
        Ok(block_on(self.engine.estimate(&self.sitter, look))?)
    }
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
        work: impl Fn(&Child, &Sitting) -> Result<()> + Sync,
    ) -> Result<()> {
        let sit = |child: &Child, photo: Photo, engine: &Engine| {
            let open = self.find(child, photo, engine).with_context(|| files::name(&child.photo))?;
            let looks = self.looks(child, targets, engine)?;
            let sitting = Sitting { engine, sitter: block_on(engine.choose(&open, child.face))?, looks };
            drop(open);
            work(child, &sitting)?;
            let mut remarks: Vec<_> = sitting.sitter.advice().iter().map(ToString::to_string).collect();
            if let (Some(now), [], [Look { aging, .. }]) = (child.age_now.map(f32::floor), targets, &sitting.looks[..])
                && aging.to != now
            {
                remarks.push(format!("They are {now} today, and the nearest age that can be drawn is {}.", aging.to));
            }
            let doubt = engine.doubt(&sitting.sitter, child.from);
            remarks.extend(doubt.map(|seen| format!("This face looks about {seen}. Check the age in the photo.")));
            remarks.iter().for_each(|remark| eprintln!("{}: {remark}", terminal::plain(&files::name(&child.photo))));
            Ok(())
        };
        if !self.is_sheet() {
            let child = self.child()?;
            let (photo, engine) = rayon::join(|| files::photo(&child.photo), || self.painter.engine(models));
            return sit(&child, photo?, &engine?);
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
        let (rows, engine) = (sheet.rows()?, self.painter.engine(models)?);
        each_case(&sheet, &rows, |child| sit(child, files::photo(&child.photo)?, &engine))
    }

    fn child(&self) -> Result<Child<'static>> {
        let [age, born, taken] = [&self.from, &self.born, &self.taken].map(|given| given.clone().unwrap_or_default());
        let ages = WrittenAges { age, born, taken }.read(today(), self.dates)?;
        Ok(Child {
            photo: self.source.clone(),
            face: self.face,
            from: ages.in_photo.context("Give the age in the photo with --from, or give --born and --taken.")?,
            sex: self.sex,
            age_now: ages.today,
            dates: self.dates,
            listed: None,
        })
    }

    /// Fails unless the photo has the face that is asked for.
    fn find(&self, child: &Child, photo: Photo, engine: &Engine) -> Result<OpenPhoto> {
        let (width, height) = (photo.pixels().width() as f32, photo.pixels().height() as f32);
        let open = match self.points.as_deref().map(<[f32]>::as_chunks) {
            Some((&[a, b, mouth], []))
                if [a, b, mouth].iter().all(|[x, y]| (0.0..width).contains(x) && (0.0..height).contains(y)) =>
            {
                OpenPhoto::marked(photo, [a, b, mouth])?
            }
            Some(_) => bail!("Give --points six numbers, all within the photo's {width} × {height} pixels."),
            None => block_on(engine.find_faces(photo))?,
        };
        match open.face(child.face) {
            Err(cause @ Error::NoFace) if child.listed.is_none() => {
                bail!("{cause} Or mark the eyes and the mouth with --points.")
            }
            face => Ok(face.map(|_| open)?),
        }
    }

    fn looks(&self, child: &Child, targets: &[f32], engine: &Engine) -> Result<Vec<Look>> {
        let targets = match (targets, child.age_now) {
            ([], None) => bail!("The age today is not known. Give the age to draw with --to, or a date of birth."),
            ([], Some(now)) => &[engine.target_for(now)?],
            _ => targets,
        };
        let framing = self.crop.then_some(Framing::Face).or(self.head.then_some(Framing::Head));
        let look = |to: &f32| {
            let aging = Aging { from: child.from, to: *to, sex: child.sex };
            engine.check(aging)?;
            Ok(Look { aging, framing, within: None })
        };
        targets.iter().map(look).collect()
    }
}
