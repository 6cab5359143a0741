//! Proves and compiles the built-in specs.

fn main() -> Result<(), seams_codegen::BuildError> {
    ["classic", "english", "english-fine"].into_iter().try_for_each(seams_codegen::build)
}
