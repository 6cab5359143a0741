//! Proves and compiles each built-in spec whose feature is on, and writes the items that name them.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, iter, thread};

use seams_codegen::{BuildError, Compiled, Spec};
use seams_spec::built_in::{self, BuiltIn};

/// These have no feature, and are always there.
const ALWAYS: [&str; 3] = ["english", "english-fine", "classic"];

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let specs: Vec<&BuiltIn> = built_in::ALL.iter().filter(|spec| is_wanted(spec)).collect();
    let forgotten = built_in::ALL.iter().find(|spec| !spec.is_base && !is_wanted(spec));
    if let Some(spec) = forgotten.filter(|_| env::var_os("CARGO_FEATURE_ALL_SPECS").is_some()) {
        return Err(format!("the feature all-specs must turn on a feature for {}", spec.name).into());
    }
    let (waiting, fingerprints) = (Mutex::new(specs.iter()), Mutex::new(HashMap::new()));
    let work = || {
        iter::from_fn(|| waiting.lock().unwrap().next()).try_for_each(|spec| {
            compile(spec, &out)
                .map(|fingerprint| _ = fingerprints.lock().unwrap().insert(spec.name, fingerprint))
        })
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("compiling does not panic"))
    })?;
    Ok(fs::write(out.join("built_in.rs"), items(&specs, &fingerprints.into_inner()?)?)?)
}

/// A language's feature gives both of its specs.
fn is_wanted(spec: &BuiltIn) -> bool {
    let is_on = |it: &BuiltIn| env::var_os(format!("CARGO_FEATURE_{}", constant(it.name))).is_some();
    let gives_it = |it: &&BuiltIn| it.name == spec.name || it.fine == Some(spec.name);
    ALWAYS.contains(&spec.name) || built_in::ALL.iter().filter(gives_it).any(is_on)
}

/// The specs that most programs use are ready as they lie. The others take a sixth of the room.
fn is_packed(spec: &BuiltIn) -> bool {
    !ALWAYS.contains(&spec.name) && spec.name != "clauses"
}

/// Writes its image, and gives its fingerprint.
fn compile(spec: &BuiltIn, out: &Path) -> Result<u64> {
    let compiled = Spec::load(spec.name).and_then(|spec| Compiled::new(&spec)).map_err(BuildError::Spec)?;
    let packed = is_packed(spec).then(|| miniz_oxide::deflate::compress_to_vec(compiled.as_bytes(), 6));
    fs::write(out.join(spec.name), packed.as_deref().unwrap_or(compiled.as_bytes()))?;
    Ok(compiled.splitter().fingerprint())
}

fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

fn items(specs: &[&BuiltIn], fingerprints: &HashMap<&str, u64>) -> Result<String> {
    let (mut statics, mut all) = (String::new(), String::new());
    for spec @ BuiltIn { name, code, fine, summary, scripts, .. } in specs {
        let (constant, scripts) = (constant(name), Vec::from_iter(scripts.split_whitespace()));
        let form = if is_packed(spec) { "packed" } else { "embedded" };
        writeln!(statics, "/// {summary}.\npub static {constant}: Splitter<'static> = {form}!({name:?});")?;
        let fields = format!("name: {name:?}, code: {code:?}, fine: {fine:?}, scripts: &{scripts:?}");
        writeln!(
            all,
            "    BuiltIn {{ {fields}, fingerprint: {}, splitter: &{constant} }},",
            fingerprints[name]
        )?;
    }
    Ok(format!("{statics}static ALL: &[BuiltIn] = &[\n{all}];\n"))
}
