//! Brings two copies of one child's case together, fact by fact. A later edit is taken, and an older one is not. Where
//! both were edited apart, each gallery keeps its own, and is told.

use jiff::civil::Date;

use crate::cases::case::ages_differ;
use crate::cases::lineage::{Fact, Version};
use crate::cases::{Case, CasePhoto, Consent, Details, Digest, Relative};
use crate::text::{Message, plain, years};

impl Details {
    fn take_column(&mut self, fact: Fact, other: &Self) {
        self.columns.retain(|heading, _| Fact::column(heading) != fact);
        self.columns.extend(other.columns.clone().into_iter().filter(|(heading, _)| Fact::column(heading) == fact));
    }
}

impl Case {
    /// Returns what a caseworker should look at.
    pub(super) fn join(&mut self, others: &[&Self], today: Date) -> Vec<Message> {
        let before = self.clone();
        // What one copy teaches may settle what another left open.
        while others.iter().fold(false, |changed, other| self.absorb(other) | changed) {}
        let mut notes = self.changes_since(&before);
        notes.extend(others.iter().flat_map(|other| self.differences_from(other)));
        if self.timeline().check_since(&before.timeline(), today).is_err() {
            notes.push(self.note("merge-ages-disagree"));
        }
        notes
    }

    /// Whether anything changed.
    fn absorb(&mut self, other: &Self) -> bool {
        let (ours, theirs, mut changed) = (self.facts(), other.facts(), false);
        for (fact, version) in self.lineage.compare(&other.lineage) {
            let is_settled = match version {
                Version::Seen => false,
                _ if ours.get(&fact) == theirs.get(&fact) => true,
                Version::Later => self.take(fact, other),
                Version::Apart => self.combine(fact, other),
            };
            if is_settled {
                self.lineage.see(fact, &other.lineage);
                changed = true;
            }
        }
        changed
    }

    /// Whether it was taken. A merge never deletes a photo.
    fn take(&mut self, fact: Fact, other: &Self) -> bool {
        match fact {
            Fact::Name => self.details.name.clone_from(&other.details.name),
            Fact::Sex => self.details.sex = other.details.sex,
            Fact::Born => self.details.born = other.details.born,
            Fact::Notes => self.details.notes.clone_from(&other.details.notes),
            Fact::Found => self.found = other.found,
            Fact::UnclearStatus => self.details.unclear_status.clone_from(&other.details.unclear_status),
            Fact::Consent => self.details.consent = other.details.consent,
            Fact::MissingSince => self.details.missing_since = other.details.missing_since,
            Fact::MissingFrom => self.details.missing_from.clone_from(&other.details.missing_from),
            Fact::Marks => self.details.marks.clone_from(&other.details.marks),
            Fact::Height => self.details.height.clone_from(&other.details.height),
            Fact::Hair => self.details.hair.clone_from(&other.details.hair),
            Fact::Eyes => self.details.eyes.clone_from(&other.details.eyes),
            Fact::Call => self.details.call.clone_from(&other.details.call),
            Fact::Estimated => self.details.estimated = other.details.estimated,
            Fact::Column(_) => self.details.take_column(fact, &other.details),
            Fact::RuledOut(person) if other.ruled_out.contains(&person) => drop(self.ruled_out.insert(person)),
            Fact::RuledOut(person) => drop(self.ruled_out.remove(&person)),
            Fact::Photo(digest) => {
                let Some(given) = other.photo(digest) else { return false };
                if let Some(kept) = self.photos.iter_mut().find(|kept| kept.face.digest == digest) {
                    (kept.age, kept.taken) = (given.age, given.taken);
                } else if self.relative_like(&given.face).is_some() {
                    return false;
                } else if self.photo_like(&given.face).is_none() {
                    self.photos.push(given.clone());
                }
            }
            Fact::Relative(digest) => {
                let given = other.relative(digest).filter(|given| self.photo_like(&given.face).is_none());
                let Some(given) = given else { return false };
                if let Some(kept) = self.relatives.iter_mut().find(|kept| kept.face.digest == digest) {
                    (kept.relation, kept.age) = (given.relation.clone(), given.age);
                } else if self.relative_like(&given.face).is_none() {
                    self.relatives.push(given.clone());
                }
            }
        }
        true
    }

