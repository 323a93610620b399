//! The library's examples give what the command gives.

use std::path::Path;
use std::process::Command;

use crate::support::*;

/// `cargo test` builds the examples beside the command.
fn example(desk: &Desk, name: &str, words: &str) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_stillyou")).with_file_name("examples").join(name);
    let mut command = Command::new(program);
    succeed(command.args(words.split(' ')).current_dir(desk.path("")).env("STILLYOU_PASSPHRASE", "open sesame"))
}

#[test]
fn the_age_example_saves_the_commands_picture() {
    let desk = Desk::new();
    example(&desk, "age", "astronaut.png 30 12 example.png");
    desk.run("age astronaut.png --from 30 --to 12 -o command.png");
    assert!(desk.read("example.png") == desk.read("command.png"));
}

#[test]
fn the_search_example_puts_the_right_case_first() {
    let desk = Desk::new();
    hopper().save(desk.path("hopper.png")).unwrap();
    desk.write("cases.csv", "case,photo,age\nA,astronaut.png,35\nB,hopper.png,78\n");
    desk.run("gallery add g cases.csv");
    let printed = example(&desk, "search", "g hopper.png 75-80");
    assert!(
        printed.starts_with("B: ") && printed.contains("\nA: ") && printed.contains("There is a lead"),
        "{printed}"
    );
}
