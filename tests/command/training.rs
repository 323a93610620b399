//! `train generator`, with a tiny 512-wide matcher so that a step is quick.

use std::process::{Child, Stdio};
use std::time::Duration;

use stillyou::nn::{Arrays, WeightsFile};

use crate::outputs::{contents, refuses_whole};
use crate::support::*;
use crate::toy;

const TRAIN: &str = "train generator set --matcher wide.onnx";
const SMALL: &str = "--batch 1 --held-out 1";

fn desk() -> Desk {
    let desk = Desk::new();
    toy::photos(&desk);
    desk.write("wide.onnx", toy::matcher("PRelu"));
    desk.run("prepare photos --matcher wide.onnx --quick -o set");
    desk
}

fn checkpoint(desk: &Desk, run: &str) -> (u64, Arrays) {
    let bytes = desk.read(&format!("{run}/checkpoint.safetensors"));
    let file = WeightsFile::open(&bytes).unwrap();
    (file.about::<serde_json::Value>().unwrap()["step"].as_u64().unwrap(), file.arrays().unwrap())
}

fn curve(desk: &Desk, run: &str, term: &str) -> Vec<f32> {
    let table = String::from_utf8(desk.read(&format!("{run}/losses.csv"))).unwrap();
    table
        .lines()
        .filter_map(|line| line.split_once(&format!(",{term},")))
        .map(|(_, value)| value.parse().unwrap())
        .collect()
}

fn start(desk: &Desk, words: &str, until: &str) -> Child {
    let mut child = desk.command(words).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path(until).exists() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended early");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn the_paper_loss_falls_and_the_run_can_be_used() {
    let desk = desk();
    desk.write("mine.toml", "recipe = 'paper'\nsteps = 999\nrate = 1e-3\n");
    desk.run(&format!("{TRAIN} {SMALL} --device cpu --settings mine.toml --steps 24 --check-every 12 -o run"));
    let pixels = curve(&desk, "run", "pixels");
    assert!(
        pixels.len() == 24 && pixels[18..].iter().sum::<f32>() < 0.92 * pixels[..6].iter().sum::<f32>(),
        "{pixels:?}"
    );
    assert_eq!((curve(&desk, "run", "fam").len(), curve(&desk, "run", "held-out").len()), (24, 2));
    assert_eq!(desk.picture("run/previews/000024.jpg").dimensions(), (8 * 128, 128));
    let ours = "--matcher wide.onnx --generator run --fam run/fam.safetensors";
    desk.run(&format!("age astronaut.png --from 6 --to 18 {ours} -o out.png"));
    desk.run("shrink run -o small");
    desk.run(&format!(
        "age astronaut.png --from 6 --to 18 {} -o small.png",
        ours.replace("generator run", "generator small")
    ));
    assert!(psnr(&desk.picture("out.png"), &desk.picture("small.png")) > 40.0 && desk.read("small").len() < 4_000_000);
    desk.run(&format!("eval set {ours} --figure figure.png"));
    assert_eq!(desk.picture("figure.png").dimensions(), (9 * 128, 3 * 128));

    desk.refuses(&format!("{TRAIN} --device cpu -o run"), &["in use", "--resume"]);
    desk.refuses("train generator set --device cpu -o other", &["belongs to the matcher"]);
    desk.write("typo.toml", "steps = 5\nrat = 1\n");
    desk.refuses(&format!("{TRAIN} --settings typo.toml -o other"), &["typo.toml", "line 2", "rat"]);
}

#[test]
fn a_killed_or_interrupted_run_ends_where_an_unbroken_one_does() {
    let (desk, options) = (desk(), format!("{TRAIN} {SMALL} --device cpu --steps 6 --check-every 2"));
    desk.run(&format!("{options} -o whole"));
    let mut child = start(&desk, &format!("{options} -o broken"), "broken/checkpoint.safetensors");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(checkpoint(&desk, "broken").0, 2);

    let resume = format!("{TRAIN} --device cpu --resume -o broken");
    if cfg!(unix) {
        let mut child = start(&desk, &resume, "broken/previews/000004.jpg");
        succeed(std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())));
        assert_eq!((child.wait().unwrap().code(), checkpoint(&desk, "broken").0), (Some(1), 5));
    }
    desk.run(&resume);
    assert!(checkpoint(&desk, "broken") == checkpoint(&desk, "whole"));
    assert_eq!(desk.read("broken/generator.safetensors"), desk.read("whole/generator.safetensors"));
}

#[test]
fn a_resume_with_nothing_left_to_train_says_why_and_spoils_no_later_one() {
    let (desk, resume) = (desk(), format!("{TRAIN} --device cpu --resume -o run"));
    desk.run(&format!("{TRAIN} {SMALL} --device cpu --recipe paper --steps 2 -o run"));
    refuses_whole(
        &desk,
        &format!("{resume} --steps 9 --minutes 1e-9"),
        &["nothing is left", "--minutes is 0.000000001"],
    );
    refuses_whole(&desk, &format!("{resume} --steps 1"), &["had 2 steps", "--steps is 1"]);
    let (before, as_it_is) = (contents(&desk), desk.command(&resume).output().unwrap());
    assert!(as_it_is.status.success() && String::from_utf8_lossy(&as_it_is.stderr).contains("--steps is 2"));
    assert!(contents(&desk) == before);
    desk.run(&format!("{resume} --steps 3"));
    assert_eq!(checkpoint(&desk, "run").0, 3);

    desk.write("run/losses.csv", "case,photo\n");
    refuses_whole(&desk, &format!("{resume} --steps 4"), &["losses.csv", "overwritten"]);
    refuses_whole(&desk, "shrink paper -o run/generator.safetensors", &["not a shrunk generator"]);
}

