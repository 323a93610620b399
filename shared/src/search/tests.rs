use super::*;
use crate::aging::{Fam, FamCard, Strangers};
use crate::cases::tests::{TODAY, WIDTH, bytes, face, gallery};
use crate::cases::{Correction, Gallery};
use crate::text::Message;

fn search(gallery: &Gallery, seed: u64) -> Results {
    let strangers = Strangers {
        mean: [[0.0; 8]; 8],
        deviation: [[0.125; 8]; 8],
        tail: vec![[0.0, -0.3], [2.3, -2.0], [3.1, -3.0]],
    };
    let card = FamCard { strangers: Some(strangers), ..Default::default() };
    let fam: Fam = crate::aging::made_up_fam(&card, &[("shift", [8, WIDTH], vec![0.0; 8 * WIDTH])]);
    let query = Query { photos: vec![face(seed)], ages: [17.0, 21.0], today: TODAY, top: 3 };
    Search::new(gallery, &fam, &query).unwrap().rank(gallery, &fam, &query).unwrap()
}

#[test]
fn a_search_marks_cases_and_drops_only_closed_ones() {
    let mut gallery = gallery(&[("A", "", 1), ("B", "=1+1", 2), ("B", "", 3), ("C", "", 4)]);
    let first = |gallery: &Gallery| search(gallery, 3).candidates.remove(0);
    let found = first(&gallery);
    assert!((&found.case[..], found.photo, found.lead, found.age_fits) == ("B", 1, true, true));
    assert!(String::from_utf8(search(&gallery, 3).to_csv()).unwrap().contains(",'=1+1,"));
    assert_eq!(search(&gallery, 99).verdict().key(), "verdict-no-lead");

    gallery.correct("B", Correction { born: Some("1980-01-01".into()), ..Default::default() }, TODAY).unwrap();
    gallery.rule_out("B", &[face(3).digest], true).unwrap();
    let gallery = &mut Gallery::read(&bytes(&gallery, None)[..], None).unwrap();
    assert_eq!(first(gallery).marks().iter().map(Message::key).collect::<Vec<_>>(), ["mark-ruled-out", "mark-age"]);
    gallery.set_found("b", true).unwrap();
    assert!(first(gallery).case != "B" && search(gallery, 3).closed == 1);
    gallery.remove("B").unwrap();
    assert!(!String::from_utf8_lossy(&bytes(gallery, None)).contains("picture 3."));
}
