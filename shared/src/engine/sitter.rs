//! A chosen face, ready to be drawn at any age.

use std::sync::{Arc, Mutex, PoisonError};

use image::RgbImage;

use super::{OpenPhoto, Study};
use crate::aging::{Framing, Portrait};
use crate::face::{Face, advice};
use crate::photo::Photo;
use crate::text::Message;

pub struct Sitter {
    photo: Arc<Photo>,
    face: Face,
    pub(super) study: Study,
    /// Whether the generator edits the photo, and so can fill any framing.
    is_edited: bool,
    cuts: Mutex<Vec<Cut>>,
}

/// A portrait that was asked for, and will be again at the next age.
struct Cut {
    framing: Framing,
    within: Option<u32>,
    portrait: Arc<Portrait>,
}

impl Sitter {
    pub(super) fn new(open: &OpenPhoto, face: Face, study: Study, is_edited: bool) -> Self {
        Self { photo: open.photo.clone(), face, study, is_edited, cuts: Mutex::default() }
    }

    /// What a better photo would have.
    pub fn advice(&self) -> Vec<Message> {
        advice(&self.photo, &self.face)
    }

    /// The portrait as it is, with at most `within` pixels along its longer side.
    pub fn original(&self, framing: Framing, within: Option<u32>) -> RgbImage {
        self.portrait(self.nearest_framing(framing), within).pixels().clone()
    }

    pub(super) fn nearest_framing(&self, wanted: Framing) -> Framing {
        if self.is_edited { wanted } else { Framing::Canvas }
    }

    pub(super) fn portrait(&self, framing: Framing, within: Option<u32>) -> Arc<Portrait> {
        let cuts = || self.cuts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cut) = cuts().iter().find(|cut| (cut.framing, cut.within) == (framing, within)) {
            return cut.portrait.clone();
        }
        // Not under the lock: a thread that waits for its share of the cutting may take up another age of this face.
        let portrait = Arc::new(match within {
            None => Portrait::cut(&self.photo, &self.face, framing),
            Some(side) => self.portrait(framing, None).within(side),
        });
        cuts().push(Cut { framing, within, portrait: portrait.clone() });
        portrait
    }
}
