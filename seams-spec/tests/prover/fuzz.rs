//! Seeded mutations of specs: nothing panics, and whatever is said of a mutant is true.
//!
//! Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other mutants.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use seams_codegen::Compiled;
use seams_runtime::Paragraphs;
use seams_spec::fault::Code;
use seams_spec::interpreter::Interpreter;
use seams_spec::{Analysis, Spec};

use crate::matrix::{PROSE, confirm_counts, confirm_trouble};
use crate::oracle::{confirm_cures, confirm_witnesses, with_code};
use crate::{SMALL, analyse, small_with};

const EXTENSION: &str = r#"add.marks = "[;] | line"
add.words.title = ["Insp", "a b"]
add.kinds.abbreviation = "title.upper"
remove.words.title = ["Mr"]
pairs.angle = { open = "<«", close = ">", family = ["bracket"] }
states.list = {}
groups.outside = "narrative | list"
[[rule]]
name = "item"
in = "outside"
mark = "[;] | line"
then = "split-before"
next = "list"
bridge = true
examples = ["a |b; c"]
[[rule]]
name = "close"
amend = true
after = "any"
"#;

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

fn check(text: &str) {
    let analysis = analyse(text);
    assert_eq!(analysis.faults.list.is_empty(), analysis.faults.to_string().is_empty());
    confirm_witnesses(&analysis);
    confirm_trouble(&analysis);
    let has = |code| with_code(&analysis, code).next().is_some();
    if has(Code::Gap) {
        confirm_cures(text, &analysis);
    } else if !has(Code::Overlap) {
        check_tables(analysis);
    }
}

/// Few mutants keep their examples true, but each that decides every seam once can be compiled.
fn check_tables(Analysis { faults, model, automaton }: Analysis) {
    let (Some(model), Some(automaton)) = (model, automaton) else { return };
    let spec = Spec { sources: faults.sources, model, automaton };
    let Ok(compiled) = Compiled::new(&spec) else { return };
    let text = [PROSE.as_bytes(), b"a; b,.\xFF. (Dr. a) ,, MR.\nX;;<a.>"].concat();
    let interpreter = Interpreter::new(&spec.model, &text, Paragraphs::Blank);
    let expected = interpreter.sentences(&interpreter.decisions()).into_iter().map(|(range, _)| range);
    let found = compiled.splitter().sentences(&text[..]).map(|sentence| sentence.range());
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    confirm_counts(&spec, &compiled, &text);
}

#[test]
fn mutants_are_refused_truly_or_run_as_the_interpreter_says() {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("SEAMS_SEED is a number"));
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Default::default() };
    let bases = select(vec![SMALL.to_owned(), SMALL.to_owned(), small_with(EXTENSION)]);
    let mutants = (bases, prop::collection::vec(mutation(), 1..4));
    let mutants = mutants.prop_map(|(base, mutations)| mutations.iter().fold(base, mutate));
    let result = TestRunner::new(config).run(&mutants, |text| {
        check(&text);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn the_extension_that_is_mutated_starts_sound() {
    analyse(&small_with(EXTENSION)).into_spec().unwrap();
}
