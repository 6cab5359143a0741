//! Random specs against random texts: the tables and every search agree with the interpreter.
//!
//! Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other specs.

mod common;

use std::env;
use std::fmt::Write;

use seams_codegen::{Compiled, Spec};
use seams_spec::Analysis;
use seams_spec::fault::Code;

const TEXTS_A_SPEC: usize = 12;

/// Few, so that texts often hold what a spec lists. They take one to four bytes a character.
const WORDS: &[&str] = &[
    "a", "b", "A", "ab", "Ab", "bab", "abab", "Babab", "7", "77", "é", "e\u{301}", "aé", "д", "Да", "ад",
    "李", "の李", "𝐀",
];
const SIGNS: &[&str] =
    &[".", ".", "!", "-", "'", "(", ")", "$", "«", "»", "“", "”", "—", "。", "「", "」", "🎉", "ア"];
const GAPS: &[&str] = &[" ", " ", " ", " ", "  ", "\u{A0}", "\n", "\r\n", " \n ", "\n\n", "\r\r", "\u{2029}"];
const NAMES: &[&str] = &[
    "one",
    "one",
    "two",
    "two",
    "one.capitalised",
    "capitalised",
    "shaped",
    "word",
    "gap",
    "gap",
    "space",
    "line",
    "paragraph",
    "edge",
    "any",
    "opener",
    "closer",
    "invalid",
];

const TOKENS: &str = r#"
tokens = { word = ["upper", "lower", "other"], whitespace = "blank" }
classes.upper = '\p{Lu}'
classes.lower = '\p{Ll}'
classes.other = '[\p{L}\p{M}\p{N}--\p{Lu}--\p{Ll}--ア]'
classes.blank = '\s'
classes.sign = '[[^\p{L}\p{M}\p{N}\s]ア]'
shapes.capitalised = "upper (upper | lower | other)*"
kinds.gap = "space | line"
"#;

/// SplitMix64. A failure names its seed, which gives the same spec and texts again.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn pick<'a, T: AsRef<str>>(&mut self, choices: &'a [T]) -> &'a str {
        choices[self.below(choices.len())].as_ref()
    }

    fn some(&mut self, most: usize, mut one: impl FnMut(&mut Self) -> String) -> Vec<String> {
        (0..=self.below(most)).map(|_| one(self)).collect()
    }

    fn entry(&mut self) -> String {
        let mut entry = self.pick(WORDS).to_owned();
        for _ in 0..self.below(5).saturating_sub(2) {
            entry.extend([self.pick(&[".", ". ", " ", "-", " - ", "'", "。"]), self.pick(WORDS)]);
        }
        entry
    }

    fn pattern(&mut self, depth: usize) -> String {
        let mut part = || self.pattern(depth.saturating_sub(1));
        let [a, b] = if depth == 0 { [const { String::new() }; 2] } else { [part(), part()] };
        match self.below(if depth == 0 { 4 } else { 11 }) {
            0 => format!("[{}]", self.pick(SIGNS)),
            1..4 => self.pick(NAMES).into(),
            4 | 5 => format!("(gap? {a})"),
            6 | 7 => format!("({a} {b})"),
            8 => format!("({a} | {b})"),
            9 => format!("({a} & !{b})"),
            _ => format!("({a}{{0,2}} \"{}\")", self.entry()),
        }
    }

    fn shape(&mut self, format: usize) -> &'static str {
        if format == 2 && self.below(2) == 0 {
            return self.pick(&[
                "(upper | lower)+ ('ab' | 'é')",
                "'д' lower* | other* '李'",
                "'Ba' lower* 'b'",
            ]);
        }
        self.pick(&["lower+", "upper", "(lower lower)+", "(upper | lower | other)* other", "lower{2,3}"])
    }

    /// Rules that decide each case of `mark` in `states` once. Some may never fire.
    fn rules(&mut self, toml: &mut String, format: usize, states: &str, mark: &str) {
        let (before, after) = (self.pattern(1), self.pattern(2));
        let cases = match self.below(4) {
            0 => vec![["any".into(), "any".into()]],
            1 => vec![["any".into(), format!("!{after}")], ["any".into(), after]],
            _ => vec![
                [format!("!{before}"), "any".into()],
                [before.clone(), format!("!{after}")],
                [before, after],
            ],
        };
        for [before, after] in cases {
            let then = self.pick(&["continue", "continue", "continue", "split", "split", "split-before"]);
            let name = toml.len();
            write!(toml, "[[rule]]\nname = 'r{name}'\nin = '{states}'\nmark = {mark:?}\nthen = '{then}'\n")
                .unwrap();
            write!(toml, "before = '''{before} '''\nafter = '''{after} '''\n").unwrap();
            if format == 2 && mark == "paragraph" && self.below(2) == 0 {
                toml.push_str("continues = true\n");
            }
            if self.below(2) == 0 {
                let next =
                    self.pick(&["narrative", "narrative", "plain", "p.inside", "p.deeper", "q.inside"]);
                writeln!(toml, "next = '{next}'").unwrap();
            }
        }
    }

    /// Also gives the entries of its lists.
    fn spec(&mut self) -> (String, Vec<String>) {
        let format = 1 + self.below(2);
        let mut marks = self.some(7, |dice| format!("[{}]", dice.pick(SIGNS)));
        marks.extend(["line", "paragraph"].into_iter().filter(|_| self.below(4) > 0).map(String::from));
        marks.sort();
        marks.dedup();
        let lists = [self.some(5, Self::entry), self.some(3, Self::entry)];
        let mut toml = format!(
            "format = {format}\nmarks = {marks:?}\nshapes.shaped = \"{}\"{TOKENS}",
            self.shape(format)
        );
        for (name, list) in ["one", "two"].into_iter().zip(&lists) {
            writeln!(toml, "words.{name} = [\"{}\"]", list.join("\", \"")).unwrap();
        }
        for pair in ["p", "q"] {
            let [open, close] = [self.pick(SIGNS), self.pick(SIGNS)];
            writeln!(toml, "pairs.{pair} = {{ open = {open:?}, close = {close:?} }}").unwrap();
        }
        toml.push_str(["states.plain = {}\n", "states.plain.role = 'aside'\n"][self.below(format)]);
        for (state, pairs) in [("inside", "any"), ("deeper", "p")] {
            let role = self.pick(&["", ", role = 'speech'", ", role = 'quoted'"][..2 * format - 1]);
            writeln!(toml, "states.{state} = {{ for = '{pairs}'{role} }}").unwrap();
        }
        for mark in &marks {
            let choices: [&[&str]; 3] = [&["any"], &["dialog", "!dialog"], &["inside", "!inside"]];
            choices[self.below(3)].iter().for_each(|states| self.rules(&mut toml, format, states, mark));
        }
        (toml, lists.concat())
    }

    fn text(&mut self, entries: &[String]) -> Vec<u8> {
        let fragment = |dice: &mut Self| match dice.below(40) {
            0 => [&b"\xE3\x80"[..], b"\xD0", b"\xB0", b"\xE6\x9D"][dice.below(4)].into(),
            1..9 => dice.pick(entries).replace(' ', dice.pick(GAPS)).into_bytes(),
            9..16 => dice.pick(WORDS).into(),
            16..30 => dice.pick(SIGNS).into(),
            _ => dice.pick(GAPS).into(),
        };
        (0..self.below(120)).flat_map(|_| fragment(self)).collect()
    }

    /// Makes a stream's window slide often, with long tokens in it.
    fn long_text(&mut self, entries: &[String]) -> Vec<u8> {
        let piece = |dice: &mut Self| {
            let len = [40, 140, 20_000][dice.below(3)];
            [dice.text(entries), dice.pick(&[" ", " ", "\u{A0}", "b"]).repeat(dice.below(len)).into()]
                .concat()
        };
        (0..40).flat_map(|_| piece(self)).collect()
    }
}

