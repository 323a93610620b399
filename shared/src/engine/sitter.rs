//! A chosen face, ready to be drawn at any age.

use std::sync::{Arc, Mutex, PoisonError};

use image::RgbImage;

use super::Study;
use crate::aging::{Framing, Portrait};
use crate::face::{Face, advice};
use crate::photo::Photo;
use crate::text::Message;

/// It keeps only the head, so the rest of a large photo can be let go.
pub struct Sitter {
    pub(super) study: Study,
    advice: Vec<Message>,
    /// The most that the generator can fill. Every other cut is made from it.
    widest: Framing,
    portrait: Arc<Portrait>,
    cuts: Mutex<Vec<Cut>>,
}

/// A portrait that was asked for, and will be again at the next age.
struct Cut {
    framing: Framing,
    within: Option<u32>,
    portrait: Arc<Portrait>,
}

impl Sitter {
    pub(super) fn new(photo: &Photo, face: &Face, study: Study, widest: Framing) -> Self {
        let (portrait, advice) = rayon::join(|| Portrait::cut(photo, face, widest), || advice(photo, face));
        Self { study, advice, widest, portrait: portrait.into(), cuts: Mutex::default() }
    }

    /// What a better photo would have.
    pub fn advice(&self) -> Vec<Message> {
        self.advice.clone()
    }

    /// The portrait as it is, with at most `within` pixels along its longer side.
    pub fn original(&self, framing: Framing, within: Option<u32>) -> RgbImage {
        self.portrait(self.nearest_framing(framing), within).pixels().clone()
    }

    pub(super) fn nearest_framing(&self, wanted: Framing) -> Framing {
        if self.widest == Framing::Head { wanted } else { self.widest }
    }

    pub(super) fn portrait(&self, framing: Framing, within: Option<u32>) -> Arc<Portrait> {
        let cuts = || self.cuts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cut) = cuts().iter().find(|cut| (cut.framing, cut.within) == (framing, within)) {
            return cut.portrait.clone();
        }
        // Not under the lock: a thread that waits for its share of the cutting may take up another age of this face.
        let portrait = Arc::new(match within {
            None if framing == self.widest => return self.portrait.clone(),
            None => self.portrait.reframed(framing),
            Some(side) => self.portrait(framing, None).within(side),
        });
        cuts().push(Cut { framing, within, portrait: portrait.clone() });
        portrait
    }
}
