//! Runs other programs.

use std::env;
use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A command for `program`, or an error that says what to install.
pub(crate) fn tool(program: impl AsRef<OsStr>, advice: &str) -> Result<Command> {
    let program = program.as_ref();
    let path = which::which(program).with_context(|| format!("{} is needed: {advice}", program.display()))?;
    let mut command = Command::new(path);
    // `cargo run` sets these for xtask. Some build scripts watch them, and would rebuild on every switch
    // between xtask and plain Cargo.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    Ok(command)
}

pub(crate) fn cargo() -> Result<Command> {
    tool("cargo", "install Rust with rustup")
}

pub(crate) trait Run {
    /// Runs to the end, and fails if the program does.
    fn run(&mut self) -> Result<()>;
    /// As `run`, and returns what the program printed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        finish(self.stdout(Stdio::inherit())).map(drop)
    }

    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8(finish(self)?)?.trim().to_owned())
    }
}

fn finish(command: &mut Command) -> Result<Vec<u8>> {
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
    let line = words.join(OsStr::new(" "));
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("starting {}", line.display()))?;
    ensure!(output.status.success(), "`{}` failed ({})", line.display(), output.status);
    Ok(output.stdout)
}
