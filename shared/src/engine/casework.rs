//! The engine's work on a gallery: reading faces for it, searching it, and aging its candidates.

use super::{Engine, Look, OpenPhoto};
use crate::aging::Aging;
use crate::cases::{Entry, FaceRecord, Gallery, digest, origin_of};
use crate::face::{Face, Reading, blur};
use crate::photo::{Photo, encode};
use crate::print::Aged;
use crate::search::{Candidate, Query, Results, Search};
use crate::text::{Error, Message, Result};

/// A report shows it small, and holds many.
const AGED_SIDE: u32 = 440;

impl Engine {
    pub fn new_gallery(&self) -> Result<Gallery> {
        let matcher = self.matcher()?;
        Ok(Gallery::of(matcher.id().clone(), matcher.width()))
    }

    /// Refuses a gallery that was made with another matcher.
    pub fn accept(&self, gallery: &Gallery) -> Result<()> {
        gallery.matcher().require(self.matcher()?.id(), "gallery")
    }

    /// Moves a gallery to this engine's matcher, by reading its kept portraits again.
    pub async fn reembed(&self, gallery: &mut Gallery) -> Result<()> {
        let mut readings = Vec::new();
        for face in gallery.faces() {
            readings.push(self.read_kept(face).await?);
        }
        gallery.faces_mut().zip(readings).for_each(|(face, read)| face.renew(read));
        (gallery.matcher, gallery.width) = (self.matcher()?.id().clone(), self.matcher()?.width());
        Ok(())
    }

    /// Reads up to `most` of the [outdated](Gallery::outdated) photos again, so that old and new cases score alike.
    pub async fn update(&self, gallery: &mut Gallery, most: usize) -> Result<()> {
        self.accept(gallery)?;
        for face in gallery.faces_mut().filter(|face| face.is_outdated()).take(most) {
            face.renew(self.read_kept(face).await?);
        }
        Ok(())
    }

    async fn read_kept(&self, record: &FaceRecord) -> Result<Reading> {
        let small = OpenPhoto::with_faces(Photo::decode(&record.jpeg)?, vec![record.face]);
        self.read(&small, &record.face).await
    }

    async fn read(&self, open: &OpenPhoto, face: &Face) -> Result<Reading> {
        let face = self.aligned(open, face).await?;
        let crop = face.crop(open.photo());
        Ok(Reading { features: self.matcher()?.reading(&crop).await?, blur: blur(&face, &crop) })
    }

    /// What a gallery keeps of a photo, and a search compares. `number` is as for [`Engine::choose`].
    pub async fn record(&self, file: &[u8], number: Option<usize>) -> Result<FaceRecord> {
        let open = self.open(file).await?;
        let face = open.face(number)?;
        FaceRecord::new(digest(file, number), open.photo(), &face, self.read(&open, &face).await?)
    }

    /// The record to add with `entry`. A sheet that is added again is spared the work of finding its faces.
    pub async fn record_for(&self, gallery: &Gallery, entry: &Entry, file: &[u8]) -> Result<FaceRecord> {
        let origin = origin_of(file);
        let digest = origin.map_or_else(|| digest(file, entry.face), |(digest, _)| digest);
        let is_whole = |known: &FaceRecord| entry.relation.is_some() || !gallery.would_enlarge(known);
        match (gallery.known_face(&entry.details.case, &digest).filter(is_whole), origin) {
            (Some(known), _) => Ok(known),
            (None, Some((_, face))) => {
                let open = OpenPhoto::with_faces(Photo::decode(file)?, vec![face]);
                FaceRecord::new(digest, open.photo(), &face, self.read(&open, &face).await?)
            }
            (None, None) => self.record(file, entry.face).await,
        }
    }

    /// For many searches of one gallery, keep a [`Search`] instead.
    pub fn search(&self, gallery: &Gallery, query: &Query) -> Result<Results> {
        self.accept(gallery)?;
        Search::new(gallery, self.fam()?, query)?.rank(gallery, self.fam()?, query)
    }

    /// It can't with a matcher that has no generator.
    pub fn draws(&self) -> bool {
        self.generator.is_some()
    }

    /// The candidate's best photo, at the found person's age. A face that can't be placed gets no estimate.
    pub async fn aged_candidate(
        &self,
        gallery: &Gallery,
        candidate: &Candidate,
        query: &Query,
    ) -> Result<Option<Aged>> {
        if !self.draws() {
            return Ok(None);
        }
        let case = gallery.case(&candidate.case)?;
        let which = || Message::new("gallery-which-photo").counting(case.photos.len());
        let old = case.photos.get(candidate.photo).ok_or_else(which)?;
        let sitter = match self.choose(&OpenPhoto::kept(&old.face)?, None).await {
            Err(Error::UnclearFace) => return Ok(None),
            sitter => sitter?,
        };
        let aging = Aging { from: old.age, to: self.target_for(query.age().round())?, sex: case.details.sex };
        let estimate = self.estimate(&sitter, Look { within: Some(AGED_SIDE), ..aging.into() }).await?;
        Ok(Some(Aged { age: aging.to, jpeg: encode::jpeg(&estimate.picture, encode::Making::Computed)? }))
    }
}
