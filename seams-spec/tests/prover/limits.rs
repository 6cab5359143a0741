//! Specs that ask for too much, in each way that we know of. Each must end in a diagnostic.
//!
//! They are left in `target/tmp/limits/`, where their time and memory can be measured.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use seams_codegen::Compiled;
use seams_spec::Analysis;

use crate::small_with;

/// What is said of the small spec with `changes`.
fn outcome(name: &str, changes: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("limits");
    fs::create_dir_all(&folder).unwrap();
    let (path, text) = (folder.join(name).with_extension("toml"), small_with(changes));
    let base = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/specs/");
    fs::write(path, text.replacen("tests/specs/", base, 1)).unwrap();
    let said = Analysis::parse(name, &text).into_spec().and_then(|spec| Compiled::new(&spec));
    let said = said.map_or_else(|faults| faults.to_string(), |_| "it compiles".into());
    assert!(said.len() < 100_000, "{} bytes of diagnostics", said.len());
    said
}

macro_rules! cases {
    ($($name:ident: $phrase:literal = $changes:expr;)*) => {$(
        #[test]
        fn $name() {
            let said = outcome(stringify!($name), &$changes);
            assert!(said.contains($phrase), "{said:.3000}");
        }
    )*};
}

fn each<T: Display>(count: usize, separator: &str, item: impl Fn(usize) -> T) -> String {
    (0..count).map(|index| item(index).to_string()).collect::<Vec<_>>().join(separator)
}

/// A character that stands alone in the small spec.
fn symbol(index: usize) -> char {
    char::from_u32(0xF0000 + index as u32).unwrap()
}

/// The end of a sentence, if `pattern` follows.
fn ends_before(pattern: &str) -> String {
    format!("add.kinds.new-sentence = '''{pattern}'''\n")
}

fn abbreviation(pattern: &str) -> String {
    format!("add.kinds.abbreviation = '''{pattern}'''\n")
}

/// Has a state for each set of the first `count` tokens that are commas.
fn remembers(count: usize) -> String {
    each(count, " | ", |index| format!("any{{{index}}} [,] any{{{}}} [;]", count - 1))
}

/// As [`remembers`], telling `sorts` characters apart in each place.
fn remembers_sorts(count: usize, sorts: usize, chars: fn(usize) -> char) -> String {
    let one = |index: usize, char: char| format!("any{{{index}}} \"{char}\" any{{{}}} \"{char}\"", count - 1);
    each(count * sorts, " | ", |index| one(index / sorts, chars(index % sorts)))
}

fn punctuation(index: usize) -> char {
    "#$%&*+,-/:;<=>@^_`{|}~".chars().nth(index).unwrap()
}

fn rule(name: impl Display, keys: impl Display) -> String {
    format!("[[rule]]\nname = 'r{name}'\nthen = 'continue'\n{keys}\n")
}

fn pairs(count: usize) -> String {
    each(count, "", |it| {
        format!("pairs.p{it} = {{ open = '{}', close = '{}' }}\n", symbol(it), symbol(it + count))
    })
}

fn examples(example: &str, count: usize) -> String {
    format!(
        "[[rule]]\nname = 'stop-within'\namend = true\nexamples = [{}]",
        each(count, ",", |_| format!("'{example}'"))
    )
}

/// Rules for `;` under which each set of commas among the last `count` tokens needs its own
/// automaton on the right. There, `also` must hold too for a split.
fn turns(count: usize, also: &str) -> String {
    let scope = "in = 'outside'\nmark = '[;]'";
    let rules = each(count, "", |it| {
        let (char, dashes) = (symbol(it), "-".repeat(it));
        let (before, after) = (format!("[,] any{{{it}}}"), format!("any{{4}} [{char}] & ({also})"));
        let splits =
            format!("before = '{before}'\nafter = '''{after}'''\nexamples = ',{dashes};|####{char}'");
        let goes_on = format!("before = '!({before})'\nafter = '''{after}'''\nexamples = ';####{char}'");
        rule(it, format!("{scope}\n{splits}")).replace("continue", "split")
            + &rule(format!("n{it}"), format!("{scope}\n{goes_on}"))
    });
    let rest = format!("after = '''!(any{{4}} [{}] & ({also}))'''\nexamples = ';'", each(count, "", symbol));
    format!("add.marks = '[;]'\n{rules}{}", rule("est", format!("{scope}\n{rest}")))
}

