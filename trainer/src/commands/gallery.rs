use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::{Value, json};
use stillyou::block_on;
use stillyou::cases::{Case, Correction, Decision, Gallery, PhotoCorrection, Relative, digest};
use stillyou::search::Checked;
use stillyou::text::{today, years};

use super::gallery_add::Add;
use super::gallery_due::Due;
use super::gallery_out::{Export, Share};
use super::people::{PeopleTask, new_leads};
use crate::hub::Models;
use crate::system::gallery_file::{self, Lock, PASSPHRASE, change};
use crate::system::{files, terminal};

#[derive(Subcommand)]
pub enum Task {
    Add(Add),
    /// List the cases
    List {
        gallery: PathBuf,
        #[arg(long)]
        json: bool,
    },
    Due(Due),
    Export(Export),
    Share(Share),
    /// Correct a case. An empty value clears a detail
    Correct {
        gallery: PathBuf,
        case: String,
        #[command(flatten)]
        changes: Box<Changes>,
    },
    /// Close a case as found. It is kept, but no longer searched
    Close {
        gallery: PathBuf,
        case: String,
    },
    /// Search a closed case again
    Reopen {
        gallery: PathBuf,
        case: String,
    },
    /// Remove cases, with their photos and features
    Remove {
        gallery: PathBuf,
        #[arg(required = true, value_name = "CASE")]
        cases: Vec<String>,
    },
    /// Mark that the person in these photos is not this case's child
    RuleOut {
        gallery: PathBuf,
        case: String,
        #[arg(required = true, value_name = "PHOTO")]
        photos: Vec<PathBuf>,
        /// As given to `search`
        #[arg(long, value_name = "N")]
        face: Option<usize>,
        /// Take the mark away
        #[arg(long)]
        undo: bool,
    },
    /// Take in another gallery. Its passphrase may be set in STILLYOU_OTHER_PASSPHRASE
    Merge {
        gallery: PathBuf,
        other: PathBuf,
    },
    #[command(flatten)]
    People(PeopleTask),
    /// Move the gallery to the matcher in use, from its kept crops
    Reembed {
        gallery: PathBuf,
    },
    /// Change the passphrase. The new one may be set in STILLYOU_NEW_PASSPHRASE
    Passphrase {
        gallery: PathBuf,
        /// Save without encryption
        #[arg(long)]
        no_passphrase: bool,
    },
}

#[derive(Args)]
#[group(required = true)]
pub struct Changes {
    /// A new case number
    #[arg(long, value_name = "CASE")]
    number: Option<String>,
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    sex: Option<String>,
    #[arg(long)]
    notes: Option<String>,
    #[arg(long, value_name = "DATE")]
    born: Option<String>,
    /// Whether a poster may be published
    #[arg(long, value_name = "yes|no")]
    consent: Option<String>,
    #[arg(long, value_name = "DATE")]
    missing_since: Option<String>,
    #[arg(long, value_name = "PLACE")]
    missing_from: Option<String>,
    #[arg(long)]
    marks: Option<String>,
    /// When last seen, with its unit
    #[arg(long)]
    height: Option<String>,
    #[arg(long)]
    hair: Option<String>,
    #[arg(long)]
    eyes: Option<String>,
    /// Whom a poster says to call
    #[arg(long)]
    call: Option<String>,
    /// When an estimate was last made
    #[arg(long, value_name = "DATE")]
    estimated: Option<String>,
    /// A kept column's text
    #[arg(long, value_name = "HEADING=TEXT", value_parser = heading_and_text)]
    kept: Vec<(String, String)>,
    /// The photo that --age, --taken or --drop-photo is about, from 1. Relatives' photos follow the child's
    #[arg(long, value_name = "N")]
    photo: Option<usize>,
    /// The age in that photo
    #[arg(long)]
    age: Option<String>,
    /// The date of that photo
    #[arg(long, value_name = "DATE")]
    taken: Option<String>,
    #[arg(long)]
    drop_photo: bool,
}

fn heading_and_text(given: &str) -> Result<(String, String), &'static str> {
    let parts = given.split_once('=').filter(|(heading, _)| !heading.trim().is_empty());
    parts.map(|(heading, text)| (heading.to_owned(), text.to_owned())).ok_or("write it as HEADING=TEXT")
}

impl From<Changes> for Correction {
    fn from(changes: Changes) -> Self {
        let Changes { number, name, sex, notes, born, photo, age, taken, drop_photo: drop, .. } = changes;
        let Changes { consent, missing_since, missing_from, marks, height, hair, eyes, call, estimated, kept, .. } =
            changes;
        let is_of_a_photo = age.is_some() || taken.is_some() || drop;
        Self {
            case: number,
            name,
            sex,
            notes,
            born,
            found: None,
            consent,
            missing_since,
            missing_from,
            marks,
            height,
            hair,
            eyes,
            call,
            estimated,
            columns: kept.into_iter().collect(),
            photos: Vec::from_iter(is_of_a_photo.then_some(PhotoCorrection { photo, age, taken, drop })),
        }
    }
}

fn edit(path: &Path, done: &str, edit: impl FnOnce(&mut Gallery) -> stillyou::Result<()>) -> Result<()> {
    change(path, |gallery| Ok(edit(gallery).map(|()| done.into())?))
}

