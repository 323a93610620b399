//! What `age` and `poster` share: from one photo, or from each case of a sheet, to a face that can be drawn.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use stillyou::photo::Photo;
use stillyou::text::{today, years};
use stillyou::{Aging, Engine, Error, Estimate, Framing, Look, Offer, OpenPhoto, Sitter, best_start, block_on};

use super::caseload::{Caseload, Purpose};
use super::child::{Child, ChildPhoto};
use super::described::Described;
use super::language::LanguageOption;
use super::sheet::Reading;
use crate::hub::{Models, Painter};
use crate::system::output::Outputs;
use crate::system::{files, terminal};

#[derive(Args)]
pub struct Sitters {
    /// Photos of one child, or a sheet or a gallery of cases to do in one go
    #[arg(required = true, value_name = "PHOTO|SHEET|GALLERY")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    described: Described,
    #[command(flatten)]
    reading: Reading,
    /// Only this case of a gallery. It may be given several times
    #[arg(long, value_name = "CASE")]
    only: Vec<String>,
    /// Give the face alone
    #[arg(long)]
    crop: bool,
    /// Give the whole head, which is the default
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
    /// Kept apart from every photo that was named, used or not.
    pub outputs: &'a Outputs,
}

impl Sitting<'_> {
    pub fn draw(&self, look: Look) -> Result<Estimate> {
        Ok(block_on(self.engine.estimate(&self.sitter, look))?)
    }
}

/// The photo that a child's estimates start from.
struct Start<'a> {
    photo: &'a ChildPhoto<'a>,
    sitter: Sitter,
    advice: Vec<String>,
}

impl Sitters {
    /// Whether it may be about several children.
    pub fn are_many(&self) -> bool {
        self.only.len() != 1 && matches!(&self.sources[..], [path] if Caseload::is_one(path))
    }

    /// Calls `work` for each child, which says whether it showed the estimate. Without `targets`, each is drawn at their
    /// age today. On a poster, so is each whose age today is known.
    pub fn each(
        &self,
        purpose: Purpose,
        targets: &[f32],
        models: &Models,
        work: impl Fn(&Child, &Sitting) -> Result<bool> + Sync,
    ) -> Result<()> {
        let is_poster = matches!(purpose, Purpose::Poster(_));
        let sit = |child: &Child, start: Start, engine: &Engine, outputs: &Outputs| -> Result<bool> {
            let now = child.timeline.age_on(today());
            let wanted = if is_poster && now.is_some() { &[] } else { targets };
            let looks = self.looks(child, start.photo.age, wanted, engine)?;
            let mut remarks = remarks(child, &start, wanted.is_empty().then_some(looks[0].aging.to), engine);
            let overruled = targets.iter().find(|to| wanted.is_empty() && **to != looks[0].aging.to);
            remarks.extend(
                overruled.map(|to| format!("A poster shows the age today, which the dates give, and not {to}.")),
            );
            let is_shown = work(child, &Sitting { engine, sitter: start.sitter, looks, outputs })?;
            remarks.iter().for_each(|remark| terminal::note(&format!("{}: {remark}", start.photo.path.display())));
            let is_current = |now: f32| wanted.is_empty() || wanted.iter().any(|to| (to - now).abs() <= 1.0);
            Ok(is_shown && now.is_none_or(is_current))
        };
        if let [path] = &self.sources[..]
            && let Some(cases) = Caseload::open(path, &self.reading)?
        {
            ensure!(
                self.described == Described::default(),
                "{}: it gives each child's ages, sex and face itself, so leave out those options",
                path.display()
            );
            let (engine, outputs) = (self.painter.engine(models)?, Outputs::apart_from(cases.files()));
            let current = Mutex::new(Vec::new());
            let outcome = cases.each(purpose, &self.only, |child| {
                let Some(start) = self.start(child, None, &engine)? else { return Ok(()) };
                let is_current = sit(child, start, &engine, &outputs)?;
                let listed = child.listed.as_ref().filter(|_| is_current);
                current.lock().expect("a panic ends the run").extend(listed.map(|listed| listed.details.case.clone()));
                Ok(())
            });
            cases.note_estimates(&current.into_inner().expect("a panic ends the run"));
            return outcome;
        }
        ensure!(self.only.is_empty(), "--only chooses among a gallery's cases");
        let child = self.described.child(&self.sources, self.reading.dates)?;
        let (first, engine) = rayon::join(|| files::photo(&child.photos[0].path), || self.painter.engine(models));
        let (first, engine) = (first?, engine?);
        let start = self.start(&child, Some(first), &engine)?.context("There is no photo.")?;
        sit(&child, start, &engine, &Outputs::apart_from(&self.sources)).map(drop)
    }

