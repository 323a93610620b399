use image::imageops;
use serde_json::Value;

use crate::support::*;

#[test]
fn every_quarter_turn_gives_the_same_feature() {
    let desk = Desk::new();
    for upright in [astronaut(), part(&hopper(), (0, 0), (501, 593))] {
        let turns =
            [imageops::rotate90(&upright), imageops::rotate180(&upright), imageops::rotate270(&upright), upright];
        let features = turns.map(|photo| {
            photo.save(desk.path("turned.png")).unwrap();
            let faces = &desk.json("faces turned.png --json")["faces"];
            assert_eq!(faces.as_array().unwrap().len(), 1);
            floats(&faces[0]["feature"])
        });
        assert!(features.iter().all(|feature| cosine(feature, &features[3]) > 0.999));
    }
}

#[test]
fn a_bad_photo_does_not_stop_the_others() {
    let desk = Desk::new();
    let output = desk.command("faces missing.png astronaut.png --json").output().unwrap();
    let line: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [x, y, width, height] = floats(&line["faces"][0]["box"])[..] else { panic!("{line}") };
    assert!((x..x + width).contains(&225.0) && (y..y + height).contains(&120.0) && width < 130.0);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("missing.png"));
}

#[test]
fn fgnet_faces_are_found_and_match_their_person() {
    let Some(data) = data() else { return };
    let photos = std::fs::read_dir(data.join("fgnet/images")).unwrap().map(|entry| entry.unwrap().path());
    let lines = Desk::new().run_on("faces --json", photos);
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let found: Vec<_> = (lines.filter(|line| !line["faces"][0].is_null()))
        .map(|line| {
            (
                line["photo"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap().to_owned(),
                floats(&line["faces"][0]["feature"]),
            )
        })
        .collect();
    let hits = found.iter().filter(|(name, feature)| {
        let others = found.iter().filter(|other| other.0 != *name).map(|other| (cosine(feature, &other.1), &other.0));
        others.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1[..3] == name[..3]
    });
    let rank1 = hits.count() as f32 / 1002.0;
    println!("{} faces, rank-1 {rank1}", found.len());
    assert!(found.len() >= 1000 && rank1 >= 0.905);
}