impl Task {
    pub fn run(self, models: &Models) -> Result<()> {
        match self {
            Self::Add(add) => add.run(models),
            Self::People(task) => task.run(models),
            Self::List { gallery, json } => list(&gallery, json),
            Self::Due(due) => due.run(),
            Self::Export(export) => export.run(),
            Self::Share(share) => share.run(),
            Self::Correct { gallery, case, changes } => {
                edit(&gallery, "Corrected.", |gallery| gallery.correct(&case, (*changes).into(), today()))
            }
            Self::Close { gallery, case } => {
                edit(&gallery, "Closed as found.", |gallery| gallery.set_found(&case, true))
            }
            Self::Reopen { gallery, case } => edit(&gallery, "Reopened.", |gallery| gallery.set_found(&case, false)),
            Self::Remove { gallery, cases } => {
                edit(&gallery, "Removed.", |gallery| cases.iter().try_for_each(|case| gallery.remove(case)))
            }
            Self::RuleOut { gallery, case, photos, face, undo } => {
                let digests =
                    photos.iter().map(|photo| Ok(digest(&files::read(photo)?, face))).collect::<Result<Vec<_>>>()?;
                edit(&gallery, if undo { "No longer ruled out." } else { "Ruled out." }, |gallery| {
                    gallery.rule_out(&case, &digests, !undo)
                })
            }
            Self::Merge { gallery, other } => change(&gallery, |gallery| {
                const OTHER: &str = "STILLYOU_OTHER_PASSPHRASE";
                let setting = if std::env::var_os(OTHER).is_none() && std::env::var_os(PASSPHRASE).is_some() {
                    PASSPHRASE
                } else {
                    OTHER
                };
                let checked = Checked::of(gallery);
                let merged = gallery.merge(gallery_file::read(&other, setting)?.0, today())?;
                let notes: String = merged.notes.iter().map(|note| terminal::plain(&note.to_string()) + "\n").collect();
                let leads = new_leads(checked, gallery, models)?;
                Ok(format!("{notes}{leads}New cases: {}. Joined to yours: {}.", merged.added, merged.joined))
            }),
            Self::Reembed { gallery } => {
                let engine = models.engine(stillyou::Task::Read)?;
                edit(&gallery, "Moved to the matcher in use.", |gallery| block_on(engine.reembed(gallery)))
            }
            Self::Passphrase { gallery: path, no_passphrase } => {
                let (lock, (gallery, _)) = (Lock::take(&path)?, gallery_file::read(&path, PASSPHRASE)?);
                let passphrase =
                    (!no_passphrase).then(|| gallery_file::new_passphrase("STILLYOU_NEW_PASSPHRASE")).transpose()?;
                lock.save(&gallery, passphrase.as_deref())?;
                terminal::print("Changed.")
            }
        }
    }
}

/// The other facts are listed only where they are known.
const ALWAYS_LISTED: [&str; 5] = ["case", "name", "sex", "notes", "born"];

fn hundredths(age: f32) -> f64 {
    (f64::from(age) * 100.0).round() / 100.0
}

fn decision(Decision { person, outcome, by, on, why, similar, different, .. }: &Decision) -> Value {
    json!({ "person": person, "outcome": outcome, "by": by, "on": on, "why": why, "similar": similar, "different": different })
}

fn list(path: &Path, as_json: bool) -> Result<()> {
    let (gallery, _) = gallery_file::read(path, PASSPHRASE)?;
    if as_json {
        let describe = |case: &Case| {
            let mut described = json!(case.details);
            if let Some(facts) = described.as_object_mut() {
                let is_empty = |value: &Value| [json!(null), json!(""), json!({})].contains(value);
                facts.retain(|key, value| ALWAYS_LISTED.contains(&key.as_str()) || !is_empty(value));
            }
            let photos = case
                .photos
                .iter()
                .map(|photo| json!({ "photo": photo.file, "age": hundredths(photo.age), "taken": photo.taken }));
            (described["found"], described["photos"]) = (case.found.into(), photos.collect());
            let relative =
                |kin: &Relative| json!({ "photo": kin.file, "relation": kin.relation, "age": hundredths(kin.age) });
            if !case.decisions.is_empty() {
                described["decisions"] = case.decisions.iter().map(decision).collect();
            }
            if !case.relatives.is_empty() {
                described["relatives"] = case.relatives.iter().map(relative).collect();
            }
            described
        };
        return terminal::print(&terminal::json(
            &json!({ "cases": gallery.listed().into_iter().map(describe).collect::<Vec<_>>() }),
        )?);
    }
    let row = |case: &Case| {
        let details = case.details.clone();
        let relatives = case.relatives.iter().map(|kin| format!("{} ({})", years(kin.age), kin.relation));
        let ages: Vec<_> = case.photos.iter().map(|photo| years(photo.age).to_string()).chain(relatives).collect();
        let (sex, born) = (details.sex.map(|sex| sex.to_string()), details.born.map(|born| born.to_string()));
        vec![
            details.case,
            details.name,
            sex.unwrap_or_default(),
            born.unwrap_or_default(),
            ages.join(", "),
            case.status().into(),
            details.notes,
        ]
    };
    let header = ["Case", "Name", "Sex", "Born", "Ages in photos", "Status", "Notes"].map(String::from).into();
    let decisions = gallery.listed().into_iter().flat_map(|case| {
        let line = |made: &Decision| format!("Case {}: {}", case.details.case, made.words(Default::default()));
        case.decisions.iter().map(line).map(|line| format!("\n{}", terminal::plain(&line))).collect::<Vec<_>>()
    });
    terminal::print(
        &(terminal::table([header].into_iter().chain(gallery.listed().into_iter().map(row)))
            + &decisions.collect::<String>()),
    )
}
