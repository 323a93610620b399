//! A run's settings. Each is a flag and a key of `settings.toml`; a flag wins over the file, and the file
//! over the recipe's default.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

use super::state::Progress;
use crate::system::files;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// Edits the photo, against a critic
    Detail,
    /// Trains `detail` on grown faces, with only the light that an estimate takes from it
    Finish,
    /// The paper's: redraws the face
    Paper,
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $detail:expr, $paper:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Settings {
            $(pub $name: $type,)*
        }

        #[derive(Args, Default, PartialEq, Deserialize)]
        #[command(next_help_heading = "Settings")]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Overrides {
            $($(#[$doc])* #[arg(long)] $name: Option<$type>,)*
        }

        impl Settings {
            pub fn of(recipe: Recipe) -> Self {
                match recipe {
                    Recipe::Detail => Self { $($name: $detail,)* },
                    Recipe::Finish => Self::of(Recipe::Detail).finishing(),
                    Recipe::Paper => Self { $($name: $paper,)* },
                }
            }

            fn apply(&mut self, overrides: Overrides) {
                $(if let Some(value) = overrides.$name { self.$name = value; })*
            }
        }
    };
}

settings! {
    /// [default: detail]
    recipe: Recipe = Recipe::Detail, Recipe::Paper;
    /// The run's length
    steps: usize = 16_000, 200_000;
    /// End after this much training in all, if that comes first. 0 sets no limit
    minutes: f64 = 0.0, 0.0;
    /// Faces a step, on each GPU
    batch: usize = 32, 64;
    seed: u64 = 0, 0;
    /// Start from these weights: detail, paper, a file or a run's folder
    init: String = String::new(), String::new();
    /// Start the critic from this file
    init_critic: String = String::new(), String::new();
    rate: f64 = 3e-4, 2e-4;
    /// Steps over which the rate rises
    warm_up: usize = 200, 0;
    /// The share of the rate that is gone by the end
    decay: f64 = 0.8, 0.0;
    /// The longest gradient. 0 clips none
    clip: f32 = 10.0, 0.0;
    /// How far the saved weights move towards the trained ones each step
    average: f32 = 0.001, 1.0;
    /// Fade and tint the faces like old prints
    prints: bool = true, false;
    /// The weight of keeping the identity
    identity: f32 = 3.0, 1.0;
    /// The weight of the pixels' change
    colour: f32 = 1.5, 10.0;
    /// The weight of a change of skin tone
    tone: f32 = 6.0, 0.0;
    /// The weight of roughness: the flow's in detail, the picture's in paper
    smooth: f32 = 200.0, 1e-4;
    /// The weight of the critic's gradient penalty
    r1: f32 = 0.7, 0.0;
    /// The weight of real faces shown to the critic under a wrong age
    wrong_age: f32 = 0.5, 0.0;
    /// Steps between held-out scores, previews and checkpoints
    check_every: usize = 500, 2000;
    /// Faces kept out of training, to choose the best weights
    held_out: usize = 128, 128;
    /// The youngest age that the weights say they can draw
    youngest: f32 = 1.0, 1.0;
    /// The oldest such age
    oldest: f32 = 45.0, 45.0;
    /// Keep the faces on the device if they take no more megabytes than this
    resident_megabytes: usize = 1024, 1024;
    /// Multiply in 16 bits where that is faster
    half: bool = true, true;
    /// CUDA devices that share each step
    gpus: usize = 1, 1;
}

impl Settings {
    /// A short and gentle run from the shipped weights.
    fn finishing(self) -> Self {
        let (recipe, init) = (Recipe::Finish, "detail".into());
        Self { recipe, init, steps: 4000, batch: 16, rate: 1e-4, warm_up: 50, average: 0.005, check_every: 250, ..self }
    }

    pub fn resolve(file: Option<&Path>, flags: Overrides) -> Result<Self> {
        let parse = |path: &Path| {
            let text = String::from_utf8_lossy(&files::read(path)?).into_owned();
            let line = |error: &toml::de::Error| error.span().map_or(0, |span| text[..span.start].split('\n').count());
            toml::from_str(&text)
                .map_err(|error| anyhow::anyhow!("line {}: {}", line(&error), error.message()))
                .with_context(|| files::name(path))
        };
        let file: Overrides = file.map(parse).transpose()?.unwrap_or_default();
        let mut settings = Self::of(flags.recipe.or(file.recipe).unwrap_or(Recipe::Detail));
        settings.apply(file);
        settings.apply(flags);
        settings.check()?;
        Ok(settings)
    }

    fn check(&self) -> Result<()> {
        ensure!((1..=4096).contains(&self.batch), "batch must be from 1 to 4096");
        for (name, count) in
            [("steps", self.steps), ("check-every", self.check_every), ("held-out", self.held_out), ("gpus", self.gpus)]
        {
            ensure!(count > 0, "{name} must be at least 1");
        }
        ensure!(
            self.rate > 0.0 && self.minutes >= 0.0 && self.clip >= 0.0,
            "rate must be above 0; minutes and clip, at least 0"
        );
        ensure!(
            (0.0..=1.0).contains(&self.decay) && self.average > 0.0 && self.average <= 1.0,
            "decay and average must be from 0 to 1"
        );
        ensure!(
            0.0 <= self.youngest && self.youngest <= self.oldest && self.oldest <= 100.0,
            "youngest and oldest must rise from 0 to 100"
        );
        Ok(())
    }

    /// From 0 to 1, by steps or by time.
    pub(super) fn done(&self, progress: &Progress) -> f64 {
        let by_time = if self.minutes > 0.0 { progress.seconds / 60.0 / self.minutes } else { 0.0 };
        by_time.max(progress.step as f64 / self.steps as f64)
    }

    /// Whether the generator is one that edits the photo.
    pub fn is_detail(&self) -> bool {
        self.recipe != Recipe::Paper
    }

    /// Beside the weights of a run, its critic is the one that knows them.
    pub fn critic_file(&self) -> Option<PathBuf> {
        let beside =
            Some(Path::new(&self.init).join(super::CRITIC)).filter(|file| !self.init.is_empty() && file.exists());
        if self.init_critic.is_empty() { beside } else { Some(self.init_critic.clone().into()) }
    }
}
