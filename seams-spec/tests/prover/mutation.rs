//! Seeded mutations of specs. The tests of the matrix, in `seams-tools`, use them too.
//!
//! Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other mutants.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

/// A text to split by a mutant.
pub(crate) const PROSE: &str = "\u{FEFF}\n\nDr. Hall (who knew. Well) said: “Go! Now,” e.g. Home.\r\n \r\n\
    \"It's No. 4... isn't it?\" Tom asked. 'Tis so.\n1. Eggs\r2) Ham… «Oui.» [Sic] Éric left!\u{2029}A.B?";

/// Pieces of TOML and of patterns, with a space between each two.
const SCRAPS: &str = "\" ' ''' \"\"\" \\ \\u0000 \\n \n \r [ ] [[ ]] { } ( ) = , . # | & ! ? * + - ^ {0} {16} {17} \
    {4294967296} 0 1 true é “ \u{FEFF} \u{301} 𝒳 \t \\p{L} \\x{D7FF} any edge open close dialog narrative format";

/// Patterns of one token or a few, with a space between each two.
const PRIMARIES: &str = "any edge space line paragraph invalid word open close opener closer stop gap title \
    title.lower title.upper capitalised symbol '.' ',' 'a' 'Dr' '“' 'e.g' [,;] [^,] [\\\\p{Ps}] [\\\\x{FEFF}]";

const CLASS_SETS: &str =
    "[a&&b] a [A-Z] [^a] \\\\s [\\\\s_] [\\\\s--\\\\t] \\\\p{Lu} [\\\\p{L}\\\\p{N}--\\\\p{Lu}] .";

#[derive(Clone, Debug)]
enum Mutation {
    Insert(Index, &'static str),
    Delete(Index, usize),
    DeleteLine(Index),
    CopyLine(Index, Index),
    /// Gives a new value to one of the lines that start with any of some keys.
    Set(&'static str, Index, String),
    /// Gives a rule a further key.
    Add(&'static str, Index, String),
}

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(words.split(' ').collect::<Vec<_>>())
}

fn expression(names: &'static str, operators: &'static str, repeats: &'static str) -> BoxedStrategy<String> {
    let grown = one_of(names).prop_map(String::from).prop_recursive(3, 8, 2, move |part| {
        let joined =
            (part.clone(), one_of(operators), part.clone()).prop_map(|(a, it, b)| format!("{a} {it} {b}"));
        let repeated =
            (part, one_of(repeats)).prop_map(|(part, form)| form.replace('_', &format!("({part})")));
        prop_oneof![joined, repeated]
    });
    grown.boxed()
}

fn mutation() -> impl Strategy<Value = Mutation> {
    let pattern = || expression(PRIMARIES, "| &  ", "!_ !_ _? _{0,3} _{2} _{0} _");
    let shape = expression("upper letter", "|  ", "_* _+ _? _{2} _{0}");
    let states = expression("any narrative dialog inside outside round.inside", "| &", "!_");
    let set = |keys, value: BoxedStrategy<String>| {
        (any::<Index>(), value).prop_map(move |(at, value)| Mutation::Set(keys, at, value))
    };
    let word = |words| one_of(words).prop_map(String::from).boxed();
    prop_oneof![
        2 => (any::<Index>(), one_of(SCRAPS)).prop_map(|(at, scrap)| Mutation::Insert(at, scrap)),
        1 => (any::<Index>(), 1..12_usize).prop_map(|(at, len)| Mutation::Delete(at, len)),
        2 => any::<Index>().prop_map(Mutation::DeleteLine),
        1 => any::<(Index, Index)>().prop_map(|(from, to)| Mutation::CopyLine(from, to)),
        6 => set("abbreviation new-sentence gap add.kinds.abbreviation", pattern()),
        3 => set("before after", pattern()),
        2 => set("mark marks stop add.marks", pattern()),
        2 => set("capitalised", shape.boxed()),
        1 => set("in outside groups.outside", states.boxed()),
        1 => set("upper letter blank symbol", word(CLASS_SETS)),
        1 => set("then", word("continue split split-before")),
        1 => set("next", word("narrative inside round.inside list")),
        3 => (one_of("before after"), any::<Index>(), pattern()).prop_map(|(key, at, it)| Mutation::Add(key, at, it)),
        1 => (any::<Index>(), word("round bracket !curly")).prop_map(|(at, it)| Mutation::Add("for", at, it)),
    ]
}

fn mutate(mut text: String, mutation: &Mutation) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let with_key = |keys: &str, at: &Index| {
        let has_key = |line: &str| keys.split(' ').any(|key| line.split(" = ").next() == Some(key));
        let found: Vec<usize> = (0..lines.len()).filter(|&line| has_key(&lines[line])).collect();
        (!found.is_empty()).then(|| *at.get(&found))
    };
    match mutation {
        Mutation::Insert(at, scrap) => {
            text.insert_str(text.floor_char_boundary(at.index(text.len())), scrap);
            return text;
        }
        Mutation::Delete(at, len) => {
            let start = at.index(text.len());
            text.drain(text.floor_char_boundary(start)..text.floor_char_boundary(start + len));
            return text;
        }
        Mutation::DeleteLine(at) => drop(lines.remove(at.index(lines.len()))),
        Mutation::CopyLine(from, to) => lines.insert(to.index(lines.len()), from.get(&lines).clone()),
        Mutation::Set(keys, at, value) => {
            let Some(line) = with_key(keys, at) else { return text };
            lines[line] = format!("{} = \"{value}\"", lines[line].split(" = ").next().unwrap());
        }
        Mutation::Add(key, at, value) => {
            let Some(line) = with_key("name", at) else { return text };
            lines.insert(line, format!("{key} = \"{value}\""));
        }
    }
    lines.join("\n")
}

/// Calls `check` with mutants of `bases`, and shrinks the first on which it panics.
pub(crate) fn for_mutants(bases: Vec<String>, check: impl Fn(&str)) {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("SEAMS_SEED is a number"));
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Default::default() };
    let mutants = (select(bases), prop::collection::vec(mutation(), 1..4));
    let mutants = mutants.prop_map(|(base, mutations)| mutations.iter().fold(base, mutate));
    let result = TestRunner::new(config).run(&mutants, |text| {
        check(&text);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
