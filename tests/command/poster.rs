//! `poster`, dates, and whole sheets.

use crate::support::*;

fn pdf_text(desk: &Desk, name: &str) -> String {
    String::from_utf8_lossy(&desk.read(name)).into_owned()
}

#[test]
fn dates_give_both_ages() {
    let (desk, year) = (Desk::new(), stillyou::text::today().year());
    desk.run(&format!("age astronaut.png --born {}-01-01 --taken {}-01-01 -o dates.png", year - 20, year - 17));
    desk.run("age astronaut.png --from 3 --to 20 -o ages.png");
    assert_eq!(desk.read("dates.png"), desk.read("ages.png"));
    desk.refuses("age astronaut.png --born 01/02/2003 --taken 2008-01-01 -o out.png", &["ambiguous"]);
    desk.refuses("age astronaut.png --born 2009-01-01 --taken 2008-01-01 -o out.png", &["impossible"]);
    desk.refuses("age astronaut.png --from 3 -o out.png", &["--to"]);
}

#[test]
fn a_poster_has_its_paper_size_and_its_words_as_text() {
    let desk = Desk::new();
    let poster = "poster astronaut.png --from 6 --to 40 --name A)Tj(B --missing-since 2015-03-04 --case X-7";
    for (paper, size) in [("a4", "595.28 841.89"), ("letter", "612 792")] {
        desk.run(&format!("{poster} --call 116000 --paper {paper} -o out.pdf"));
        let pdf = pdf_text(&desk, "out.pdf");
        let wanted = [
            size,
            "116000",
            "4 March 2015",
            "Case: X-7",
            "Computer estimate at age 40",
            r"A\)Tj\(B",
            "compositeWithTrainedAlgorithmicMedia",
        ];
        assert_eq!(wanted.into_iter().find(|text| !pdf.contains(text)), None);
    }
    desk.refuses(&format!("{poster} --call Police -o other.pdf"), &["number to call"]);
    desk.refuses(&format!("{poster} --call 112 --hair {} -o other.pdf", "x".repeat(301)), &["“Hair”", "300"]);
    desk.refuses(&format!("{poster} -o other.pdf"), &["number to call"]);
    desk.refuses(&format!("{poster} --call 112 --marks \u{10FF00} -o other.pdf"), &["No font"]);
}

#[test]
fn a_whole_sheet_is_done_in_one_go_under_safe_names() {
    let desk = Desk::new();
    desk.write("earlier.png", desk.read("astronaut.png"));
    let rows = "../up,earlier.png,3,\n../up,astronaut.png,9,\n..\\up,astronaut.png,4,911\nlost,gone.png,4,\n";
    desk.write("cases.csv", format!("case,photo,age,call\n{rows}"));
    for task in ["age", "poster --call 112"] {
        let output = desk.command(&format!("{task} cases.csv --to 17 -o out")).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("row 5, case lost"));
    }
    assert_eq!((desk.names().len(), desk.path("out").read_dir().unwrap().count()), (4, 6));
    let stems = ["../up", "..\\up"].map(stillyou::cases::file_stem);
    let [first, second] = stems.each_ref().map(|stem| pdf_text(&desk, &format!("out/{stem}.pdf")));
    assert!(first.contains("Photo at age 9") && first.contains("(112)") && second.contains("(911)"));
    assert_eq!(desk.picture(&format!("out/{}.jpg", stems[0])).dimensions(), (1280, 1600));
    assert!(desk.path(&format!("out/{}-at-17.png", stems[0])).exists());
}

#[test]
fn a_row_that_contradicts_its_case_never_reaches_a_poster() {
    let desk = Desk::new();
    hopper().save(desk.path("hopper.png")).unwrap();
    desk.write("cases.csv", "case,photo,age,name,call\n7,astronaut.png,4,Ana,N/A\n7,hopper.png,9,Luis,\n");
    for task in ["poster cases.csv --to 18 --call 112 -o out", "gallery add g cases.csv --no-passphrase"] {
        let output = desk.command(task).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains("row 3, case 7: Case “7” already has “Ana”"), "{message}");
    }
    let pdf = pdf_text(&desk, "out/case-7.pdf");
    assert!(["(Ana)", "Photo at age 4", "(112)"].iter().all(|text| pdf.contains(text)) && !pdf.contains("(N/A)"));
}

