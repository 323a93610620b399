//! Sets up the peers, builds our side, and runs `bench/run.py`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::command::{Run, cargo, tool};
use crate::site::{Contents, Site};
use crate::workspace::{Workspace, read};
use crate::{checks, memo};

const WEB_PEER: &str = "onnxruntime-web@1";

#[derive(Args)]
pub(crate) struct Options {
    /// Print JSON rather than a table
    #[arg(long)]
    json: bool,
    /// Only these groups of rows: browser,endurance,ages,faces,command,rank,gallery,training,gpu
    #[arg(long, default_value = "")]
    only: String,
    /// A Python that has the peers already, such as one with PyTorch for training, and onnxruntime-gpu
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
}

pub(crate) fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let (models, mut settings) = checks::set_up(workspace)?;
    let scratch = workspace.target.join("bench");
    let python = options.python.clone().map_or_else(|| install_python_peers(workspace), Ok)?;
    if options.only.is_empty() || options.only.contains("browser") || options.only.contains("endurance") {
        let web_peer = scratch.join("web-peer");
        memo::refresh(&web_peer, WEB_PEER.as_bytes(), || {
            checks::npm(workspace)?
                .args(["install", "--silent", "--ignore-scripts", WEB_PEER, "--prefix"])
                .arg(&web_peer)
                .run()
        })?;
        Site::build(workspace, &Contents::shipped(models.clone()).for_the_cpu())?.write(&scratch.join("site"))?;
        settings.push(("STILLYOU_SITE", scratch.join("site")));
    }
    let mut script = Command::new(python);
    script.arg("-B").arg(workspace.root.join("bench/run.py")).envs(settings).args(["--only", &options.only]);
    for (option, path) in [
        ("--ours", build_our_side(workspace)?),
        ("--command", workspace.target.join("release/stillyou")),
        ("--models", models.map_or_else(stillyou_hub::cache_folder, Ok)?),
        ("--scratch", scratch),
    ] {
        script.arg(option).arg(path);
    }
    script.args(options.json.then_some("--json")).run()
}

fn install_python_peers(workspace: &Workspace) -> Result<PathBuf> {
    let (folder, requirements) = (workspace.target.join("bench/python"), workspace.root.join("bench/requirements.txt"));
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    memo::refresh(&folder, &read(&requirements)?, || {
        tool("python3", "install Python 3.11 or later")?.args(["-m", "venv"]).arg(&folder).run()?;
        Command::new(&python).args(["-m", "pip", "install", "--quiet", "--requirement"]).arg(&requirements).run()
    })?;
    Ok(python)
}

fn build_our_side(workspace: &Workspace) -> Result<PathBuf> {
    let words = ["build", "--release", "--bins", "--bench", "ours", "--message-format=json-render-diagnostics"];
    let messages = cargo()?.current_dir(&workspace.root).args(words).read()?;
    let mut built = messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let ours = built.find(|message| message["target"]["name"] == "ours" && message["executable"].is_string());
    ours.and_then(|message| message["executable"].as_str().map(PathBuf::from)).context("Cargo built no benchmark")
}
