//! Ages a photo: `cargo run --release --example age -- PHOTO FROM TO OUT.png`

use std::{env, error::Error, fs};

use stillyou::print::{Comparison, Fonts};
use stillyou::{Aging, Engine, Language, block_on};

fn main() -> Result<(), Box<dyn Error>> {
    let [photo, from, to, out] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give PHOTO FROM TO OUT.png".into());
    };
    let engine = Engine::load()?;
    let photo = block_on(engine.open(&fs::read(photo)?))?;
    let sitter = block_on(engine.choose(&photo, None))?;
    let estimate = block_on(engine.estimate(&sitter, Aging { from: from.parse()?, to: to.parse()?, sex: None }))?;
    Ok(fs::write(out, Comparison::of(&estimate, Language::default()).to_png(&mut Fonts::default())?)?)
}
