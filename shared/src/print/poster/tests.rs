use std::sync::Arc;

use image::Rgb;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::aging::{Framing, Portrait};
use crate::face::{Face, TEMPLATE};
use crate::photo::Similarity;
use crate::print::Fonts;
use crate::print::lettering::tests::{WHOLES, mixed_text};
use crate::text::{Error, PhotoAge, Sex, Timeline};

const TODAY: Date = Date::constant(2027, 1, 2);
const DOTS_PER_MILLIMETRE: f32 = 300.0 / 25.4;

fn sheets() -> impl Iterator<Item = Sheet> {
    let papers = [Paper::A4, Paper::Letter].map(Paper::sheet);
    papers.into_iter().chain([Shape::Message, Shape::Square, Shape::Tall].map(Shape::sheet))
}

/// From a photo that reaches `margin` pixels from the nose.
fn estimate(margin: u32, framing: Framing, [from, to]: [f32; 2]) -> Estimate {
    let photo = Photo::new(RgbImage::from_pixel(2 * margin, 2 * margin, Rgb([128; 3])));
    let place = Similarity::new(1.0, 0.0, TEMPLATE[2], [margin as f32; 2]);
    let original = Arc::new(Portrait::cut(&photo, &Face::at(TEMPLATE.map(|point| place.apply(point))), framing));
    let (picture, aging) = (original.pixels().clone(), Aging { from, to, sex: Some(Sex::Male) });
    Estimate { original, picture, aging, framing, composite: false, drawable: 1.0..=45.0 }
}

fn usual_notice() -> Notice {
    Notice {
        name: "Christopher Williams-Thompson".into(),
        case: "2015-044".into(),
        age_now: Some(18.4),
        height: "118 cm".into(),
        hair: "Brown".into(),
        eyes: "Green".into(),
        missing_since: "2015-03-04".parse().ok(),
        missing_from: "Leeds".into(),
        marks: "Scar on the chin".into(),
        call: "Leeds Police +44 113 496 0123".into(),
        agency: "Leeds Police".into(),
        website: String::new(),
    }
}

fn texts(poster: &Poster) -> Vec<String> {
    let page = poster.page(Shape::Message.sheet(), &mut Fonts::default()).unwrap();
    page.printed.into_iter().map(|line| line.text).collect()
}

fn scanned(page: &Page) -> Vec<String> {
    let (width, height) = page.pixels.dimensions();
    let (top, green) = (height / 3, |x: usize, y: usize| page.pixels[(x as u32, y as u32)][1]);
    let size = [width, height - top].map(|side| side as usize);
    let mut picture = rqrr::PreparedImage::prepare_from_greyscale(size[0], size[1], |x, y| green(x, y + top as usize));
    picture.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect()
}

#[test]
fn any_text_on_any_sheet_is_whole_in_the_margins_and_clear_of_the_rest() {
    let (mut rng, mut fonts) = (StdRng::seed_from_u64(1), Fonts::default());
    if let Err(Error::NoFont(_)) = fonts.ink("क", 10.0, false) {
        return eprintln!("This system has no Devanagari font, so posters in mixed scripts are not checked.");
    }
    for (sheet, language) in sheets().flat_map(|sheet| Language::all().map(move |language| (sheet, language))) {
        for most_words in [2, 5, 9] {
            let mut text = || mixed_text(&mut rng, most_words);
            let notice = Notice {
                name: text(),
                case: text(),
                height: text(),
                hair: text(),
                missing_from: text(),
                marks: text(),
                agency: text(),
                call: format!("{} 112", text()),
                website: format!("example.org/{}", "case".repeat(rng.random_range(1..8 * most_words))),
                ..usual_notice()
            };
            let estimate = estimate(
                rng.random_range(30..200),
                *[Framing::Head, Framing::Face].choose(&mut rng).unwrap(),
                [6.0, 18.0],
            );
            let mut picture = || {
                let is_given = rng.random();
                let picture = RgbImage::new(rng.random_range(1..400), rng.random_range(1..400));
                bool::then(is_given, || Photo::new(picture))
            };
            let artwork = Artwork::new(picture().as_ref(), picture().as_ref());
            let page = Poster::of(&estimate, &notice, language, TODAY)
                .unwrap()
                .with(&artwork)
                .page(sheet, &mut fonts)
                .unwrap();

            let all: Vec<_> = page.printed.iter().map(|line| line.bounds).chain(page.pasted.clone()).collect();
            let margins = [0, 1].map(|axis| ((sheet.size[axis] - sheet.room[axis]) / 2.0 - sheet.millimetre()) as i32);
            for (place, a) in all.iter().enumerate() {
                let is_within =
                    |axis: usize| a[axis] >= margins[axis] && a[axis + 2] <= sheet.size[axis] as i32 - margins[axis];
                assert!(is_within(0) && is_within(1), "{:?}", page.printed.get(place));
                let overlapped =
                    all[..place].iter().position(|b| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]);
                assert_eq!(
                    overlapped
                        .map(|other| (page.printed.get(other), page.printed.get(place)))
                        .map(|pair| format!("{pair:?}")),
                    None
                );
            }
            let lines: Vec<_> = page.printed.iter().map(|line| line.text.as_str()).collect();
            let (joined, parted) = (lines.join(" ").replace("s- T", "s-T"), lines.join("\n"));
            let Notice { name, case, height, hair, missing_from, marks, agency, call, website, .. } = &notice;
            let given = [name, case, height, hair, missing_from, marks, agency, call, website];
            assert_eq!(given.iter().find(|text| !joined.contains(**text)), None, "{parted}");
            for whole in WHOLES {
                assert_eq!(
                    parted.matches(whole).count(),
                    given.iter().map(|text| text.matches(whole).count()).sum::<usize>()
                );
            }
            assert_eq!(scanned(&page), [format!("https://{website}")]);
        }
    }
}

