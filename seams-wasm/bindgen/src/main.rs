//! Writes the JavaScript glue of a module. The `wasm-bindgen` tool must match the crate's version,
//! and here one lock file holds both.

use std::env;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder, name] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: seams-bindgen MODULE FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)
}
