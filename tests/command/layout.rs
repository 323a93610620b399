//! Each module uses only those before it, so none is in a cycle.

use std::path::Path;

fn assert_ordered(source: &str, order: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let mut checked = 0;
    for file in walkdir::WalkDir::new(&source).min_depth(2).into_iter().flatten().filter(|file| file.path().is_file()) {
        let module = file.path().strip_prefix(&source).unwrap().iter().next().unwrap();
        let allowed = &order[..=order.iter().position(|known| module == *known).expect("a folder is in the order")];
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(!text.contains("#[path") && !text.contains("super::super"), "{}", file.path().display());
        for path in text.split("crate::").skip(1) {
            let used = path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            assert!(allowed.contains(&used), "{} uses crate::{path:.20}", file.path().display());
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn the_crates_modules_follow_the_pipeline() {
    assert_ordered("../shared/src", &["text", "nn", "photo", "face", "aging", "cases", "search", "print", "engine"]);
}

#[test]
fn the_commands_modules_keep_their_order() {
    assert_ordered("src", &["system", "hub", "set", "fit", "eval", "commands"]);
}
