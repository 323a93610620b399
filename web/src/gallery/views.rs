//! What the page shows of a gallery. `www/cases/types.d.ts` has the same shapes.

use serde::{Serialize, Serializer};
use stillyou::gallery::{Case, Gallery};
use stillyou::sheet::{Details, fold_case};

use super::locale::today;

/// Reaches JavaScript as a `Uint8Array`.
pub struct Jpeg<'a>(pub &'a [u8]);

impl Serialize for Jpeg<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

#[derive(Serialize)]
pub struct Listing<'a> {
    total: usize,
    fitting: usize,
    first: usize,
    cases: Vec<Listed<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed<'a> {
    case: &'a str,
    name: &'a str,
    found: bool,
    photos: usize,
    age_today: Option<f32>,
    jpeg: Jpeg<'a>,
}

impl<'a> Listing<'a> {
    /// Up to `count` of the cases that mention `filter`. Past the end, it gives the last page.
    pub fn of(gallery: &'a Gallery, filter: &str, first: usize, count: usize) -> Self {
        let wanted = fold_case(filter.trim());
        let fits = |Case { details, .. }: &&Case| {
            let texts = [&details.case, &details.name, &details.notes];
            wanted.is_empty() || texts.iter().any(|text| fold_case(text).contains(&wanted))
        };
        let fitting: Vec<_> = gallery.cases().filter(fits).collect();
        let first = first.min(fitting.len().saturating_sub(1) / count * count);
        let cases = fitting[first..].iter().take(count).map(|case| Listed {
            case: &case.details.case,
            name: &case.details.name,
            found: case.found,
            photos: case.photos.len(),
            age_today: case.age_on(today()),
            jpeg: Jpeg(&case.photos[0].face.jpeg),
        });
        Self { total: gallery.len(), fitting: fitting.len(), first, cases: cases.collect() }
    }
}

#[derive(Serialize)]
pub struct CaseView<'a> {
    details: &'a Details,
    found: bool,
    photos: Vec<PhotoView<'a>>,
}

#[derive(Serialize)]
struct PhotoView<'a> {
    file: &'a str,
    age: f32,
    jpeg: Jpeg<'a>,
}

impl<'a> CaseView<'a> {
    pub fn of(case: &'a Case) -> Self {
        let photos = case.photos.iter().map(|photo| PhotoView {
            file: &photo.file,
            age: photo.age,
            jpeg: Jpeg(&photo.face.jpeg),
        });
        Self { details: &case.details, found: case.found, photos: photos.collect() }
    }
}

#[derive(Serialize)]
pub struct Merged {
    pub added: usize,
    pub joined: usize,
    pub notes: Vec<String>,
}
