use std::collections::BTreeSet;

use jiff::civil::Date;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::aging::unit;
use crate::face::{Face, MatcherId, TEMPLATE, VIEWS};
use crate::text::{Error, Result};

pub(crate) const TODAY: Date = Date::constant(2027, 1, 2);
pub(crate) const WIDTH: usize = 64;

pub(crate) fn face(seed: u64) -> FaceRecord {
    let mut rng = StdRng::seed_from_u64(seed);
    let reading = unit((0..WIDTH).map(|_| rng.random_range(-1.0..1.0)).collect()).repeat(VIEWS);
    let jpeg = format!("picture {seed}.").into_bytes();
    FaceRecord {
        digest: digest(&jpeg, None),
        reading,
        jpeg,
        face: Face { bounds: [0.0, 0.0, 90.0, 90.0], landmarks: TEMPLATE, score: 1.0 },
    }
}

fn entry(case: &str, name: &str, born: &str) -> Entry {
    let fields = Fields {
        case: case.into(),
        name: name.into(),
        born: born.into(),
        photo: "a.jpg".into(),
        age: "5".into(),
        ..Default::default()
    };
    fields.entry(TODAY, None).unwrap()
}

pub(crate) fn gallery(cases: &[(&str, &str, u64)]) -> Gallery {
    let mut gallery = Gallery::of(MatcherId::sface(), WIDTH);
    for (case, name, seed) in cases {
        gallery.add(entry(case, name, ""), face(*seed)).unwrap();
    }
    gallery
}

pub(crate) fn bytes(gallery: &Gallery, passphrase: Option<&str>) -> Vec<u8> {
    let mut file = Vec::new();
    gallery.write(&mut file, passphrase).unwrap();
    file
}

fn cause(result: Result<impl std::fmt::Debug>) -> &'static str {
    result.unwrap_err().message().key()
}

#[test]
fn adding_again_changes_nothing_and_a_contradiction_is_refused() {
    let mut gallery = gallery(&[("A1", "x", 1)]);
    let before = gallery.clone();
    assert_eq!(gallery.add(entry("a1", "X", ""), face(1)).unwrap(), Added::Nothing);
    assert_eq!(cause(gallery.add(entry("A1", "y", ""), face(2))), "gallery-conflict");
    assert_eq!(cause(gallery.add(Entry { age: 9.0, ..entry("A1", "", "") }, face(1))), "gallery-other-age");
    assert_eq!(
        cause(gallery.correct(
            "A1",
            Correction {
                name: Some("z".into()),
                photos: vec![PhotoCorrection { drop: true, ..Default::default() }],
                ..Default::default()
            },
            TODAY
        )),
        "gallery-last-photo"
    );
    assert_eq!(gallery, before);
    assert_eq!(gallery.add(entry("A1", "", "2010-01-01"), face(2)).unwrap(), Added::Photo);
    assert_eq!(gallery.case("A1").unwrap().age_on(TODAY).map(f32::floor), Some(17.0));
}

#[test]
fn merging_loses_no_photo_joins_no_strangers_and_can_be_repeated() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..100 {
        // Child n has photos 10n to 10n + 2, and each office has numbered its children at random.
        let mut office = || {
            let mut gallery = gallery(&[]);
            for (number, child) in rand::seq::index::sample(&mut rng, 6, 4).into_iter().enumerate() {
                let name = if rng.random() { format!("child {child}") } else { String::new() };
                gallery
                    .add(entry(&number.to_string(), &name, ""), face(child as u64 * 10 + rng.random_range(0..3)))
                    .unwrap();
            }
            gallery
        };
        let (mut ours, theirs) = (office(), office());
        let photos = |gallery: &Gallery| {
            gallery.cases().flat_map(|case| &case.photos).map(|photo| photo.face.digest).collect::<BTreeSet<_>>()
        };
        let all = &photos(&ours) | &photos(&theirs);
        ours.merge(theirs.clone()).unwrap();
        let child = |photo: &CasePhoto| (0..60).find(|seed| face(*seed).digest == photo.face.digest).unwrap() / 10;
        assert!(
            photos(&ours) == all
                && ours.cases().all(|case| case.photos.iter().all(|photo| child(photo) == child(&case.photos[0])))
        );
        let once = ours.clone();
        assert!(ours.merge(theirs).unwrap().added == 0 && ours == once);
    }
}

#[test]
fn every_cut_and_every_flipped_bit_of_a_file_is_noticed() {
    let gallery = gallery(&[("A1", "Zoë", 1), ("A2", "", 2)]);
    let file = bytes(&gallery, None);
    assert_eq!(Gallery::read(&file[..], None).unwrap(), gallery);
    for index in 0..file.len() {
        assert_eq!(cause(Gallery::read(&file[..index], None)), "cut-off-gallery");
        let mut damaged = file.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(Gallery::read(&damaged[..], None).is_err(), "byte {index}");
    }
    let mut newer = file;
    newer[17] = 2;
    assert!(matches!(Gallery::read(&newer[..], None), Err(Error::NewerFormat(2))));
}

#[test]
fn a_passphrase_hides_everything_and_its_faults_are_told_apart() {
    let gallery = gallery(&[("A1", "a long name", 1)]);
    let file = bytes(&gallery, Some("se\u{301}same"));
    assert!(!String::from_utf8_lossy(&file).contains("long name"));
    assert_eq!(Gallery::read(&file[..], Some("sésame")).unwrap(), gallery);
    assert_eq!(cause(Gallery::read(&file[..], Some("other"))), "wrong-passphrase");
    assert_eq!(cause(Gallery::read(&file[..], None)), "needs-passphrase");
    for length in [10, 60, file.len() - 1] {
        assert_eq!(cause(Gallery::read(&file[..length], Some("sésame"))), "cut-off-gallery");
    }
}

#[test]
fn a_correction_applies_whole_or_not_at_all() {
    let mut gallery = gallery(&[("A", "", 1), ("A", "", 2), ("A", "", 3), ("B", "", 4)]);
    let before = gallery.clone();
    let correction = |number: &str| Correction {
        case: Some(number.into()),
        found: Some(true),
        photos: vec![
            PhotoCorrection { photo: Some(1), drop: true, ..Default::default() },
            PhotoCorrection { photo: Some(3), age: Some("7".into()), ..Default::default() },
        ],
        ..Default::default()
    };
    assert_eq!(cause(gallery.correct("A", correction("b"), TODAY)), "gallery-case-exists");
    assert_eq!(gallery, before);
    gallery.correct("A", correction("C"), TODAY).unwrap();
    let case = gallery.case("C").unwrap();
    let photos: Vec<_> = case.photos.iter().map(|photo| (photo.face.digest, photo.age)).collect();
    assert!(case.found && photos == [(face(2).digest, 5.0), (face(3).digest, 7.0)] && gallery.case("A").is_err());
}
