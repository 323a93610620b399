//! Builds the `web` crate for the browser.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::command::{Run, cargo, tool};
use crate::memo;
use crate::workspace::{Workspace, read, write};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
pub(crate) const WITH_HOOKS: &str = "--features=test-hooks";

/// The GPU code is several times the size of the rest, so devices that cannot use it get a build without.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    Cpu,
    Gpu,
}

impl Variant {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
        }
    }
}

/// A WebAssembly module and the script that loads it.
pub(crate) struct Engine {
    pub(crate) script: Vec<u8>,
    pub(crate) module: Vec<u8>,
}

/// The engine that the site ships.
pub(crate) fn build(workspace: &Workspace, variant: Variant) -> Result<Engine> {
    let folder = workspace.target.join("bindings").join(variant.name());
    bind(workspace, &mut cargo_for_web(workspace, "build", variant)?, &folder)?;
    if variant == Variant::Cpu {
        // Both variants export the same things, and tsc checks the worker against them.
        write(&workspace.root.join("www/worker/bindings.d.ts"), &read(&folder.join("engine.d.ts"))?)?;
    }
    Ok(Engine { script: read(&folder.join("engine.js"))?, module: read(&folder.join("engine_bg.wasm"))? })
}

/// Builds engines that let tests look inside, and returns the folder that has one subfolder for each.
pub(crate) fn build_with_hooks(workspace: &Workspace, variants: &[Variant]) -> Result<PathBuf> {
    let folder = workspace.target.join("hooked-engines");
    for &variant in variants {
        bind(workspace, cargo_for_web(workspace, "build", variant)?.arg(WITH_HOOKS), &folder.join(variant.name()))?;
    }
    Ok(folder)
}

fn bind(workspace: &Workspace, build: &mut Command, folder: &Path) -> Result<()> {
    build.run()?;
    let compiled = read(&workspace.target.join(TARGET).join("wasm/stillyou_web.wasm"))?;
    memo::refresh(folder, &compiled, || {
        let mut bindgen = Bindgen::new();
        bindgen.input_bytes("engine", compiled.clone()).web(true)?;
        bindgen.typescript(true).omit_default_module_path(true).generate(folder)
    })
}

/// `cargo build` or `cargo clippy` for one variant of the `web` crate.
pub(crate) fn cargo_for_web(workspace: &Workspace, verb: &str, variant: Variant) -> Result<Command> {
    let mut command = cargo_with_target()?;
    command.current_dir(&workspace.root).args([verb, "-p", "stillyou-web", "--profile", "wasm", "--target", TARGET]);
    if variant == Variant::Gpu {
        command.args(["--features", "webgpu"]);
    }
    Ok(command)
}

/// The user's own Cargo where it has or can get the wasm target, and conda-forge's otherwise.
/// Once installed, conda-forge's is kept to, as a change of compiler rebuilds everything.
fn cargo_with_target() -> Result<Command> {
    let prefix = dirs::cache_dir().context("this account has no cache folder")?.join("stillyou/rust-wasm");
    if !prefix.join("lib/rustlib").join(TARGET).exists() {
        let library = tool("rustc", "install Rust")?.args(["--print", "target-libdir", "--target", TARGET]).read()?;
        let add_target = || tool("rustup", "install it")?.args(["target", "add", TARGET]).run();
        if Path::new(&library).exists() || add_target().is_ok() {
            return cargo();
        }
        eprintln!("rustup could not add {TARGET}; installing conda-forge's Rust in {}", prefix.display());
        tool("micromamba", &format!("install it, or get `rustup target add {TARGET}` to work"))?
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
            .run()?;
    }
    let programs = prefix.join("bin");
    let mut command = tool(programs.join("cargo"), &format!("delete {} and try again", prefix.display()))?;
    let mut path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    path.insert(0, programs);
    command.env("PATH", env::join_paths(path)?);
    Ok(command)
}