    /// The best of the child's photos, of which the `first` may be decoded already. Among many cases, a photo that
    /// can't be used is only listed, so there may be none.
    fn start<'a>(&self, child: &'a Child, mut first: Option<Photo>, engine: &Engine) -> Result<Option<Start<'a>>> {
        child.timeline.check(today())?;
        let offer = |start: &Start| Offer { age: start.photo.age, flaws: start.advice.len() };
        let mut best: Option<Start> = None;
        for (place, photo) in child.photos.iter().enumerate() {
            let beats = |offered| best.as_ref().is_none_or(|best| best_start(&[offer(best), offered]) == Some(1));
            if child.listed.is_some() && !beats(Offer { age: photo.age, flaws: 0 }) {
                continue;
            }
            let sitter = match photo.kept {
                Some(record) => OpenPhoto::kept(record)
                    .and_then(|open| block_on(engine.choose(&open, None)))
                    .with_context(|| files::name(&photo.path)),
                None => first.take().map_or_else(|| files::photo(&photo.path), Ok).and_then(|decoded| {
                    self.choose(child, photo, decoded, engine).with_context(|| files::name(&photo.path))
                }),
            };
            match (sitter, &child.listed) {
                (Ok(sitter), _) => {
                    let start =
                        Start { photo, advice: sitter.advice().iter().map(ToString::to_string).collect(), sitter };
                    if beats(offer(&start)) {
                        best = Some(start);
                    }
                }
                (Err(cause), Some(listed)) => (listed.report)(place, cause),
                (Err(cause), None) => return Err(cause),
            }
        }
        Ok(best)
    }

    fn choose(&self, child: &Child, given: &ChildPhoto, photo: Photo, engine: &Engine) -> Result<Sitter> {
        let (width, height) = (photo.pixels().width() as f32, photo.pixels().height() as f32);
        let open = match self.described.points.as_deref().map(<[f32]>::as_chunks) {
            Some((&[a, b, mouth], []))
                if [a, b, mouth].iter().all(|[x, y]| (0.0..width).contains(x) && (0.0..height).contains(y)) =>
            {
                OpenPhoto::marked(photo, [a, b, mouth])?
            }
            Some(_) => bail!("Give --points six numbers, all within the photo's {width} × {height} pixels."),
            None => block_on(engine.find_faces(photo))?,
        };
        match block_on(engine.choose(&open, given.face)) {
            Err(cause @ (Error::NoFace | Error::UnclearFace)) if child.listed.is_none() => {
                bail!("{cause} Or mark the eyes and the mouth with --points.")
            }
            sitter => Ok(sitter?),
        }
    }

    fn looks(&self, child: &Child, from: f32, targets: &[f32], engine: &Engine) -> Result<Vec<Look>> {
        let targets = match (targets, child.timeline.age_on(today())) {
            ([], None) => bail!("The age today is not known. Give the age to draw with --to, or a date of birth."),
            ([], Some(now)) => &[engine.target_for(now)?],
            _ => targets,
        };
        let framing = self.crop.then_some(Framing::Face).or(self.head.then_some(Framing::Head));
        let look = |to: &f32| {
            let aging = Aging { from, to: *to, sex: child.sex };
            engine.check(aging)?;
            Ok(Look { aging, framing, within: None })
        };
        targets.iter().map(look).collect()
    }
}

/// What the user should know of the estimate. `for_today` is the age that stands for today's, if that was asked for.
fn remarks(child: &Child, start: &Start, for_today: Option<f32>, engine: &Engine) -> Vec<String> {
    const YOUNG: f32 = 5.0;
    let (mut remarks, age) = (start.advice.clone(), start.photo.age);
    if child.photos.len() > 1 {
        remarks.push(format!("Started from this photo, at age {}: the latest of the clearest.", years(age)));
    }
    if let Some((now, to)) = child.timeline.age_on(today()).map(f32::floor).zip(for_today).filter(|(now, to)| now != to)
    {
        remarks.push(format!("They are {now} today, and the nearest age that can be drawn is {to}."));
    }
    let doubt = engine.doubt(&start.sitter, age);
    remarks.extend(doubt.map(|seen| format!("This face looks about {seen}. Check the age in the photo.")));
    if child.listed.is_none() && age < YOUNG {
        remarks.push("A later photo is worth finding: a face changes most in its first years.".into());
    }
    if child.listed.is_none() && child.sex.is_none() {
        remarks.push("Boys and girls grow differently, so give --sex if you know it.".into());
    }
    remarks
}
