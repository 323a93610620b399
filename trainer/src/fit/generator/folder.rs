//! The files of a run.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use stillyou::aging::FamCard;
use stillyou::cases::{has_header, to_csv};
use stillyou::nn::{Arrays, Storage, WeightsFile};
use stillyou::photo::encode;

use super::replica::Plan;
use super::settings::Overrides;
use super::state::{Progress, Weights};
use super::{CHECKPOINT, CRITIC, SETTINGS};
use crate::fit::fam::{Fitted, paper_weights};
use crate::hub::GENERATOR;
use crate::system::kind::Kind;
use crate::system::output::{Batch, Output, Outputs};
use crate::system::{chart, files};

const COLUMNS: [&str; 3] = ["step", "term", "value"];
const PAGE_START: &str = "<!doctype html><meta charset=utf-8><title>Losses</title>";

const RUN: Kind = Kind::new("a run's settings", |start| toml::from_slice::<Overrides>(start).is_ok());
const TABLE: Kind = Kind::new("a table of losses", |start| has_header(start, &COLUMNS));
const PAGE: Kind = Kind::new("a page of losses", |start| start.starts_with(PAGE_START.as_bytes()));

pub struct Folder {
    pub path: PathBuf,
    outputs: Outputs,
    checkpoint: Output,
    table: Output,
    page: Output,
    fam: Output,
    critic: Output,
    generator: Output,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path, plan: &Plan, resume: bool) -> Result<Self> {
        let empty = path.read_dir().map_or(true, |mut entries| entries.next().is_none());
        ensure!(
            empty || resume,
            "{}: this folder is in use. Add --resume to go on, or give -o a new one.",
            path.display()
        );
        let outputs = Outputs::apart_from(plan.set.samples.iter().map(|sample| &sample.photo));
        let settings = outputs.folder(path, SETTINGS, RUN)?;
        let lock =
            File::options().create(true).append(true).open(path.join(".lock")).with_context(|| files::name(path))?;
        ensure!(lock.try_lock().is_ok(), "{}: another run is training here", path.display());
        let claim = |name: &str, kind| outputs.file(&path.join(name), kind);
        let folder = Self {
            path: path.to_owned(),
            checkpoint: claim(CHECKPOINT, Kind::CHECKPOINT)?,
            table: claim("losses.csv", TABLE)?,
            page: claim("losses.html", PAGE)?,
            fam: claim("fam.safetensors", Kind::FAM)?,
            critic: claim(CRITIC, Kind::CRITIC)?,
            generator: claim(GENERATOR, Kind::GENERATOR)?,
            outputs,
            _lock: lock,
        };
        settings.write(toml::to_string(&plan.settings)?.as_bytes())?;
        files::create_folder(&path.join("previews"))?;
        Ok(folder)
    }

    pub fn save_checkpoint(&self, weights: &Weights, progress: &Progress) -> Result<()> {
        self.checkpoint.write(&weights.checkpoint(progress)?)?;
        let rows = progress.curves.iter().flat_map(|(name, points)| {
            points.iter().map(|(step, value)| [step.to_string(), name.clone(), value.to_string()])
        });
        self.table.write(&to_csv(COLUMNS, rows))?;
        let mut page = String::from(PAGE_START);
        for (name, points) in &progress.curves {
            let series =
                [(name.as_str(), points.iter().map(|(step, value)| (*step as f64, f64::from(*value))).collect())];
            page += &chart::lines(name, "Step", &series, 6, &|step| format!("{step:.0}"))?;
        }
        self.page.write(page.as_bytes())
    }

    pub fn save_preview(&self, step: usize, sheet: &RgbImage) -> Result<()> {
        let path = self.path.join(format!("previews/{step:06}.jpg"));
        self.outputs.file(&path, Kind::PICTURE)?.write(&encode::jpeg(sheet, encode::Making::Computed)?)
    }

    /// The generator, with the critic and the FAM that it was trained beside.
    pub fn save_best(&self, plan: &Plan, weights: &Weights) -> Result<()> {
        let fam = match &weights.fam {
            Some(fam) => paper_weights(&fam.arrays(&fam.values)?, &plan.cohort),
            None => {
                let card = FamCard { matcher: plan.set.card.matcher.clone(), ..Default::default() };
                Fitted { arrays: Arrays::from([("shift".into(), plan.faces.shift.clone())]), card }
            }
        };
        let (batch, file) = (Batch::new(), |arrays: Arrays| WeightsFile::write(&arrays, &plan.card(), Storage::F16));
        batch.add(self.fam.clone(), &fam.file())?;
        if let Some(critic) = &weights.critic {
            batch.add(self.critic.clone(), &file(critic.arrays(&critic.values)?))?;
        }
        batch.add(self.generator.clone(), &file(weights.generator.arrays(&weights.average)?))?;
        batch.write()
    }
}