// Files and their names.
cases! {
    long_file: "1 MiB" = " ".repeat(1 << 20);
    deep_toml: "error[syntax]" = format!("marks = {}", "[".repeat(500_000));
    deep_dotted_key: "error[syntax]" = format!("{}a = 1", "a.".repeat(400_000));
    many_syntax_errors: "more of the sort `syntax`" = "=\n".repeat(400_000);
    many_errors_on_one_line: "more of the sort `key`" = format!("marks = [{}]", "1,".repeat(400_000));
    many_unknown_keys: "more of the sort `key`" = each(90_000, "\n", |it| format!("k{it}=1"));
    long_unknown_name: "error[name]" = format!("remove.rules = '{}'", "x".repeat(900_000));
    many_unknown_removals: "error[name]" = format!("remove.rules = [{}]", "'a',".repeat(200_000));
    many_unknown_classes: "error[name]" = format!("tokens.word = [{}]", "'uper',".repeat(140_000));
    many_unknown_kinds: "error[name]" = each(900, "", |it| format!("kinds.k{it} = '{}'\n", "zz|".repeat(30) + "z"));
    many_unknown_words: "error[name]" = format!(
        "add.words.title = [{}]\nremove.words.title = [{}]",
        each(45_000, ",", |it| format!("'a{it}'")),
        each(45_000, ",", |it| format!("'b{it}'")),
    );
}

// Counts.
cases! {
    many_rules: "at most 1000 rules" = format!("rule = [{}]", each(55_000, ",", |it| format!("{{name='r{it}'}}")));
    many_kinds: "at most 1000 kinds" = each(40_000, "\n", |it| format!("kinds.k{it} = 'any'"));
    many_pairs: "at most 100 pairs" = pairs(101);
    many_states: "at most 250 states" = pairs(90) + &each(200, "", |it| format!("states.s{it}.for = 'any'\n"));
    many_families: "at most 400 families" =
        format!("pairs.p = {{ open = '<', close = '>', family = [{}] }}", "'f',".repeat(100_000));
    many_groups: "error[dead-state]" = each(240, "", |it| format!("states.s{it} = {{}}\n"))
        + &each(99, "", |it| format!("groups.g{it} = '{}any'\n", "!s9|".repeat(240)));
    many_uses: "at most 20000 rules" = pairs(98)
        + &each(140, "", |it| format!("states.s{it} = {{}}\n"))
        + &each(990, "", |it| rule(it, "in = 'any'\nmark = 'open'\nnext = 'inside'"));
    many_marks: "too many sorts of token" = each(300, "", |it| rule(it, format!("in = 'any'\nmark = '[{}]'", symbol(it))));
    many_lists: "too many sorts of token" = each(300, "", |it| format!("words.l{it} = 'w{it}'\n"))
        + &abbreviation(&each(300, "|", |it| format!("l{it}")));
}

// Word lists.
cases! {
    many_words: "at most 50000 entries" = format!("add.words.title = [{}]", "'a',".repeat(200_000));
    long_words: "at most 256 KiB" = format!("add.words.title = [{}]", each(40_000, ",", |it| format!("'word{it:07}'")));
    large_list: "it compiles" = format!("add.words.title = [{}]", each(30_000, ",", |it| format!("'w{it}x'")));
    words_that_differ_within: "it compiles" =
        format!("add.words.title = [{}]", each(11_000, ",", |it| format!("'aaaaaaaa{it:05}aaaaaaaa'")));
    long_entry: "at most 16 tokens" = format!("add.words.title = '{}a'", "a.".repeat(200_000));
    many_phrases: "error[limit]" =
        format!("add.words.title = [{}]\n", each(25_000, ",", |it| format!("'a.b.c.d.e.f.g.{it}'")))
            + &abbreviation("title.upper | title.lower | title.capitalised");
    phrases_that_share_nothing: "too many sorts of token" =
        format!("add.words.title = [{}]", each(4000, ",", |it| format!("'a{it}.b{it}'")));
}

// Sets of characters and shapes.
cases! {
    long_set: "bytes in one pattern" = ends_before(&format!("[{}]", each(20_000, "", |it| symbol(2 * it))));
    many_properties: "at most 500 Unicode properties" = ends_before(&r"[\p{L}.]|".repeat(600));
    most_properties: "it compiles" = ends_before(&each(480, "|", |_| r"[\p{C}]"));
    case_folding: "no groups or flags" = format!("classes.upper = '(?i)[{}]'", r"[\x00-\x{10FFFF}]".repeat(500));
    finely_cut_sets: "too many sorts of token" =
        each(4, "", |kind| format!("kinds.k{kind} = '[{}]'\n", each(2400, "", |it| symbol(2 * it + 5000 * kind))))
            + &ends_before(&("[^a]|".repeat(1900) + "k0|k1|k2|k3"));
    shape_that_remembers: "the shapes need" = "shapes.s = '(upper | letter)* upper (upper | letter){30}'";
    nested_shape: "the shapes need" = format!("shapes.s = '{}upper{}'", "(".repeat(15), "){1,32}".repeat(15));
    nested_empty_shape: "too long to run" =
        format!("shapes.s = 'letter {}upper{{0}}{}'\n", "(".repeat(15), "){32}".repeat(15)) + &abbreviation("s");
    shapes_that_count: "the shapes need" =
        [7, 11, 13, 17, 19, 23, 29, 31].map(|it| format!("shapes.s{it} = '(letter{{{it}}})+'\n")).concat();
}

