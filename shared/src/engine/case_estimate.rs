//! The estimate of one of a gallery's cases.

use super::{Engine, Offer, OpenPhoto, best_start};
use crate::aging::{Aging, Estimate};
use crate::cases::Case;
use crate::text::{Error, Message, Result};

impl Engine {
    /// Of a child who is `age` today. It starts from the child's best photo.
    pub async fn estimate_case(&self, case: &Case, age: f32) -> Result<Estimate> {
        case.details.picture_bar(case.found, case.photos.len()).map_or(Ok(()), Err)?;
        let (mut best, mut cause) = (None, Error::from(Message::new("row-no-photo")));
        for photo in &case.photos {
            match self.choose(&OpenPhoto::kept(&photo.face)?, None).await {
                Ok(sitter) => {
                    let offer = Offer { age: photo.age, flaws: sitter.advice().len() };
                    if best.as_ref().is_none_or(|(kept, _)| best_start(&[*kept, offer]) == Some(1)) {
                        best = Some((offer, sitter));
                    }
                }
                Err(unclear @ Error::UnclearFace) => cause = unclear,
                Err(other) => return Err(other),
            }
        }
        let (start, sitter) = best.ok_or(cause)?;
        self.estimate(&sitter, Aging { from: start.age, to: self.target_for(age)?, sex: case.details.sex }).await
    }
}
