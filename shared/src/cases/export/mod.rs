//! A gallery as a sheet and its portraits, which an import takes back.

mod cells;
mod decisions;
mod portrait;

use std::collections::BTreeSet;

pub(super) use cells::unguarded;
pub use decisions::{EXPORTED_DECISIONS, is_exported_decisions};
pub use portrait::is_exported_portrait;
pub(crate) use portrait::origin_of;

use super::layout::{KEPT, has_a_meaning};
use super::{Case, FaceRecord, Field, file_stem};
use crate::text::Period;

pub const EXPORTED_SHEET: &str = "cases.csv";
pub const EXPORTED_PHOTOS: &str = "photos";

const FIELDS: [Field; 19] = [
    Field::Case,
    Field::Photo,
    Field::Age,
    Field::Taken,
    Field::Relation,
    Field::Name,
    Field::Sex,
    Field::Born,
    Field::Status,
    Field::Consent,
    Field::MissingSince,
    Field::MissingFrom,
    Field::Marks,
    Field::Height,
    Field::Hair,
    Field::Eyes,
    Field::Call,
    Field::Estimated,
    Field::Notes,
];

/// From the file's first bytes.
pub fn is_exported_sheet(start: &[u8]) -> bool {
    start.starts_with(format!("\u{FEFF}{}", FIELDS.map(Field::name).join(",")).as_bytes())
}

/// Also after a spreadsheet has moved or dropped some columns.
pub(super) fn is_from_an_export(headings: &[String]) -> bool {
    [Field::Case, Field::Estimated].iter().all(|field| headings.iter().any(|heading| heading == field.name()))
}

/// One photo of a case.
struct Shot<'a> {
    path: String,
    face: &'a FaceRecord,
    age: f32,
    taken: Option<Period>,
    relation: &'a str,
}

fn shots(case: &Case) -> impl Iterator<Item = Shot<'_>> {
    let own = case.photos.iter().map(|photo| (&photo.face, photo.age, photo.taken, ""));
    let relatives = case.relatives.iter().map(|kin| (&kin.face, kin.age, None, kin.relation.as_str()));
    own.chain(relatives).zip(1..).map(|((face, age, taken, relation), number)| {
        // A dot is in no stem but before its hash, so no two cases share a name.
        let whose = if relation.is_empty() { "" } else { ".relative" };
        let path = format!("{EXPORTED_PHOTOS}/{}.{number}{whose}.jpg", file_stem(&case.details.case));
        Shot { path, face, age, taken, relation }
    })
}

fn cell(field: Field, case: &Case, shot: Option<&Shot>) -> String {
    let details = &case.details;
    match (field, shot) {
        (Field::Case, _) => cells::guarded(&details.case),
        (Field::Photo, Some(shot)) => shot.path.clone(),
        (Field::Age, Some(shot)) => ((shot.age * 100.0).round() / 100.0).to_string(),
        (Field::Taken, Some(shot)) => cells::dated(shot.taken),
        (Field::Relation, Some(shot)) => cells::guarded(shot.relation),
        (_, Some(shot)) if !shot.relation.is_empty() => String::new(),
        (Field::Name, _) => cells::guarded(&details.name),
        (Field::Sex, _) => details.sex.map(|sex| sex.to_string()).unwrap_or_default(),
        (Field::Born, _) => cells::dated(details.born),
        (Field::Status, _) => cells::guarded(case.status()),
        (Field::Consent, _) => details.consent.map(|consent| consent.to_string()).unwrap_or_default(),
        (Field::MissingSince, _) => cells::dated(details.missing_since),
        (Field::MissingFrom, _) => cells::guarded(&details.missing_from),
        (Field::Marks, _) => cells::guarded(&details.marks),
        (Field::Height, _) => cells::guarded(&details.height),
        (Field::Hair, _) => cells::guarded(&details.hair),
        (Field::Eyes, _) => cells::guarded(&details.eyes),
        (Field::Call, _) => cells::guarded(&details.call),
        (Field::Estimated, _) => cells::dated(details.estimated),
        (Field::Notes, _) => cells::guarded(&details.notes),
        _ => String::new(),
    }
}

