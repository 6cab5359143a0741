//! Writes the image of each built-in spec for the npm package, and the module that lists them.
//!
//! It is an example of the root package, which has them compiled already. `scripts/build-wasm` runs it,
//! and then `seams-pack`, which makes each image the file that is listed.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use seams::BuiltIn;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: npm-images FOLDER")?);
    let mut list = String::new();
    for spec in BuiltIn::all() {
        let file = format!("{}.wasm", spec.name());
        fs::write(folder.join(&file).with_extension("image"), spec.splitter().image().as_bytes())?;
        let [name, code, fine] =
            [Some(spec.name()), spec.code(), spec.fine().map(BuiltIn::name)].map(|it| json!(it));
        // Bundlers follow a URL only if it is spelt out.
        let url = format!("new URL({file:?}, import.meta.url)");
        writeln!(list, "  {{ name: {name}, code: {code}, fine: {fine}, url: () => {url} }},")?;
    }
    let bases =
        json!(Vec::from_iter(seams_spec::built_in::ALL.iter().filter(|it| it.is_base).map(|it| it.name)));
    Ok(fs::write(
        folder.join("images.js"),
        format!("export const IMAGES = [\n{list}];\nexport const BASES = {bases};\n"),
    )?)
}
