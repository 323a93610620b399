//! Writes a set photo by photo, so that a run that was stopped goes on where it was.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use stillyou::face::{Face, MatcherId};

use super::source::{Item, Items};
use super::{CANVAS_BYTES, CANVASES, CARD, Entry, FEATURES, FORMAT, JOURNAL, Sample, SetCard, read_card};
use crate::system::files;

const SKIPPED: &str = "skipped.csv";

pub struct Embedded {
    /// Equal for duplicates.
    pub content: u64,
    pub face: Option<Face>,
    pub reading: Vec<f32>,
    pub canvas: Vec<u8>,
}

pub struct Writer {
    folder: PathBuf,
    card: SetCard,
    journal: File,
    features: File,
    canvases: File,
    /// Eight bytes for each kept photo.
    seen: HashSet<u64>,
    pub written: usize,
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(*Sha256::digest(bytes).first_chunk().expect("a digest has 32 bytes"))
}

fn stamp(item: &Item) -> String {
    let file = std::fs::metadata(&item.photo).map(|file| (file.len(), file.modified().ok())).ok();
    format!("{:x}", fingerprint(format!("{:?} {:?} {file:?}", item.photo, item.labels).as_bytes()))
}

fn entries(folder: &Path) -> Result<impl Iterator<Item = (usize, Entry)> + use<>> {
    let lines = BufReader::new(File::open(folder.join(JOURNAL))?).split(b'\n');
    Ok(lines.map_while(|line| line.ok().and_then(|line| Some((line.len() + 1, serde_json::from_slice(&line).ok()?)))))
}

impl Writer {
    pub fn open(folder: &Path, matcher: MatcherId, [width, views]: [usize; 2], has_pictures: bool) -> Result<Self> {
        let card = SetCard { format: FORMAT, matcher, width, views, has_pictures, complete: false };
        files::create_folder(folder)?;
        if folder.join(CARD).exists() {
            let same = SetCard { complete: false, ..read_card(folder)? } == card;
            ensure!(
                same,
                "{}: this set was made with another matcher or other options. Give -o a new folder.",
                folder.display()
            );
        } else {
            let empty = folder.read_dir()?.next().is_none();
            ensure!(empty, "{}: this folder holds other files. Give -o a new folder.", folder.display());
        }
        files::write(&folder.join(CARD), &serde_json::to_vec_pretty(&card)?)?;
        let open = |name: &str| {
            let path = folder.join(name);
            OpenOptions::new().create(true).read(true).append(true).open(&path).with_context(|| files::name(&path))
        };
        let (journal, features, canvases) = (open(JOURNAL)?, open(FEATURES)?, open(CANVASES)?);
        ensure!(journal.try_lock().is_ok(), "{}: another run is preparing this set", folder.display());
        Ok(Self { folder: folder.to_owned(), card, journal, features, canvases, seen: HashSet::new(), written: 0 })
    }

    /// Takes from `items` those that an earlier run finished, and forgets whatever followed them.
    pub fn resume(&mut self, items: &mut Peekable<Items>) -> Result<()> {
        let sizes = [4 * self.card.width * self.card.views, usize::from(self.card.has_pictures) * CANVAS_BYTES];
        let files = [&self.journal, &self.features, &self.canvases];
        let on_disk = files.map(|file| file.metadata().map_or(0, |file| file.len() as usize));
        let mut kept = [0; 3];
        for (length, entry) in entries(&self.folder)? {
            let count = self.seen.len() + usize::from(entry.skipped.is_none());
            let needed = [kept[0] + length, count * sizes[0], count * sizes[1]];
            let whole = needed.iter().zip(on_disk).all(|(needed, there)| *needed <= there);
            if !whole || items.next_if(|item| stamp(item) == entry.stamp).is_none() {
                break;
            }
            self.seen.extend(entry.content);
            (kept, self.written) = (needed, self.written + 1);
        }
        Ok(files.into_iter().zip(kept).try_for_each(|(file, length)| file.set_len(length as u64))?)
    }

    /// Forgets what an earlier run wrote.
    pub fn restart(&mut self) -> Result<()> {
        self.resume(&mut (Box::new(std::iter::empty()) as Items).peekable())
    }

    pub fn add(&mut self, item: Item, embedded: Result<Embedded, String>) -> Result<()> {
        let embedded = embedded.and_then(|embedded| match self.seen.insert(embedded.content) {
            true => Ok(embedded),
            false => Err("it is a duplicate of an earlier photo".into()),
        });
        let (content, face) = embedded.as_ref().map_or((None, None), |kept| (Some(kept.content), kept.face));
        let stamp = stamp(&item);
        let photo = item.photo.to_string_lossy().into_owned().into();
        let sample = Sample { photo, labels: item.labels.unwrap_or_default(), face };
        let entry = Entry { stamp, content, skipped: embedded.as_ref().err().cloned(), sample };
        let mut write = || -> Result<()> {
            if let Ok(kept) = &embedded {
                self.features.write_all(bytemuck::cast_slice(&kept.reading))?;
                self.canvases.write_all(&kept.canvas)?;
            }
            Ok(self.journal.write_all((serde_json::to_string(&entry)? + "\n").as_bytes())?)
        };
        write().with_context(|| files::name(&self.folder))?;
        self.written += 1;
        Ok(())
    }

    /// Lists what was skipped, and marks the set as complete.
    pub fn finish(self, source: &Path) -> Result<()> {
        let skipped = || -> Result<_> {
            Ok(entries(&self.folder)?.filter_map(|(_, entry)| Some([files::name(&entry.sample.photo), entry.skipped?])))
        };
        for [photo, reason] in skipped()? {
            eprintln!("Skipped {}", crate::system::terminal::plain(&format!("{photo}: {reason}")));
        }
        files::write(&self.folder.join(SKIPPED), &stillyou::cases::to_csv(["photo", "reason"], skipped()?))?;
        ensure!(!self.seen.is_empty(), "{}: it holds no photo that can be used", source.display());
        [&self.features, &self.canvases, &self.journal].into_iter().try_for_each(File::sync_data)?;
        files::write(&self.folder.join(CARD), &serde_json::to_vec_pretty(&SetCard { complete: true, ..self.card })?)?;
        eprintln!("Prepared {} photos and skipped {}.", self.seen.len(), self.written - self.seen.len());
        Ok(())
    }
}