#[test]
fn on_paper_the_faces_take_most_of_the_room_and_the_name_and_number_carry_three_metres() {
    let (estimate, notice) = (estimate(200, Framing::Head, [6.0, 18.0]), usual_notice());
    let poster = Poster::of(&estimate, &notice, Language::default(), TODAY).unwrap();
    for sheet in [Paper::A4, Paper::Letter].map(Paper::sheet) {
        let page = poster.page(sheet, &mut Fonts::default()).unwrap();
        let faces: i32 =
            page.pasted[..2].iter().map(|[left, top, right, bottom]| (right - left) * (bottom - top)).sum();
        assert!(faces as f32 > 0.5 * sheet.room[0] * sheet.room[1], "{faces}");
        for text in ["Christopher", "Williams-Thompson", "+44 113 496 0123"] {
            let line = page.printed.iter().find(|line| line.text == text).unwrap();
            // Ten minutes of arc.
            assert!((line.baseline - line.bounds[1] as f32) / DOTS_PER_MILLIMETRE >= 8.7, "{line:?}");
        }
        assert_eq!(scanned(&page), ["tel:+441134960123"]);
    }
}

#[test]
fn a_recent_photo_stands_alone_and_an_artists_picture_is_called_that() {
    let artwork = Artwork::new(None, Some(&Photo::new(RgbImage::new(30, 40))));
    for (from, now, is_by_artist, expected) in [
        (5.5, 18.4, false, &["Photo at age 5.5", "Computer estimate at age 18"][..]),
        (5.4, 18.4, true, &["Photo at age 5", "Artist’s impression"]),
        (9.0, 9.7, false, &["Photo at age 9"]),
        (8.0, 9.9, false, &["Photo at age 8"]),
        (0.5, 2.2, false, &["Photo at age 0.5", "Computer estimate at age 2"]),
    ] {
        let estimate = estimate(200, Framing::Head, [from, f32::floor(now)]);
        let notice = Notice { age_now: Some(now), ..usual_notice() };
        let poster = Poster::of(&estimate, &notice, Language::default(), TODAY).unwrap();
        let poster = if is_by_artist { poster.with(&artwork) } else { poster };
        let (texts, is_estimated) = (texts(&poster), expected.iter().any(|caption| caption.contains("estimate")));
        assert_eq!(
            texts.iter().filter(|text| text.contains("at age") || text.starts_with("Artist")).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(texts.join(" ").contains("computer estimate made on 2 January 2027"), is_estimated);
        assert_eq!(poster.making().xmp().contains("Algorithmic"), is_estimated);
    }
}

#[test]
fn a_poster_has_one_age() {
    let refusal = |now, to| {
        let (estimate, notice) =
            (estimate(60, Framing::Face, [6.0, to]), Notice { age_now: Some(now), ..usual_notice() });
        Poster::of(&estimate, &notice, Language::default(), TODAY).err().map(|cause| cause.to_string())
    };
    assert_eq!(refusal(9.0, 18.0).unwrap(), "The estimate is at age 18, but the age now is 9.");
    assert_eq!([refusal(18.9, 18.0), refusal(66.0, 45.0)], [None, None]);

    let age = |born: &str, given| {
        let life =
            Timeline { born: born.parse().ok(), photos: vec![PhotoAge { age: 6.0, taken: None }], missing_since: None };
        usual_notice().age_today(&life, given, TODAY).map(f32::floor).map_err(|fault| (fault.field, fault.cause.key()))
    };
    assert_eq!([age("2009-01-01", Some(30.0)), age("", Some(30.0))], [Ok(18.0), Ok(30.0)]);
    assert_eq!(age("", None), Err(("age_now", "poster-no-age")));
    assert_eq!(age("", Some(9.0)), Err(("age_now", "date-missing-before-birth")));
    assert_eq!(age("2016-01-01", None), Err(("missing_since", "date-missing-before-birth")));
}

#[test]
fn a_refusal_names_its_field() {
    let fault = |notice: Notice| {
        notice.check().map_err(|fault| (fault.field, fault.cause.words("es".parse().unwrap()))).unwrap_err()
    };
    let (field, words) = fault(Notice { marks: "x".repeat(301), ..usual_notice() });
    assert!(field == "marks" && words.starts_with("«Señas particulares» tiene más de 300"), "{words}");
    assert_eq!(fault(Notice { call: "Police".into(), ..usual_notice() }).0, "call");
    assert_eq!(fault(Notice { website: "our page".into(), ..usual_notice() }).0, "website");
}
