//! The browser front of stillyou. It only carries values between the crate and `www/worker`.

mod ages;
mod backend;
mod engine;
mod gallery;
#[cfg(feature = "test-hooks")]
mod hooks;
mod locale;
mod picture;
mod saving;
mod start;
mod thrown;
mod typesetter;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
