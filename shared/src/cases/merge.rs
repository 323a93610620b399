//! Takes in another office's gallery. Offices reuse each other's case numbers, so a number alone joins nothing.

use super::case::{ages_differ, key};
use super::{Case, Gallery};
use crate::text::{Message, Result, years};

#[derive(Default)]
pub struct Merged {
    pub added: usize,
    pub joined: usize,
    /// What a caseworker should look at.
    pub notes: Vec<Message>,
}

impl Case {
    fn is_same_child(&self, other: &Self) -> bool {
        let share_a_photo = other.photos.iter().any(|photo| self.photo_like(&photo.face).is_some());
        let both_named = !self.details.name.is_empty() && !other.details.name.is_empty();
        self.details.conflict(&other.details).is_none() && (share_a_photo || both_named)
    }

    fn join(&mut self, other: Self, notes: &mut Vec<Message>) {
        let note = |key| Message::new(key).with("case", &self.details.case);
        if other.found && !self.found {
            notes.push(note("merge-found-there"));
        }
        let other_age = note("merge-other-age");
        for photo in other.photos {
            match self.photo_like(&photo.face) {
                Some(kept) if ages_differ(kept.age, photo.age) => {
                    notes.push(other_age.clone().with("age", years(photo.age)))
                }
                Some(_) => {}
                None => self.photos.push(photo),
            }
        }
        self.ruled_out.extend(other.ruled_out);
        self.details.learn(&other.details);
    }
}

impl Gallery {
    /// Loses no case of either, and adds nothing the second time.
    pub fn merge(&mut self, other: Self) -> Result<Merged> {
        other.matcher.require(&self.matcher, "other gallery")?;
        other.cases().flat_map(|case| &case.photos).try_for_each(|photo| photo.face.matcher_fits(self.width))?;
        self.make_room(other.len())?;
        let mut merged = Merged::default();
        for mut case in other.cases.into_values() {
            let number = case.details.case.clone();
            let mut numbers = [number.clone()].into_iter().chain((2..).map(|copy| format!("{number} ({copy})")));
            let place =
                numbers.find(|number| self.cases.get(&key(number)).is_none_or(|kept| kept.is_same_child(&case)));
            let place = place.expect("the numbers never end");
            if let Some(kept) = self.cases.get_mut(&key(&place)) {
                kept.join(case, &mut merged.notes);
                merged.joined += 1;
                continue;
            }
            if place != number {
                merged.notes.push(Message::new("merge-renamed").with("case", number).with("new", &place));
            }
            case.details.case = place;
            self.cases.insert(key(&case.details.case), case);
            merged.added += 1;
        }
        Ok(merged)
    }
}
