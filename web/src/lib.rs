//! The browser front of stillyou. It only carries values between the crate and `www/worker`.

mod ager;
mod backend;
mod convert;
mod dates;
mod finder;
mod gallery;
mod picture;
mod sitter;
mod typesetter;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