/// Tables need only that each seam has one rule. `None` if the spec is too large.
fn runnable(toml: &str) -> Option<Spec> {
    let Analysis { faults, model, automaton, .. } = Analysis::parse("random.toml", toml);
    let is_harmless =
        |code| matches!(code, Code::DeadRule | Code::DeadState | Code::Stuck | Code::Example | Code::Limit);
    assert!(faults.list.iter().all(|fault| is_harmless(fault.code)), "{faults}");
    Some(Spec { sources: faults.sources, model: model?, automaton: automaton? })
}

/// Shows the spec if a check of it panics.
struct OnFailure<'a>(u64, &'a str);

impl Drop for OnFailure<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with SEAMS_SEED={}:\n{}", self.0, self.1);
        }
    }
}

#[test]
fn every_way_of_running_a_random_spec_agrees_with_the_interpreter() {
    let setting = |name, default| env::var(name).map_or(default, |number| number.parse().expect("a number"));
    let (first, specs): (u64, u64) = (setting("SEAMS_SEED", 1), setting("PROPTEST_CASES", 256).div_ceil(2));
    let mut ran = 0;
    for seed in first..first + specs {
        let mut dice = Dice(seed);
        let (toml, entries) = dice.spec();
        let _shown = OnFailure(seed, &toml);
        let Some(spec) = runnable(&toml) else { continue };
        let Ok(compiled) = Compiled::new(&spec) else { continue };
        for _ in 0..TEXTS_A_SPEC {
            let sizes = [1 + dice.below(9), 1 + dice.below(70)];
            common::assert_all_agree(&spec, compiled.splitter(), &dice.text(&entries), &sizes);
        }
        if seed % 8 == 0 {
            common::assert_all_agree(
                &spec,
                compiled.splitter(),
                &dice.long_text(&entries),
                &[1 + dice.below(9000)],
            );
        }
        ran += 1;
    }
    assert!(ran > specs * 3 / 4, "only {ran} of {specs} specs were within the limits");
}
