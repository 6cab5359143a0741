//! Builds and runs, outside the workspace, the crates that users would write or generate.
//!
//! Those that are slow and rarely fail are ignored, and run before a release:
//! `cargo test --workspace --test tools -- --ignored`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::SMALL;
use crate::sandbox::{Run, Sandbox};

const SENTENCES: &str = "See Hale v. Moss at para. 12.\nThe appeal fails.\n";

/// They share a target folder, so that their dependencies are built once.
static TARGET: Mutex<()> = Mutex::new(());

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

struct Consumer {
    sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Consumer {
    /// The workspace's lock file keeps to the versions that are already downloaded.
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("Cargo.lock", fs::read(workspace().join("Cargo.lock")).unwrap());
        Self { sandbox, _turn: TARGET.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    fn copy_of(folder: impl AsRef<Path>, files: &[&str]) -> Self {
        let (this, to_workspace) = (Self::new(), format!("\"{}/", workspace().display()).replace('\\', "/"));
        for name in files {
            let text = fs::read_to_string(workspace().join(&folder).join(name)).unwrap();
            this.sandbox.write(name, text.replace("\"../../", &to_workspace));
        }
        this
    }

    fn of_build_script() -> Self {
        Self::copy_of("examples/build-script", &["Cargo.toml", "build.rs", "legal.toml", "src/main.rs"])
    }

    fn generate(&self, arguments: &str) {
        let mut command = self.sandbox.command(&format!("generate {arguments} --runtime-path"));
        Run::from(command.arg(workspace().join("seams-runtime")).output().unwrap()).says(0, &[]);
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.sandbox.program(env!("CARGO"), arguments);
        command.env("CARGO_TARGET_DIR", PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("consumers"));
        command.envs([
            ("CARGO_NET_OFFLINE", "true"),
            ("CARGO_TERM_COLOR", "never"),
            ("CARGO_TERM_QUIET", "false"),
        ]);
        command.envs([("CARGO_INCREMENTAL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "false")]);
        command.envs([("RUSTFLAGS", "-D warnings"), ("RUSTDOCFLAGS", "-D warnings")]);
        command
    }

    fn cargo(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Clippy and rustfmt are optional parts of a toolchain.
    fn cargo_if_installed(&self, tool: &str, arguments: &str) {
        if self.cargo(&format!("{tool} --version")).code == Some(0) {
            self.cargo(&format!("{tool} {arguments}")).says(0, &[]);
        }
    }
}

#[test]
#[ignore = "builds the prover again"]
fn the_build_script_example_rebuilds_just_when_its_spec_changes() {
    let consumer = Consumer::of_build_script();
    let rebuilt = ["Compiling build-script-example"];
    assert_eq!(consumer.cargo("run").says(0, &rebuilt), SENTENCES);

    consumer.sandbox.write("notes.txt", "Not a part of the spec.");
    let again = consumer.cargo("run");
    assert!(again.stdout == SENTENCES && !again.stderr.contains("Compiling"), "{}", again.stderr);

    let base = consumer.sandbox.read("legal.toml");
    consumer.sandbox.write("legal.toml", "format = 2\nextends = 'specs/base.toml'");
    consumer.sandbox.write("specs/base.toml", base.replace("\"v\", ", ""));
    assert_eq!(consumer.cargo("run").says(0, &rebuilt), SENTENCES.replace("v. ", "v.\n"));

    consumer.sandbox.write("specs/base.toml", base);
    assert_eq!(consumer.cargo("run").says(0, &rebuilt), SENTENCES);
}

#[test]
#[ignore = "builds the prover again"]
fn a_broken_spec_fails_the_build_with_its_diagnostic() {
    let consumer = Consumer::of_build_script();
    consumer.sandbox.write("legal.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']");
    consumer.cargo("build").says(101, &["error[gap]", "⟦.⟧"]);
}

#[test]
#[ignore = "a nested build"]
fn a_crate_passes_its_tests_though_a_layer_leaves_a_rule_no_case() {
    let consumer = Consumer::new();
    let rule = "[[rule]]\nname = 'stop-never'\noverrides = true\nin = 'narrative'\nmark = '[.]'\n\
                then = 'continue'\nexamples = 'It rained. We left.'";
    let waiver = "waive = ['stop', 'stop-before-capital-ends', 'touching-quote', \
                  'bracket-between-letters', 'close-before-word', 'paragraph-in-dialog', 'stray-closer']";
    consumer.sandbox.write("mine.toml", format!("format = 2\nextends = 'classic'\n{waiver}\n{rule}"));
    assert!(consumer.sandbox.run("check mine.toml").clean().contains("all that is left of `stop`"));
    consumer.generate("mine.toml --out .");
    assert!(consumer.cargo("test --test rules").says(0, &[]).contains("every_rule_is_reached ... ok"));
}

#[test]
#[ignore = "a nested build"]
fn the_generated_crate_example_runs() {
    let consumer =
        Consumer::copy_of("examples/generated-crate", &["Cargo.toml", "legal.toml", "src/main.rs"]);
    consumer.generate("legal.toml --out seams-legal");
    assert_eq!(consumer.cargo("run").says(0, &[]), format!("{SENTENCES}2 abbreviations\n"));
}

/// Its names clash or are keywords, and its text would end a comment, a string or a fenced block.
#[test]
#[ignore = "five nested builds"]
fn a_generated_crate_is_clean_and_passes_its_tests_whatever_its_spec_says() {
    let example = r#""*/ \"] \\ {x} [a] <b>\u202E\n```\ncompile_error!()\n```\t. |We left.""#;
    let spec = SMALL.replace("\"It rained. |We left.\"", example).replace("\"stop\"", "\"self\"");
    let spec =
        spec.replace("\"within\"", "\"a-b\"").replace("\"item\"", "\"a_b\"").replace("\"Dr\"", "'a\"/*'");
    let consumer = Consumer::new();
    consumer.sandbox.write("odd.toml", spec).write("rustfmt.toml", "max_width = 50\nhard_tabs = true");
    consumer.generate("odd.toml --out .");
    let results = consumer.cargo("test").says(0, &[]);
    assert!(results.contains("ok. 3 passed") && results.contains("ok. 1 passed"), "{results}");
    consumer.cargo("doc --no-deps").says(0, &[]);
    consumer.cargo_if_installed("clippy", "--all-targets");
    consumer.cargo_if_installed("fmt", "");
    consumer.generate("odd.toml --out . --check");
}

#[test]
fn a_generated_crate_passes_its_tests_and_only_with_its_own_whole_tables() {
    let consumer = Consumer::new();
    consumer.sandbox.write("small.toml", SMALL).write("other.toml", SMALL.replace("Messrs", "Misses"));
    consumer.generate("small.toml --out .");
    consumer.generate("other.toml --out other");
    assert!(consumer.cargo("test --test rules").says(0, &[]).contains("ok. 3 passed"));

    let other = consumer.sandbox.read("other/src/tables.rs");
    consumer.sandbox.write("src/tables.rs", &other);
    assert!(
        consumer.cargo("test --test rules").says(101, &[]).contains("each_rule_decides_its_seams ... FAILED")
    );
    consumer.sandbox.write("src/tables.rs", other.replacen("SEAMSDFA\\xff", "SEAMSDFA\\xfe", 1));
    consumer.cargo("check").says(101, &["another version of seams-runtime", "seams generate"]);
}
