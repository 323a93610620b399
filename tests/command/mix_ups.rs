//! Each way in which one child could be taken for another, at each entrance of the command.

use stillyou::Task;
use stillyou::search::Query;
use stillyou::text::today;

use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    hopper().save(desk.path("hopper.png")).unwrap();
    desk
}

/// Each case's number, its photos and whether it is closed.
fn listed(desk: &Desk, gallery: &str) -> Vec<String> {
    let listing = desk.json(&format!("gallery list {gallery} --json"));
    let line = |case: &serde_json::Value| {
        let photos = case["photos"].as_array().unwrap().iter().map(|photo| photo["photo"].as_str().unwrap());
        let closed = if case["found"] == true { ", found" } else { "" };
        format!("{}: {}{closed}", case["case"].as_str().unwrap(), photos.collect::<String>())
    };
    listing["cases"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn two_unknown_children_of_one_number_stay_two_however_often_they_are_sent() {
    let desk = desk();
    for (office, photo) in [("a", "astronaut.png"), ("b", "hopper.png")] {
        desk.write("cases.csv", format!("case,photo,age,name\n17,{photo},5,Unknown\n"));
        desk.run(&format!("gallery add {office} cases.csv --no-passphrase"));
    }
    desk.run("gallery close a 17");
    assert!(desk.run("gallery merge a b").contains("may be another child"));
    for words in ["b a", "a b", "b a"] {
        desk.run(&format!("gallery merge {words}"));
    }
    assert_eq!(listed(&desk, "a"), ["17: astronaut.png, found", "17 (2): hopper.png"]);
    assert_eq!(listed(&desk, "b"), ["17: hopper.png", "17 (2): astronaut.png, found"]);
}

#[test]
fn every_entrance_refuses_the_same_rows() {
    let desk = desk();
    let rows = [
        ("2.01504E+11,hopper.png,5,,", "rounded by a spreadsheet"),
        ("2.01504E+11,astronaut.png,5,,", "rounded by a spreadsheet"),
        ("N/A,hopper.png,5,,", "number is missing"),
        ("1,hopper.png,33,,", "The age in a photo is 33"),
        ("2,hopper.png,5,2010-01-01,2009-01-01", "before they were born"),
        ("3,hopper.png,5,1905-07-02,", "a year typed into a date cell"),
    ];
    let born = today().year() - 18;
    let bad = rows.map(|(row, _)| row).join("\n");
    desk.write("cases.csv", format!("case,photo,age,born,missing since\n1,astronaut.png,5,{born}-01-01,\n{bad}"));
    for task in
        ["gallery add g cases.csv --no-passphrase", "poster cases.csv --call 112 -o out", "age cases.csv -o out"]
    {
        let (_, causes) = desk.fails(task);
        for ((_, cause), number) in rows.iter().zip(3..) {
            assert!(
                causes.lines().any(|line| line.contains(&format!("row {number},")) && line.contains(cause)),
                "{causes}"
            );
        }
    }
    assert_eq!(listed(&desk, "g"), ["1: astronaut.png"]);
    assert!(desk.path("out").read_dir().unwrap().count() == 3 && desk.path("out/case-1-at-18.png").exists());

    let recent = format!("--born {}-01-01", born + 12);
    desk.refuses("gallery correct g 1 --age 33", &["The age in a photo is 33"]);
    desk.refuses(&format!("age astronaut.png --from 12 {recent} -o a.png"), &["this child is 6 today"]);
    desk.refuses(
        &format!("poster hopper.png --from 3 {recent} --missing-since {born} --call 112 -o a.pdf"),
        &["before they"],
    );
    desk.refuses(
        "age astronaut.png hopper.png --from 5 --taken 2010 --from 33 --taken 2012 -o a.png",
        &["One child can't"],
    );
}

#[test]
fn a_photo_under_several_numbers_and_a_closed_case_are_remarked_on() {
    let desk = desk();
    desk.write("cases.csv", "case,photo,age\nA,astronaut.png,5\nB,astronaut.png,5\nC,astronaut.png,5\n");
    assert_eq!(desk.run("gallery add g cases.csv --no-passphrase").matches("the same photo as case “A”").count(), 2);
    assert_eq!(desk.run("search g astronaut.png --age 30").matches("Same photo as case").count(), 3);
    desk.run("gallery close g A");
    desk.write("more.csv", "case,photo,age\nA,hopper.png,6\n");
    assert!(desk.run("gallery add g more.csv").contains("Case “A” is closed as found"));
    desk.refuses("search g astronaut.png hopper.png --age 30", &["don't look like one person"]);
}

#[test]
fn numbers_that_differ_in_punctuation_get_their_own_files_in_separate_runs() {
    let desk = desk();
    for (number, photo) in [("2020/1", "astronaut.png"), ("2020.1", "hopper.png"), ("2020/1", "astronaut.png")] {
        desk.write("cases.csv", format!("case,photo,age\n{number},{photo},5\n"));
        desk.run("age cases.csv --to 18 -o out");
    }
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 2);
}

#[test]
fn correcting_a_birth_date_and_an_age_together_keeps_the_photos_date() {
    let desk = desk();
    desk.write("cases.csv", "case,photo,born,taken\nA,astronaut.png,2010-01-01,2015-01-01\n");
    desk.run("gallery add g cases.csv --no-passphrase");
    desk.refuses("gallery correct g A --age 9", &["the dates make it 5"]);
    desk.run("gallery correct g A --born 2006-01-01 --age 9");
    let photo = &desk.json("gallery list g --json")["cases"][0]["photos"][0];
    assert_eq!((photo["age"].as_f64(), photo["taken"].as_str()), (Some(9.0), Some("2015-01-01")));
}

#[test]
fn fgnet_photos_of_two_people_are_refused_and_one_persons_are_not() {
    let Some(data) = data() else { return };
    let engine = models().engine(Task::Search).unwrap();
    let (photos, gallery) = (fgnet_records(&data, &engine, "000".."999"), engine.new_gallery().unwrap());
    let mut counts = [[0.0; 2]; 2];
    for (place, (person, age, photo)) in photos.iter().enumerate() {
        for (other, other_age, other_photo) in photos[..place].iter().filter(|other| (other.1 - age).abs() <= 2.0) {
            let ages = [age.min(*other_age), age.max(*other_age)];
            let query = Query {
                person: String::new(),
                photos: vec![photo.clone(), other_photo.clone()],
                ages,
                sex: None,
                today: today(),
                top: 1,
            };
            counts[usize::from(person == other)][usize::from(engine.search(&gallery, &query).is_err())] += 1.0;
        }
    }
    let [two_people, one_person] = counts.map(|[passed, refused]| refused / (passed + refused));
    assert!(two_people > 0.97 && one_person < 0.07, "{counts:?}");
}