#[test]
fn a_run_that_diverges_stops_with_its_last_good_state() {
    let desk = desk();
    let words = format!("{TRAIN} {SMALL} --device cpu --recipe paper --steps 9 --rate 1e30 -o run");
    let (_, said) = desk.fails(&words);
    assert!(
        ["Training on the CPU", "stopped being a number", "lower --rate"].iter().all(|part| said.contains(part)),
        "{said}"
    );
    // Reading refuses weights that are not numbers.
    assert!(checkpoint(&desk, "run").0 < 9);
}

#[test]
fn whole_steps_on_wgpu_follow_the_cpus() {
    let (desk, Some(_)) = (desk(), gpu()) else { return };
    for (recipe, term) in [("detail", "critic"), ("paper", "pixels")] {
        let [cpu, gpu] = ["cpu", "gpu"].map(|device| {
            desk.run(&format!("{TRAIN} {SMALL} --recipe {recipe} --steps 2 --device {device} -o {recipe}-{device}"));
            curve(&desk, &format!("{recipe}-{device}"), term)
        });
        assert!(cpu.len() == 2 && largest_difference(&cpu, &gpu) < 0.03 * cpu[0], "{recipe}: {cpu:?} {gpu:?}");
    }
}

#[test]
fn a_finish_trains_on_grown_faces_and_goes_on_exactly_after_a_part() {
    let desk = Desk::new();
    toy::photos(&desk);
    desk.run("prepare photos --quick -o set");
    let options = format!("train generator set --recipe finish {SMALL} --device cpu --steps 3");
    desk.run(&format!("{options} -o whole"));
    let part = desk.command(&format!("{options} --part 0 -o parts")).output().unwrap();
    let said = String::from_utf8_lossy(&part.stderr);
    assert!(part.status.success() && said.contains("Training on the CPU") && said.contains("at step 1"), "{said}");
    desk.run("train generator set --device cpu --resume -o parts");
    assert!(checkpoint(&desk, "parts") == checkpoint(&desk, "whole"));

    // It starts from the shipped weights, so three steps leave an estimate nearly as it was.
    desk.run("age astronaut.png --from 6 --to 18 --generator whole -o trained.png");
    desk.run("age astronaut.png --from 6 --to 18 -o shipped.png");
    assert!((35.0..99.0).contains(&psnr(&desk.picture("trained.png"), &desk.picture("shipped.png"))));
}

#[test]
fn a_trial_checks_each_back_end_in_parts_and_trains_on_one_that_passed() {
    let (desk, Some(_)) = (desk(), gpu()) else { return };
    let trial = format!("train trial set --matcher wide.onnx {SMALL} --recipe paper --steps 2 -o trial");
    let report = || serde_json::from_slice::<serde_json::Value>(&desk.read("trial/devices.json")).unwrap();
    desk.run(&format!("{trial} --part 0"));
    let mut first = report();
    let passed = &first["gpu, f32"]["passed"];
    assert!(passed["training"]["gradient_error"].as_f64().is_some_and(|error| error > 0.0), "{first}");
    assert!(first.as_object().unwrap().len() == 1 && !desk.path("trial/run").exists());

    // As after a crash.
    first["gpu, half"] = serde_json::json!({ "failed": "it crashed" });
    desk.write("trial/devices.json", first.to_string());
    desk.run(&trial);
    assert_eq!((checkpoint(&desk, "trial/run").0, &report()["gpu, half"]), (2, &first["gpu, half"]));
    assert!(String::from_utf8_lossy(&desk.read("trial/run/settings.toml")).contains("half = false"));
    assert!(cfg!(feature = "cuda") || report()["cuda, f32"]["failed"].as_str().unwrap().contains("--features cuda"));
}

#[test]
fn pictures_are_scored_and_exported() {
    let desk = Desk::new();
    toy::photos(&desk);
    let report = desk.json("eval photos --pictures --export out --json");
    let kinds: Vec<_> =
        report["pictures"]["retrieval"].as_array().unwrap().iter().map(|row| row["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["old_photo", "aged", "aged_without_fam"]);
    assert!(floats(&report["pictures"]["changes"][0]["likeness"]).iter().all(|cosine| (0.2..0.98).contains(cosine)));
    let table = String::from_utf8(desk.read("out/pictures.csv")).unwrap();
    assert_eq!(table.lines().count(), 1 + toy::PEOPLE * (1 + 1 + 5 + 5));
    desk.write("out/aged-0-20.png", "");
    desk.run("eval photos --pictures --export out");
    assert_eq!(desk.read("out/pictures.csv"), table.as_bytes());
    assert_ne!(desk.picture("out/aged-0-20.png"), desk.picture("out/aged_without_fam-0-20.png"));
}
