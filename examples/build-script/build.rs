//! Proves the spec and compiles it. A fault in it fails the build.

fn main() -> Result<(), seams_codegen::BuildError> {
    seams_codegen::build("legal.toml")
}
