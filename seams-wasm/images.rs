//! Writes the image of each built-in spec for the npm package, and the module that lists them.
//!
//! It is an example of the root package, which has them compiled already. `scripts/build-wasm` runs it.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use miniz_oxide::deflate::compress_to_vec;
use seams::BuiltIn;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: npm-images FOLDER")?);
    let mut list = String::new();
    for spec in BuiltIn::all() {
        let (file, image) = (format!("{}.wasm", spec.name()), spec.splitter().image().as_bytes());
        fs::write(folder.join(&file), in_module(&compress_to_vec(image, 10)))?;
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

/// A WebAssembly module that has nothing but `data`, in a custom section called `image`. So whatever serves,
/// copies or bundles the package's modules does the same for its images.
fn in_module(data: &[u8]) -> Vec<u8> {
    let section = [b"\x05image", data].concat();
    // A length in LEB128 may be padded to five bytes.
    let len =
        [0, 7, 14, 21, 28].map(|shift| (section.len() >> shift) as u8 & 0x7F | u8::from(shift < 28) << 7);
    [b"\0asm\x01\0\0\0\0", &len[..], &section].concat()
}
