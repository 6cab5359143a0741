//! What `seams generate` writes, and what it leaves alone.

use std::fs;

use crate::SMALL;
use crate::sandbox::Sandbox;

const FILES: [&str; 4] = ["Cargo.toml", "src/lib.rs", "src/tables.rs", "tests/rules.rs"];

fn generated() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", SMALL).run("generate small.toml --out out").says(0, &["wrote 4 files"]);
    sandbox
}

fn contents(sandbox: &Sandbox, folder: &str) -> String {
    FILES.map(|name| format!("==> {name}\n{}", sandbox.read(format!("{folder}/{name}")))).join("\n")
}

#[test]
fn the_crate_of_a_small_spec() {
    // The lines of the image end in a backslash. Other tests run it.
    let contents = contents(&generated(), "out");
    let shown = contents.lines().filter(|line| !line.ends_with('\\') || line.starts_with("static"));
    let shown = shown.map(|line| line.split_once("[u8; ").map_or(line, |(start, _)| start));
    insta::assert_snapshot!(Vec::from_iter(shown).join("\n"));
}

#[test]
fn the_same_spec_gives_the_same_bytes_wherever_it_is() {
    let elsewhere = Sandbox::new();
    elsewhere.write("a/small.toml", format!("\u{FEFF}{}", SMALL.replace('\n', "\r\n")));
    elsewhere.run("generate a/small.toml --out b/c").says(0, &[]);
    assert_eq!(contents(&elsewhere, "b/c"), contents(&generated(), "out"));
}

#[test]
fn check_fails_just_when_the_crate_is_stale_and_writes_nothing() {
    let (sandbox, check) = (generated(), "generate small.toml --out out --check");
    sandbox.write("out/src/lib.rs", sandbox.read("out/src/lib.rs").replace('\n', "\r\n"));
    sandbox.run(check).says(0, &["up to date"]);

    let before = contents(&sandbox, "out");
    sandbox
        .write("small.toml", SMALL.replace("\"Dr\"", "\"Prof\""))
        .run(check)
        .says(1, &["tables.rs differs"]);
    assert_eq!(contents(&sandbox, "out"), before);

    sandbox.run("generate small.toml --out out").says(0, &["wrote"]);
    fs::remove_file(sandbox.path("out/tests/rules.rs")).unwrap();
    sandbox.run(check).says(1, &["rules.rs is missing"]);
    sandbox.run("generate small.toml --out nowhere --check").says(1, &["Cargo.toml is missing"]);
    assert!(!sandbox.path("nowhere").exists());
}

#[test]
fn a_strangers_file_stops_it_before_anything_is_written() {
    for name in FILES {
        let (sandbox, path) = (Sandbox::new(), format!("out/{name}"));
        sandbox.write("small.toml", SMALL).write(&path, "// Mine.\n");
        sandbox.run("generate small.toml --out out").says(1, &[name, "was not generated"]);
        assert_eq!(sandbox.read(&path), "// Mine.\n");
        assert_eq!(FILES.iter().filter(|name| sandbox.path("out").join(name).exists()).count(), 1);
    }
}

#[test]
fn a_spec_with_faults_leaves_the_crate_as_it_was() {
    let sandbox = generated();
    let before = contents(&sandbox, "out");
    sandbox.write("small.toml", SMALL.replace("before = \"!title\"", ""));
    sandbox.run("generate small.toml --out out").says(1, &["error[overlap]"]);
    assert_eq!(contents(&sandbox, "out"), before);
}

#[test]
fn options_reach_the_manifest() {
    let sandbox = Sandbox::new();
    // Windows allows no quote in a name.
    let (name, escaped) = if cfg!(windows) { ("rt", "rt") } else { ("r\"t", r#"r\"t"#) };
    sandbox.write("small.toml", SMALL).write(format!("vendor/{name}/Cargo.toml"), "name = \"seams-runtime\"");
    let options = format!("--runtime-path vendor/{name} --name mine --crate-version 2.0.1 --license MIT");
    sandbox.run(&format!("generate small.toml --out a/../b/c {options}")).says(0, &["`mine`"]);
    let (manifest, path) = (sandbox.read("b/c/Cargo.toml"), format!(r#"path = "../../vendor/{escaped}""#));
    for part in [r#"name = "mine""#, r#"version = "2.0.1""#, r#""MIT""#, &path] {
        assert!(manifest.contains(part), "{part} in {manifest}");
    }
}

#[test]
fn options_that_would_make_a_broken_crate_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", SMALL).write("other/Cargo.toml", "");
    for (options, code, phrase) in [
        ("--name 1st", 2, "small letter"),
        ("--name match", 2, "has that name"),
        ("--name fN", 2, "small letter"),
        ("--crate-version 1", 2, "--crate-version"),
        ("--runtime-path other", 1, "not the folder of"),
        ("--runtime-path absent", 1, "absent"),
    ] {
        sandbox.run(&format!("generate small.toml --out out {options}")).says(code, &[phrase]);
    }
    assert!(!sandbox.path("out").exists());
}
