//! Proves and compiles each built-in spec whose feature is on, and writes the items that name them.

use std::error::Error;
use std::fmt::Write;
use std::num::NonZero;
use std::path::Path;
use std::{env, fs, thread};

use seams_spec::built_in::{self, BuiltIn};

fn main() -> Result<(), Box<dyn Error>> {
    let specs: Vec<&BuiltIn> = built_in::ALL.iter().filter(|spec| is_wanted(spec)).collect();
    let share = specs.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        let build = |specs: &[&BuiltIn]| specs.iter().try_for_each(|spec| seams_codegen::build(spec.name));
        let builders: Vec<_> = specs.chunks(share).map(|specs| scope.spawn(move || build(specs))).collect();
        builders.into_iter().try_for_each(|builder| builder.join().expect("compiling does not panic"))
    })?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), items(&specs)?)?)
}

/// A language's feature gives both of its specs. The first three have none, and are always there.
fn is_wanted(spec: &BuiltIn) -> bool {
    let is_on = |it: &BuiltIn| env::var_os(format!("CARGO_FEATURE_{}", constant(it.name))).is_some();
    let gives_it = |it: &&BuiltIn| it.name == spec.name || it.fine == Some(spec.name);
    built_in::released(spec.name).is_some() || built_in::ALL.iter().filter(gives_it).any(is_on)
}

fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

fn items(specs: &[&BuiltIn]) -> Result<String, Box<dyn Error>> {
    let (mut statics, mut names) = (String::new(), String::new());
    for BuiltIn { name, code, fine, summary, .. } in specs {
        let constant = constant(name);
        writeln!(statics, "/// {summary}.")?;
        writeln!(statics, "pub static {constant}: Splitter<'static> = compiled!(\"{name}.rs\");")?;
        for name in code.iter().chain([name]) {
            write!(names, "({name:?}, &{constant}, {fine:?}), ")?;
        }
    }
    Ok(format!("{statics}static BY_NAME: &[(&str, &Splitter<'static>, Option<&str>)] = &[{names}];\n"))
}
