//! The files of a run.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use stillyou::aging::FamCard;
use stillyou::nn::{Arrays, Storage, WeightsFile};

use super::replica::Plan;
use super::state::{Progress, Weights};
use super::{CHECKPOINT, CRITIC, SETTINGS};
use crate::fit::fam::{Fitted, paper_weights};
use crate::hub::GENERATOR;
use crate::system::{chart, files};

pub struct Folder {
    pub path: PathBuf,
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
        files::create_folder(&path.join("previews"))?;
        let lock = File::create(path.join(".lock")).with_context(|| files::name(path))?;
        ensure!(lock.try_lock().is_ok(), "{}: another run is training here", path.display());
        files::write(&path.join(SETTINGS), toml::to_string(&plan.settings)?.as_bytes())?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn save_checkpoint(&self, weights: &Weights, progress: &Progress) -> Result<()> {
        files::write(&self.path.join(CHECKPOINT), &weights.checkpoint(progress)?)?;
        let rows = progress.curves.iter().flat_map(|(name, points)| {
            points.iter().map(|(step, value)| [step.to_string(), name.clone(), value.to_string()])
        });
        files::write(&self.path.join("losses.csv"), &stillyou::cases::to_csv(["step", "term", "value"], rows))?;
        let mut page = String::from("<!doctype html><meta charset=utf-8><title>Losses</title>");
        for (name, points) in &progress.curves {
            let series =
                [(name.as_str(), points.iter().map(|(step, value)| (*step as f64, f64::from(*value))).collect())];
            page += &chart::lines(name, "Step", &series, 6, &|step| format!("{step:.0}"))?;
        }
        files::write(&self.path.join("losses.html"), page.as_bytes())
    }

    pub fn save_preview(&self, step: usize, sheet: &RgbImage) -> Result<()> {
        files::write(&self.path.join(format!("previews/{step:06}.jpg")), &stillyou::photo::encode::jpeg(sheet)?)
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
        files::write(&self.path.join("fam.safetensors"), &fam.file())?;
        let save = |name: &str, arrays: Arrays| {
            files::write(&self.path.join(name), &WeightsFile::write(&arrays, &plan.card(), Storage::F16))
        };
        if let Some(critic) = &weights.critic {
            save(CRITIC, critic.arrays(&critic.values)?)?;
        }
        save(GENERATOR, weights.generator.arrays(&weights.average)?)
    }
}
