//! Which child a case is, and which edits it has seen. Both travel with the file, so that a merge need not guess.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::{Case, Digest};

/// Drawn when a case is made. It tells nothing of the child.
pub(crate) type Identity = [u8; 16];
/// Drawn for each edit. Clocks can't be trusted to order edits, and a copied file has no office of its own.
type Stamp = [u8; 8];

/// A part of a case that is edited on its own. The number is not one: each office keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Fact {
    Name,
    Sex,
    Born,
    Notes,
    Found,
    Photo(Digest),
    RuledOut(Digest),
    Relative(Digest),
    UnclearStatus,
    Consent,
    MissingSince,
    MissingFrom,
    Marks,
    Height,
    Hair,
    Eyes,
    Call,
    Estimated,
    /// A kept column, by the hash of its heading.
    Column(Digest),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lineage {
    /// Several, once cases that began apart have been joined.
    pub(super) identities: BTreeSet<Identity>,
    /// A fact that was cleared or dropped keeps its stamps, so an older copy can't bring it back.
    stamps: BTreeMap<Fact, BTreeSet<Stamp>>,
}

/// How another copy's version of a fact stands to this one's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    /// It holds no edit that this copy has not seen.
    Seen,
    /// It has seen every edit of this copy, and has more.
    Later,
    /// Each was edited without the other.
    Apart,
}

pub(super) fn drawn<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

fn hashed<const N: usize>(value: &impl Serialize) -> [u8; N] {
    *Sha256::digest(postcard::to_stdvec(value).expect("memory can be written")).first_chunk().expect("a hash is longer")
}

impl Fact {
    pub(super) fn column(heading: &str) -> Self {
        Self::Column(hashed(&heading))
    }
}

impl Lineage {
    /// Each fact that `other` has ever had.
    pub(super) fn compare(&self, other: &Self) -> Vec<(Fact, Version)> {
        let version = |fact: &Fact, theirs: &BTreeSet<Stamp>| match self.stamps.get(fact) {
            Some(ours) if theirs.is_subset(ours) => Version::Seen,
            Some(ours) if !ours.is_subset(theirs) => Version::Apart,
            _ => Version::Later,
        };
        other.stamps.iter().map(|(fact, theirs)| (*fact, version(fact, theirs))).collect()
    }

    /// Counts `other`'s edits of a fact as seen.
    pub(super) fn see(&mut self, fact: Fact, other: &Self) {
        self.stamps.entry(fact).or_default().extend(other.stamps.get(&fact).into_iter().flatten());
    }

    pub(super) fn forget(&mut self, is_forgotten: impl Fn(&Fact) -> bool) {
        self.stamps.retain(|fact, _| !is_forgotten(fact));
    }

    pub(super) fn stamp(&mut self, fact: Fact) {
        self.stamps.entry(fact).or_default().insert(drawn());
    }
}

impl Case {
    /// Each fact that is known, as text.
    pub(super) fn facts(&self) -> BTreeMap<Fact, String> {
        let details = [
            (Fact::Name, self.details.name.clone()),
            (Fact::Sex, self.details.sex.map(|sex| sex.to_string()).unwrap_or_default()),
            (Fact::Born, self.details.born.map(String::from).unwrap_or_default()),
            (Fact::Notes, self.details.notes.clone()),
            (Fact::Found, self.found.to_string()),
            (Fact::UnclearStatus, self.details.unclear_status.clone()),
            (Fact::Consent, self.details.consent.map(|consent| consent.to_string()).unwrap_or_default()),
            (Fact::MissingSince, self.details.missing_since.map(String::from).unwrap_or_default()),
            (Fact::MissingFrom, self.details.missing_from.clone()),
            (Fact::Marks, self.details.marks.clone()),
            (Fact::Height, self.details.height.clone()),
            (Fact::Hair, self.details.hair.clone()),
            (Fact::Eyes, self.details.eyes.clone()),
            (Fact::Call, self.details.call.clone()),
            (Fact::Estimated, self.details.estimated.map(String::from).unwrap_or_default()),
        ];
        let columns = self.details.columns.iter().map(|(heading, value)| (Fact::column(heading), value.clone()));
        let photos = self.photos.iter().map(|photo| {
            (
                Fact::Photo(photo.face.digest),
                format!("{} {}", photo.age, photo.taken.map(String::from).unwrap_or_default()),
            )
        });
        let ruled_out = self.ruled_out.iter().map(|photo| (Fact::RuledOut(*photo), true.to_string()));
        let relatives = self
            .relatives
            .iter()
            .map(|kin| (Fact::Relative(kin.face.digest), format!("{}, {}", kin.relation, kin.age)));
        details
            .into_iter()
            .chain(columns)
            .chain(photos)
            .chain(ruled_out)
            .chain(relatives)
            .filter(|(_, value)| !value.is_empty())
            .collect()
    }

    /// As a new child's, whom no other gallery knows.
    pub(super) fn begun(mut self) -> Self {
        self.lineage.identities.insert(drawn());
        self.facts().into_keys().for_each(|fact| self.lineage.stamp(fact));
        self
    }

    /// With a lineage made from what it says, which every copy of a file without lineages arrives at by itself.
    pub(super) fn with_derived_lineage(mut self) -> Self {
        let (details, first_photo) = (&self.details, self.photos.first().map(|photo| photo.face.digest));
        let identity = hashed(&(&details.case, &details.name, details.sex, details.born, first_photo));
        let stamps =
            self.facts().into_iter().map(|(fact, value)| (fact, [hashed(&(identity, value))].into())).collect();
        self.lineage = Lineage { identities: [identity].into(), stamps };
        self
    }

    /// Makes a change, and stamps each fact that it touched.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let (before, outcome) = (self.facts(), change(self));
        let after = self.facts();
        let touched: BTreeSet<_> =
            before.keys().chain(after.keys()).filter(|fact| before.get(fact) != after.get(fact)).collect();
        touched.into_iter().for_each(|fact| self.lineage.stamp(*fact));
        outcome
    }
}