// Patterns and automata.
cases! {
    deep_brackets: "at most 16 deep" = ends_before(&"(".repeat(9000));
    deep_kinds: "100 deep" = each(900, "", |it| format!("kinds.k{it} = 'k{} | edge'\n", it + 1)) + "kinds.k900 = 'any'";
    doubling_kinds: "at most 20000 parts" =
        each(60, "", |it| format!("kinds.k{} = 'k{it} | k{it}'\n", it + 1)) + "kinds.k0 = 'any'";
    long_conjunction: "100 deep" = ends_before(&each(2000, "&", |_| "any"));
    many_large_marks: "at most 20000 parts" = format!(
        "kinds.k = '{}'\nadd.marks = [{}]", each(1900, "|", |_| "stop"), "'k',".repeat(50_000),
    );
    pattern_that_remembers: "automaton of this spec is too large" = ends_before(&remembers_sorts(8, 20, punctuation));
    wide_pattern_that_remembers: "automaton of this spec is too large" = ends_before(&remembers_sorts(3, 90, symbol));
    rules_that_multiply: "automaton of this spec is too large" = each(32, "", |it| {
        rule(it, format!("in = 'any'\nmark = 'stop'\n{} = 'any{{{}}} [,]'", ["before", "after"][it % 2], it / 2))
    });
    rules_that_multiply_in_many_states: "automaton of this spec is too large" =
        each(240, "", |it| format!("states.s{it} = {{}}\n"))
            + &each(12, "", |it| rule(it, format!("in = 'any'\nmark = 'stop'\nafter = 'any{{{it}}} [,]'")));
    many_overlaps: "more of the sort `overlap`" = each(990, "", |it| rule(it, "in = 'any'\nmark = 'any'"));
    many_gaps: "more of the sort `gap`" = "states.s = {}\n".to_owned() + &each(400, "", |it| {
        let char = symbol(it % 200);
        rule(it, format!("in = 's'\nmark = '[{}]'\nbefore = '[{char}]'\nafter = '[{char}]'", ['.', '!'][it / 200]))
    });
    gaps_too_many_to_word: "error[gap]" = "states.s = {}\n".to_owned() + &each(10, "", |it| {
        rule(it, format!("in = 's'\nmark = 'stop'\nbefore = '[,] any{{{it}}}'\nafter = 'any{{{}}} [,]'", it % 3))
    });
}

// Examples.
cases! {
    long_example: "at most 1000 bytes" = examples(&"a.".repeat(600), 1);
    many_examples: "all of them 100000" = examples("a.b", 100_000);
    many_empty_examples: "all of them 100000" = examples("", 300_000);
    examples_of_a_slow_pattern: "too long to run" = "kinds.k0 = 'any?'\n".to_owned()
        + &each(11, "", |it| format!("kinds.k{} = 'any? (k{it} | k{it})'\n", it + 1))
        + &ends_before("k11 invalid")
        + &examples(&"a.".repeat(499), 90);
    examples_of_a_slow_shape: "too long to run" =
        format!("shapes.s = '{}letter{} upper'\n", "(".repeat(12), "* letter?)".repeat(12))
            + &ends_before("s")
            + &examples(&format!("a.{}", "a".repeat(990)), 90);
}

// Specs that pass the proof, and are hard on the tables or on the glance.
cases! {
    far_memory: "it compiles" = ends_before(&remembers(8)) + &abbreviation(&remembers(7));
    near_memory: "it compiles" = ends_before(&remembers_sorts(2, 22, punctuation));
    many_turns: "it compiles" = turns(8, "any");
    too_many_turns: "at most 65,535 cells" = turns(9, "any");
    many_turns_with_memory: "it compiles" = turns(4, &remembers_sorts(2, 6, punctuation));
    many_pairs_with_memory: "it compiles" = pairs(98) + &ends_before(&remembers(6))
        + "[[rule]]\nname = 'close'\namend = true\nafter = '!(any{0,3} close)'\n"
        + &rule(0, "in = 'inside'\nmark = 'close'\nafter = 'any{0,3} close'\nexamples = '())'");
    many_endings: "it compiles" = each(60, "", |list| {
        format!("words.l{list} = [{}]\n", each(400, ",", |it| format!("'x{}'", (it * 60 + list) * 7919 % 100_000)))
    }) + &abbreviation(&each(60, "|", |list| format!("\"{}\" l{list}", symbol(list))));
}
