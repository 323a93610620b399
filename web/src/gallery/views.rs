//! What the page shows of a gallery.

use serde::{Deserialize, Serialize, Serializer};
use stillyou::cases::{Added, Case, Details, Gallery};
use tsify::Tsify;

use crate::locale::{Words, today};

#[derive(Serialize, Tsify)]
pub(super) struct Jpeg(
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub(super) Vec<u8>,
);

fn as_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

#[derive(Deserialize, Tsify)]
pub struct Filter {
    /// Sought in a case's number, name, notes and kept columns.
    words: String,
    group: Group,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Group {
    All,
    Open,
    Due,
    Photoless,
    Found,
}

impl Filter {
    pub(super) fn fitting<'a>(&self, gallery: &'a Gallery) -> impl Iterator<Item = &'a Case> {
        let group = self.group;
        let is_in_group = move |case: &&Case| match group {
            Group::All => true,
            Group::Open => !case.found,
            Group::Due => case.is_due(today()),
            Group::Photoless => case.photos.is_empty(),
            Group::Found => case.found,
        };
        gallery.mentioning(&self.words).into_iter().filter(is_in_group)
    }
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    total: usize,
    fitting: usize,
    /// The place of the page's first case among those that fit.
    first: usize,
    cases: Vec<Listed>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Listed {
    case: String,
    name: String,
    found: bool,
    photos: usize,
    /// In whole years.
    age_today: Option<u32>,
    due: bool,
    /// For an open case, whether its consent or its status keeps it from posters.
    barred: bool,
    jpeg: Option<Jpeg>,
}

impl Listing {
    /// Up to `count` of the cases that fit. Past the end, it gives the last page.
    pub(super) fn of(gallery: &Gallery, filter: &Filter, first: usize, count: usize) -> Self {
        let fitting: Vec<_> = filter.fitting(gallery).collect();
        let first = first.min(fitting.len().saturating_sub(1) / count * count);
        let cases = fitting[first..].iter().take(count).map(|case| Listed {
            case: case.details.case.clone(),
            name: case.details.name.clone(),
            found: case.found,
            photos: case.photos.len(),
            age_today: case.age_on(today()).map(|age| age as u32),
            due: case.is_due(today()),
            barred: !case.found && case.details.poster_bar(false).is_some(),
            jpeg: case.photos.first().map(|photo| Jpeg(photo.face.jpeg.clone())),
        });
        Self { total: gallery.len(), fitting: fitting.len(), first, cases: cases.collect() }
    }
}

#[derive(Serialize, Tsify)]
pub struct CaseView {
    details: Details,
    found: bool,
    photos: Vec<PhotoView>,
    decisions: Vec<Words>,
}

#[derive(Serialize, Tsify)]
struct PhotoView {
    file: String,
    age: f32,
    taken: Option<String>,
    /// If it is a relative's.
    relation: Option<String>,
    jpeg: Jpeg,
}

impl CaseView {
    pub(super) fn of(case: &Case) -> Self {
        let photos = case.photos.iter().map(|photo| PhotoView {
            file: photo.file.clone(),
            age: photo.age,
            taken: photo.taken.map(String::from),
            relation: None,
            jpeg: Jpeg(photo.face.jpeg.clone()),
        });
        let relatives = case.relatives.iter().map(|kin| PhotoView {
            file: kin.file.clone(),
            age: kin.age,
            taken: None,
            relation: Some(kin.relation.clone()),
            jpeg: Jpeg(kin.face.jpeg.clone()),
        });
        Self {
            details: case.details.clone(),
            found: case.found,
            photos: photos.chain(relatives).collect(),
            decisions: case.decisions.iter().map(|decision| Words::of(|language| decision.words(language))).collect(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Addition {
    pub(super) what: Added,
    pub(super) remarks: Vec<Words>,
}

#[derive(Serialize, Tsify)]
pub struct Merged {
    pub(super) added: usize,
    pub(super) joined: usize,
    pub(super) notes: Vec<Words>,
}
