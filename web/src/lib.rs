//! The browser front of stillyou. It only carries values between the crate and `www/worker`.

mod ages;
mod backend;
mod draft;
mod engine;
mod gallery;
#[cfg(feature = "test-hooks")]
mod hooks;
mod locale;
mod panics;
mod picture;
mod rehearsal;
mod saving;
mod start;
mod thrown;
mod typesetter;