fn sheet(cases: &[&Case]) -> Vec<u8> {
    let kept: BTreeSet<_> = cases.iter().flat_map(|case| case.details.columns.keys()).collect();
    let heading = |name: &&String| cells::guarded(&format!("{}{name}", if has_a_meaning(name) { KEPT } else { "" }));
    let header = FIELDS.iter().map(|field| field.name().to_owned()).chain(kept.iter().map(heading));
    // With a byte-order mark, without which Excel garbles accents.
    let mut writer = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    writer.write_record(header).expect("memory can be written");
    for case in cases {
        for shot in shots(case).map(Some).chain(case.photos.is_empty().then_some(None)) {
            let is_childs = shot.as_ref().is_none_or(|shot| shot.relation.is_empty());
            let others = kept.iter().map(|name| case.details.columns.get(*name).filter(|_| is_childs));
            let others = others.map(|value| value.map(|value| cells::guarded(value)).unwrap_or_default());
            let row = FIELDS.iter().map(|field| cell(*field, case, shot.as_ref())).chain(others);
            writer.write_record(row).expect("memory can be written");
        }
    }
    writer.into_inner().expect("memory can be written")
}

/// Each file by its path, made only as it is asked for. The sheet comes first. Nothing in them is encrypted.
pub fn exported<'a>(cases: &'a [&'a Case]) -> impl Iterator<Item = (String, Vec<u8>)> + 'a {
    let portraits = cases.iter().flat_map(|case| shots(case)).map(|shot| (shot.path, portrait::marked(shot.face)));
    [(EXPORTED_SHEET.to_owned(), sheet(cases))].into_iter().chain(decisions::file(cases)).chain(portraits)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cases::tests::{TODAY, face, gallery, relative};
    use crate::cases::{Fields, Gallery, read_cases};

    const PIECES: [&str; 20] = [
        "=1+1", "+44 20", "-", "@a", "'", "''", "\"", "=\"7\"", ";", ",", "\n", "\t", " ", "0042", "1-2", "17.0",
        "Zoë", "نور", "status", KEPT,
    ];

    fn facts(gallery: &Gallery) -> Vec<String> {
        let facts = |case: &Case| {
            let shots: Vec<_> =
                shots(case).map(|shot| (shot.face.digest, shot.age, shot.taken, shot.relation)).collect();
            format!("{:?} {} {shots:?}", case.details, case.found)
        };
        gallery.cases().map(facts).collect()
    }

    #[test]
    fn every_fact_comes_back_and_no_cell_is_a_formula() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..150 {
            let (mut ours, mut back) = (gallery(&[]), gallery(&[]));
            for case in 0..3 {
                let [status, consent, born, since] =
                    [["", "found", "=odd"], ["", "no", "maybe"], ["", "2010", "2010-03"], ["", "2016-04-03", "spring"]]
                        .map(|choices| choices.choose(&mut rng).unwrap().to_string());
                let photos = rng.random_range(0..3);
                let mut text = || (0..3).map(|_| *PIECES.choose(&mut rng).unwrap()).collect::<String>();
                let fields = Fields {
                    case: format!("{}{case}", text()),
                    name: text(),
                    notes: text(),
                    marks: text(),
                    height: text(),
                    hair: text(),
                    eyes: text(),
                    call: text(),
                    columns: [(format!("{}x", text()), text()), ("Photo 2".into(), text())].into(),
                    photo: if photos > 0 { "a.jpg".into() } else { String::new() },
                    age: "5.25".into(),
                    missing_since: since,
                    status,
                    consent,
                    born,
                    ..Default::default()
                };
                let Ok(entry) = fields.entry(TODAY, None) else { continue };
                ours.add_row(entry.clone(), (photos > 0).then(|| face(case)), TODAY).unwrap();
                if photos > 1 {
                    ours.add(entry.clone(), face(10 + case), TODAY).unwrap();
                    ours.add(relative(&entry.details.case, "madre"), face(20 + case), TODAY).unwrap();
                }
            }
            let cases: Vec<_> = ours.cases().collect();
            let files: BTreeMap<_, _> = exported(&cases).collect();
            for row in read_cases(&files[EXPORTED_SHEET], TODAY, None).unwrap().rows {
                let entry = row.entry.unwrap();
                let digest = files.get(&entry.photo).map(|file| origin_of(file).unwrap().0);
                back.add_row(entry, ours.faces().find(|face| Some(face.digest) == digest).cloned(), TODAY).unwrap();
            }
            assert_eq!(facts(&back), facts(&ours));
            assert!(is_exported_sheet(&files[EXPORTED_SHEET]));
            for record in csv::ReaderBuilder::new().has_headers(false).from_reader(&files[EXPORTED_SHEET][..]).records()
            {
                let record = record.unwrap();
                let mut parts = record.iter().flat_map(|cell| cell.split([';', '\t', '\n']));
                assert!(!parts.any(|part| part.trim_start().starts_with(['=', '+', '-', '@'])), "{record:?}");
            }
        }
    }
}
