use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::face::TEMPLATE;
use crate::fam::{FamCard, Strangers, unit};
use crate::sheet::Fields;
use crate::{Error, Face, Fam, VIEWS};

const TODAY: Date = Date::constant(2027, 1, 2);
const WIDTH: usize = 64;

fn face(seed: u64) -> FaceRecord {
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

fn gallery(cases: &[(&str, &str, u64)]) -> Gallery {
    let mut gallery = Gallery::of(MatcherId::sface(), WIDTH);
    for (case, name, seed) in cases {
        gallery.add(entry(case, name, ""), face(*seed)).unwrap();
    }
    gallery
}

fn bytes(gallery: &Gallery, passphrase: Option<&str>) -> Vec<u8> {
    let mut file = Vec::new();
    gallery.write(&mut file, passphrase).unwrap();
    file
}

fn cause(result: Result<impl std::fmt::Debug>) -> &'static str {
    Message::from(result.unwrap_err()).key()
}

fn search(gallery: &Gallery, seed: u64) -> Results {
    let strangers = Strangers {
        mean: [[0.0; 8]; 8],
        deviation: [[0.125; 8]; 8],
        tail: vec![[0.0, -0.3], [2.3, -2.0], [3.1, -3.0]],
    };
    let card = FamCard { strangers: Some(strangers), ..Default::default() };
    let fam: Fam = crate::fam::tests::fam(&card, &[("shift", [8, WIDTH], vec![0.0; 8 * WIDTH])]);
    let query = Query { photos: vec![face(seed)], ages: [17.0, 21.0], today: TODAY, top: 3 };
    Search::new(gallery, &fam, &query).unwrap().rank(gallery, &fam, &query).unwrap()
}

#[test]
fn adding_again_changes_nothing_and_a_contradiction_is_refused() {
    let mut gallery = gallery(&[("A1", "x", 1)]);
    let before = gallery.clone();
    assert_eq!(gallery.add(entry("a1", "X", ""), face(1)).unwrap(), Added::Nothing);
    assert_eq!(cause(gallery.add(entry("A1", "y", ""), face(2))), "gallery.conflict");
    assert_eq!(cause(gallery.add(Entry { age: 9.0, ..entry("A1", "", "") }, face(1))), "gallery.other-age");
    assert_eq!(
        cause(gallery.correct(
            "A1",
            Correction { name: Some("z".into()), drop_photo: true, ..Default::default() },
            TODAY
        )),
        "gallery.last-photo"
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
fn a_search_marks_cases_and_drops_only_closed_ones() {
    let mut gallery = gallery(&[("A", "", 1), ("B", "=1+1", 2), ("B", "", 3), ("C", "", 4)]);
    let first = |gallery: &Gallery| search(gallery, 3).candidates.remove(0);
    let found = first(&gallery);
    assert!((&found.case[..], found.photo, found.lead, found.age_fits) == ("B", 1, true, true));
    assert!(String::from_utf8(search(&gallery, 3).to_csv()).unwrap().contains(",'=1+1,"));
    assert_eq!(search(&gallery, 99).verdict().key(), "verdict.no-lead");

    gallery.correct("B", Correction { born: Some("1980-01-01".into()), ..Default::default() }, TODAY).unwrap();
    gallery.rule_out("B", &[face(3).digest], true).unwrap();
    let gallery = &mut Gallery::read(&bytes(&gallery, None)[..], None).unwrap();
    assert_eq!(first(gallery).marks().iter().map(Message::key).collect::<Vec<_>>(), ["mark.ruled-out", "mark.age"]);
    gallery.set_found("b", true).unwrap();
    assert!(first(gallery).case != "B" && search(gallery, 3).closed == 1);
    gallery.remove("B").unwrap();
    assert!(!String::from_utf8_lossy(&bytes(gallery, None)).contains("picture 3."));
}
