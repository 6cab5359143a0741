//! An image with any changes is refused, or else splits any text with no panic and no endless loop.
//!
//! An input is a choice of image, a number of changes, four bytes for each, and a text.

#![no_main]

#[path = "../../tests/common/image.rs"]
mod damage;

use std::sync::LazyLock;

use seams_codegen::{Compiled, Spec};

static UNUSUAL: LazyLock<Compiled> = LazyLock::new(|| {
    let spec = Spec::parse("unusual.toml", include_str!("../../tests/specs/unusual.toml"));
    Compiled::new(&spec.unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, count, rest @ ..] = input else { return };
    let Some((changes, text)) = rest.split_at_checked(4 * usize::from(count % 16)) else { return };
    // Small images mostly, since they load sooner and a change is likelier to be reached.
    let splitter = match choice % 16 {
        0 => seams::ENGLISH,
        1..8 => seams::CLASSIC,
        _ => UNUSUAL.splitter(),
    };
    damage::run_changed(splitter.image().as_bytes(), changes.as_chunks().0, text);
});
