//! The `stillyou` command.

use std::process::ExitCode;

use clap::Parser;

// Maps of megabytes come and go at every layer, and the system's allocator returns each to the kernel.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = stillyou_cli::Command::parse();
    // On a thread of the pool, each layer shares out its work without waking a sleeping thread first.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build_global();
    match pool.map_err(Into::into).and_then(|()| rayon::scope(|_| command.run())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref::<std::io::Error>().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            stillyou_cli::report(&error);
            ExitCode::FAILURE
        }
    }
}

/// The reader, such as `head`, has all that it wanted.
fn is_closed_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}
