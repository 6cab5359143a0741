//! The built-in specs. This is the only list of them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A spec that comes with Seams.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What `--spec` and `extends` call it.
    pub name: &'static str,
    /// Its other name, from its language's ISO 639-1 code.
    pub code: Option<&'static str>,
    /// What it is for, in a line.
    pub summary: &'static str,
    /// Its TOML.
    pub text: &'static str,
    /// Whether it is there to be extended, so that the library has no tables for it.
    pub is_base: bool,
}

macro_rules! spec {
    ($name:literal, $code:expr, $summary:literal) => {
        BuiltIn {
            name: $name,
            code: $code,
            summary: $summary,
            text: include_str!(concat!("../specs/", $name, ".toml")),
            is_base: false,
        }
    };
}

macro_rules! base {
    ($name:literal, $summary:literal) => {
        BuiltIn { is_base: true, ..spec!($name, None, $summary) }
    };
}

/// Every built-in spec.
pub const ALL: &[BuiltIn] = &[
    spec!("english", Some("en"), "English: speech and brackets stay whole, with their tag"),
    spec!("english-fine", Some("en-fine"), "English: also splits inside speech and brackets"),
    spec!("classic", None, "A plain matrix of three stops, seven pairs and a few titles"),
    base!("prose", "What the languages share: the base for a new one"),
    base!("dash-dialog", "`prose` with speech that a dash opens"),
    base!("fine", "Lets sentences end inside speech and brackets, beside any language"),
];

/// The texts that `extends` means in format 1. Stored specs rest on them, so they never change.
const RELEASED: [(&str, &str); 3] = [
    ("classic", include_str!("../specs/format-1/classic.toml")),
    ("english", include_str!("../specs/format-1/english.toml")),
    ("english-fine", include_str!("../specs/format-1/english-fine.toml")),
];

/// The built-in spec with this name or code.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|spec| spec.name == name || spec.code == Some(name))
}

/// The text that a spec of format 1 extends by this name.
pub fn released(name: &str) -> Option<&'static str> {
    RELEASED.iter().find(|(other, _)| *other == name).map(|&(_, text)| text)
}

/// The built-in spec that a user means by `name_or_path`, if they do not mean a file.
///
/// Format 1 knew only three names. A spec of that format in a file called `legal` or `de` was
/// opened by that name then, and so it is now.
pub fn resolve(name_or_path: &Path) -> Option<&'static BuiltIn> {
    let name = name_or_path.to_str()?;
    find(name).filter(|_| released(name).is_some() || !is_format_1_file(name_or_path))
}

fn is_format_1_file(path: &Path) -> bool {
    const HEAD: u64 = 1 << 16;
    let mut head = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|it| it.take(HEAD).read_to_end(&mut head)).is_ok();
    let head = String::from_utf8_lossy(&head).replace([' ', '\t', '\u{FEFF}'], "");
    let mut keys = head.lines().filter_map(|line| line.split('#').next()).filter(|key| !key.is_empty());
    is_read && keys.next() == Some("format=1")
}
