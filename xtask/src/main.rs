//! Sets up, builds, serves and checks stillyou. Run it as `cargo xtask`.

mod bench;
mod checks;
mod command;
mod locales;
mod memo;
mod npm_package;
mod serve;
mod site;
mod test_inputs;
mod wasm;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use site::{Contents, Site};
use workspace::Workspace;

/// Sets up, builds, serves and checks stillyou.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page and serve it to this computer only
    Serve {
        /// 0 takes any free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
        #[command(flatten)]
        contents: Contents,
    },
    /// Write the page to a folder that any static host can serve
    Site {
        #[arg(short, long, value_name = "DIR", default_value = "site")]
        output: PathBuf,
        #[command(flatten)]
        contents: Contents,
    },
    /// Set up and run every test, the browser's included
    Test {
        /// Run only the browser's tests
        #[arg(long)]
        browser: bool,
    },
    /// Run rustfmt, Clippy, ESLint and tsc
    Lint,
    /// Time stillyou beside its peers
    Bench(bench::Options),
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::locate()?;
    match task {
        Task::Serve { port, contents } => {
            // Taken first, so that a busy port is reported before minutes of building.
            let listener = serve::listen(port)?;
            serve::serve(listener, &workspace, contents)
        }
        Task::Site { output, contents } => {
            site::check_destination(&output)?;
            Site::build(&workspace, &contents)?.write(&output)?;
            println!("Wrote the site to {}", output.display());
            Ok(())
        }
        Task::Test { browser } => checks::test(&workspace, browser),
        Task::Bench(options) => bench::run(&workspace, &options),
        Task::Lint => checks::lint(&workspace),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