#[test]
fn a_cases_dates_give_its_one_age_and_a_recent_photo_stands_alone() {
    let (desk, year) = (Desk::new(), stillyou::text::today().year());
    hopper().save(desk.path("hopper.png")).unwrap();
    let rows = format!("1,astronaut.png,4,{0}-01-01\n2,hopper.png,9,{0}-01-01\n", year - 9);
    desk.write("cases.csv", format!("case,photo,age,born\n{rows}"));
    desk.run("gallery add g cases.csv --no-passphrase");
    let said = desk.command("poster g --to 18 --call 112 -o out").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("which the dates give, and not 18"));
    let [aged, recent] = [1, 2].map(|case| pdf_text(&desk, &format!("out/case-{case}.pdf")));
    assert!(["Age now: 9", "estimate at age 9", "Algorithmic"].iter().all(|text| aged.contains(text)));
    assert!(recent.contains("Photo at age 9") && !recent.contains("estimate") && !recent.contains("Algorithmic"));
    let cases = desk.json("gallery list g --json");
    assert_eq!([0, 1].map(|case| cases["cases"][case]["estimated"].is_string()), [true, false]);
    // It is still known as a poster of ours.
    desk.run("poster g --call 112 -o out");
    desk.refuses(
        "poster astronaut.png --from 3 --to 9 --missing-since 2010 --call 112 -o a.pdf",
        &["before they were born"],
    );
}

#[test]
fn a_poster_carries_the_childs_looks_the_agency_and_an_artists_picture() {
    let desk = Desk::new();
    hopper().save(desk.path("hopper.png")).unwrap();
    image::RgbImage::from_pixel(60, 60, image::Rgb([0, 0, 255])).save(desk.path("logo.png")).unwrap();
    image::RgbImage::from_pixel(300, 400, image::Rgb([0, 255, 0])).save(desk.path("drawn.png")).unwrap();
    let rows = "1,astronaut.png,4,F,104,Red,N/A\n2,hopper.png,9,,,,Grey\n";
    desk.write("cases.csv", format!("case,photo,age,sex,Height (cm),Hair colour,Color de ojos\n{rows}"));
    desk.run("gallery add g cases.csv --no-passphrase");
    desk.run("gallery correct g 1 --eyes Hazel");
    let poster = "poster g --to 18 --call 112 --agency Interpol --website example.org/7 --logo logo.png";
    desk.refuses(&format!("{poster} --artist-picture drawn.png -o out"), &["about one child"]);
    desk.refuses(&format!("{poster} --hair Red -o out"), &["about one child"]);
    desk.run(&format!("{poster} --only 1 --artist-picture drawn.png --shape square -o out"));
    desk.run(&format!("{poster} --only 2 --shape tall -o out"));
    let [first, second] = [1, 2].map(|case| pdf_text(&desk, &format!("out/case-{case}.pdf")));
    let facts =
        ["Sex: Female", "seen: 104 cm", "Hair: Red", "Eyes: Hazel", "(Interpol)", "(example.org/7)", "s impression)"];
    assert_eq!(facts.map(|fact| first.contains(fact)), [true; 7]);
    assert_eq!(facts.map(|fact| second.contains(fact)), [false, false, false, false, true, true, false]);
    assert!(!first.contains("estimate") && second.contains("Eyes: Grey"));
    let shown = |name| {
        let picture = desk.picture(name);
        let has = |colour: [u8; 3]| picture.pixels().any(|pixel| (0..3).all(|at| pixel[at].abs_diff(colour[at]) < 8));
        (picture.dimensions(), has([0, 0, 255]), has([0, 255, 0]))
    };
    assert_eq!(shown("out/case-1.square.jpg"), ((1440, 1440), true, true));
    assert_eq!(shown("out/case-2.tall.jpg"), ((1080, 1920), true, false));
}
