//! Sees when a text is plainly in a script that its spec is not for.

use std::fmt;
use std::path::Path;

use indexmap::IndexMap;
use seams_spec::built_in::{self, BuiltIn};
use unicode_script::{Script, UnicodeScript};

/// How many letters are looked at, and the fewest that show anything.
const SAMPLE: usize = 2000;
const FEWEST: usize = 12;

/// A hint that another built-in spec would suit a text. It displays as a clause.
///
/// ```
/// let hint = seams_tools::OtherScript::of("english", "雨がやんだ。散歩に行きませんか？").unwrap();
/// assert!(hint.to_string().ends_with("try the spec japanese or multilingual"));
/// assert!(seams_tools::OtherScript::of("english", "He wrote 雨 on the wall, and then he left.").is_none());
/// ```
#[derive(Clone, Debug)]
pub struct OtherScript {
    spec: &'static str,
    script: Script,
    /// The specs for that script, unless there are many.
    better: Vec<&'static str>,
}

impl OtherScript {
    /// A hint, if `spec` is a built-in one and four in five of the first letters are not of its scripts.
    pub fn of(spec: impl AsRef<Path>, text: impl AsRef<[u8]>) -> Option<Self> {
        let spec = built_in::resolve(spec.as_ref()).filter(|spec| !spec.scripts.is_empty())?;
        let chars = text.as_ref().utf8_chunks().flat_map(|chunk| chunk.valid().chars()).take(4 * SAMPLE);
        let mut letters: IndexMap<Script, usize> = IndexMap::new();
        let script_of = |letter: char| if letter.is_ascii() { Script::Latin } else { letter.script() };
        let scripts = Vec::from_iter(chars.filter(|char| char.is_alphabetic()).take(SAMPLE).map(script_of));
        // This is done for every file, and hashing each letter would be most of its cost.
        for run in scripts.chunk_by(PartialEq::eq) {
            *letters.entry(run[0]).or_default() += run.len();
        }
        letters.retain(|script, _| !matches!(script, Script::Common | Script::Inherited));
        let all: usize = letters.values().sum();
        let known = |spec: &BuiltIn| -> usize {
            letters
                .iter()
                .filter(|(script, _)| spec.scripts.contains(script.short_name()))
                .map(|(_, count)| count)
                .sum()
        };
        if all < FEWEST || 5 * known(spec) > all {
            return None;
        }
        let languages = built_in::ALL.iter().filter(|it| it.code.is_some() && it.is_fine() == spec.is_fine());
        let better: Vec<_> = languages.filter(|it| 5 * known(it) >= 4 * all).map(|it| it.name).collect();
        let (&script, _) = letters.iter().max_by_key(|&(_, count)| count)?;
        Some(Self { spec: spec.name, script, better: if better.len() > 2 { vec![] } else { better } })
    }
}

impl fmt::Display for OtherScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "this is mostly in the {} script, which {} is not for; try the spec ",
            self.script.full_name(),
            self.spec
        )?;
        match &self.better[..] {
            [] => f.write_str("of its language, or multilingual"),
            better => write!(f, "{} or multilingual", better.join(", ")),
        }
    }
}
