//! Runs the tests and the linters.

use std::env;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::command::{Run, cargo, tool};
use crate::locales::Locales;
use crate::site::{Contents, Site};
use crate::wasm::{self, Variant};
use crate::workspace::{Workspace, read};
use crate::{memo, test_inputs};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
/// The native crates that are not among the workspace's default members. Neither needs Burn.
const BUILD_TOOLS: [&str; 2] = ["--package=xtask", "--package=stillyou-hub"];

pub(crate) type Settings = Vec<(&'static str, PathBuf)>;

/// Sets up what tests and benchmarks read. Returns the folder of models that the user named, and the
/// environment that tells where everything is.
pub(crate) fn set_up(workspace: &Workspace) -> Result<(Option<PathBuf>, Settings)> {
    let models = env::var_os("STILLYOU_MODELS").map(path::absolute).transpose()?;
    test_inputs::models(workspace, models.as_deref())?;
    install_node_packages(workspace)?;
    let mut settings: Settings = models.iter().map(|folder| ("STILLYOU_MODELS", folder.clone())).collect();
    if let Some(research) = env::var_os("STILLYOU_RESEARCH") {
        let research = path::absolute(research)?;
        settings.push(("STILLYOU_DATA", test_inputs::research_data(workspace, &research)?));
        settings.push(("STILLYOU_RESEARCH", research));
    } else {
        eprintln!("STILLYOU_RESEARCH is not set, so the checks on research data are skipped.");
    }
    Ok((models, settings))
}

pub(crate) fn test(workspace: &Workspace, browser_only: bool) -> Result<()> {
    let (models, mut settings) = set_up(workspace)?;
    if browser_only {
        cargo()?.current_dir(&workspace.root).args(["build", "--release"]).run()?;
    } else {
        cargo()?.current_dir(&workspace.root).args(["test", "--release"]).envs(settings.clone()).run()?;
        cargo()?.current_dir(&workspace.root).arg("test").args(BUILD_TOOLS).run()?;
    }

    // Only the check against the reference's tensors looks inside the GPU engine.
    let has_reference = env::var_os("STILLYOU_RESEARCH").is_some();
    let hooked: &[_] = if has_reference { &[Variant::Cpu, Variant::Gpu] } else { &[Variant::Cpu] };
    settings.push(("STILLYOU_HOOKED_ENGINES", wasm::build_with_hooks(workspace, hooked)?));
    let site = workspace.target.join("test-site");
    Site::build(workspace, &Contents::shipped(models))?.write(&site)?;
    settings.push(("STILLYOU_SITE", site));
    settings.push(("STILLYOU_COMMAND", workspace.target.join("release/stillyou")));
    settings.push(("STILLYOU_XTASK", env::current_exe()?));
    npm(workspace)?.arg("test").envs(settings).run()
}

pub(crate) fn lint(workspace: &Workspace) -> Result<()> {
    cargo()?.current_dir(&workspace.root).args(["fmt", "--all", "--check"]).run()?;
    // The profiles are those of the real builds, whose macros and build scripts Clippy can then reuse.
    for selection in [&["--release"][..], &BUILD_TOOLS] {
        let mut clippy = cargo()?;
        clippy
            .current_dir(&workspace.root)
            .args(["clippy", "--all-targets"])
            .args(selection)
            .args(DENY_WARNINGS)
            .run()?;
    }
    wasm::cargo_for_web(workspace, "clippy", Variant::Gpu)?.arg(wasm::WITH_HOOKS).args(DENY_WARNINGS).run()?;
    // tsc needs the declarations that these write.
    Locales::of(workspace)?.declare_keys(workspace)?;
    wasm::build(workspace, Variant::Cpu)?;
    install_node_packages(workspace)?;
    npm(workspace)?.args(["run", "lint"]).run()
}

pub(crate) fn npm(workspace: &Workspace) -> Result<Command> {
    let mut command = tool("npm", "install Node.js 20 or later")?;
    command.current_dir(&workspace.root);
    Ok(command)
}

fn install_node_packages(workspace: &Workspace) -> Result<()> {
    let lock = read(&workspace.root.join("package-lock.json"))?;
    memo::refresh(&workspace.root.join("node_modules"), &lock, || {
        npm(workspace)?.args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]).run()
    })
}