    /// Whether one value holds both: the lines of both notes, or the fuller of two names or dates that agree.
    fn combine(&mut self, fact: Fact, other: &Self) -> bool {
        let (kept, given) = (&mut self.details, &other.details);
        let learnt = kept.learnt(given);
        match fact {
            Fact::Notes => kept.notes = learnt.notes,
            // A cleared fact is no less full: it was found to be wrong.
            Fact::Name if !kept.name.is_empty() && learnt.name == given.name => kept.name = learnt.name,
            Fact::Born if kept.born.is_some() && learnt.born == given.born => kept.born = learnt.born,
            Fact::MissingSince if kept.missing_since.is_some() && learnt.missing_since == given.missing_since => {
                kept.missing_since = learnt.missing_since;
            }
            // A poster can't be called back, so a refusal on either side holds.
            Fact::Consent if given.consent == Some(Consent::Withheld) => kept.consent = given.consent,
            Fact::Estimated => kept.estimated = learnt.estimated,
            Fact::Column(_) => kept.take_column(fact, &learnt),
            _ => return false,
        }
        self.lineage.stamp(fact);
        true
    }

    fn photo(&self, digest: Digest) -> Option<&CasePhoto> {
        self.photos.iter().find(|photo| photo.face.digest == digest)
    }

    fn relative(&self, digest: Digest) -> Option<&Relative> {
        self.relatives.iter().find(|relative| relative.face.digest == digest)
    }

    fn note(&self, key: &'static str) -> Message {
        Message::new(key).quoting("case", &self.details.case)
    }

    /// What the join overwrote.
    fn changes_since(&self, before: &Self) -> Vec<Message> {
        let now = self.facts();
        let change = |(fact, old): (Fact, String)| {
            let new = now.get(&fact).map_or("", String::as_str);
            match fact {
                _ if new == old => None,
                Fact::Found => Some(self.note(if self.found { "merge-closed" } else { "merge-reopened" })),
                Fact::Notes | Fact::Column(_) if old.lines().all(|line| new.contains(line)) => None,
                Fact::Estimated => None,
                Fact::RuledOut(_) => Some(self.note("merge-not-ruled-out")),
                Fact::Photo(digest) => {
                    let (kept, old) = self.photo(digest).zip(before.photo(digest))?;
                    Some(self.note("merge-age-corrected").with("old", years(old.age)).with("new", years(kept.age)))
                }
                _ => Some(self.note("merge-corrected").quoting("old", &old).quoting("new", new)),
            }
        };
        before.facts().into_iter().filter_map(change).collect()
    }

    /// What the other copy says that is neither taken nor out of date.
    fn differences_from(&self, other: &Self) -> Vec<Message> {
        let (ours, theirs) = (self.facts(), other.facts());
        let whose = |file: &str| self.note("merge-child-or-relative").quoting("file", file);
        let differs = |kept: &str, given: &str| {
            (plain(kept) != plain(given))
                .then(|| self.note("merge-differs").quoting("kept", kept).quoting("given", given))
        };
        let difference = |(fact, version): (Fact, Version)| {
            let [kept, given] = [&ours, &theirs].map(|facts| facts.get(&fact).map_or("", String::as_str));
            match fact {
                _ if version == Version::Seen => None,
                Fact::Found => Some(self.note(if other.found { "merge-found-there" } else { "merge-open-there" })),
                Fact::RuledOut(_) => None,
                Fact::Photo(digest) => match (self.photo(digest), other.photo(digest)) {
                    (Some(kept), Some(given)) => ages_differ(kept.age, given.age)
                        .then(|| self.note("merge-other-age").with("age", years(given.age))),
                    (Some(kept), None) if other.photo_like(&kept.face).is_none() => {
                        Some(self.note("merge-dropped-there").quoting("file", &kept.file))
                    }
                    (None, Some(given)) => self.relative_like(&given.face).map(|kept| whose(&kept.file)),
                    _ => None,
                },
                Fact::Relative(digest) => match (self.relative(digest), other.relative(digest)) {
                    (Some(_), Some(_)) => differs(kept, given),
                    (Some(kept), None) => Some(self.note("merge-dropped-there").quoting("file", &kept.file)),
                    (None, given) => self.photo_like(&given?.face).map(|kept| whose(&kept.file)),
                },
                _ => differs(kept, given),
            }
        };
        self.lineage.compare(&other.lineage).into_iter().filter_map(difference).collect()
    }
}
