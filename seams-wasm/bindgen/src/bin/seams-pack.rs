//! Replaces each table image that is named with the file that the package ships for it.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> anyhow::Result<()> {
    for path in env::args_os().skip(1).map(PathBuf::from) {
        fs::write(path.with_extension("wasm"), in_module(&packed(&fs::read(&path)?)?))?;
        fs::remove_file(path)?;
    }
    Ok(())
}

/// LZMA leaves tables a fifth smaller than deflate does.
fn packed(image: &[u8]) -> anyhow::Result<Vec<u8>> {
    let options = LzmaOptions { dict_size: 1 << 20, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(image.len() as u64))?;
    writer.write_all(image)?;
    Ok(writer.finish()?)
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
