use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use pollster::block_on;
use rayon::prelude::*;
use serde::Serialize;
use stillyou::{Detector, Face, Matcher};

use crate::device::Job;
use crate::files;
use crate::models::Models;

/// List the faces in photos, largest first
#[derive(Args)]
pub struct Faces {
    #[arg(required = true, value_name = "PHOTO")]
    photos: Vec<PathBuf>,
    /// Print a line of JSON for each photo, with landmarks and features
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    photo: String,
    faces: Vec<Described>,
}

#[derive(Serialize)]
struct Described {
    #[serde(flatten)]
    face: Face,
    feature: Vec<f32>,
}

impl Faces {
    pub fn run(self, models: &Models) -> Result<()> {
        let device = models.device.open(Job::Small)?;
        let (detector, matcher) = (models.detector(&device)?, self.json.then(|| models.matcher(&device)).transpose()?);
        let mut failures = 0;
        // In batches, so that lines come out in order while later photos are still to be read.
        for batch in self.photos.chunks(32 * rayon::current_num_threads()) {
            let listings: Vec<_> = batch.par_iter().map(|path| list(path, &detector, matcher.as_ref())).collect();
            for listing in listings {
                match listing {
                    Ok(text) => crate::terminal::print(&text)?,
                    Err(error) if self.photos.len() == 1 => return Err(error),
                    Err(error) => {
                        crate::report(&error);
                        failures += 1;
                    }
                }
            }
        }
        ensure!(failures == 0, "{failures} of {} photos could not be read", self.photos.len());
        Ok(())
    }
}

/// JSON if there is a matcher, else words.
fn list(path: &Path, detector: &Detector, matcher: Option<&Matcher>) -> Result<String> {
    let (photo, name) = (files::photo(path)?, files::name(path));
    let faces = block_on(detector.faces(&photo))?;
    if let Some(matcher) = matcher {
        let describe = |face: Face| Ok(Described { feature: block_on(matcher.feature(&photo, &face))?, face });
        let faces = faces.into_iter().map(describe).collect::<Result<_>>()?;
        return Ok(serde_json::to_string(&Line { photo: name, faces })?);
    }
    if faces.is_empty() {
        return Ok(format!("{name}: {}", stillyou::Error::NoFace));
    }
    let lines = (1..).zip(faces).map(|(number, Face { bounds: [x, y, width, height], score, .. })| {
        format!("{name}: face {number} at x {x:.0}, y {y:.0}, {width:.0} × {height:.0} px, score {score:.2}")
    });
    Ok(lines.collect::<Vec<_>>().join("\n"))
}
