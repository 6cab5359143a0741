//! Checks the comparison of random specs against trying every short text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use seams::Paragraphs;
use seams_spec::interpreter::Interpreter;
use seams_spec::{Analysis, Spec};

use super::kinds::{Kinds, survey};
use super::version::{Version, differ_on};

const HEAD: &str = r#"format = 1
marks = "[.(] | paragraph"
classes = { upper = '[A-Z]', lower = '[a-z]', blank = '\p{White_Space}', other = '[^A-Za-z\p{White_Space}]' }
tokens = { word = ["upper", "lower"], whitespace = ["blank"] }
shapes = { big = "upper (upper | lower)*" }
pairs = { round = { open = "(", close = "(" } }
states = { aside = {}, inside = { for = "any" } }
"#;
const STATES: [&str; 3] = ["narrative", "aside", "round.inside"];
const MARKS: [&str; 3] = ["[.]", "[(]", "paragraph"];
const KINDS: [&str; 8] =
    ["word", "big", "edge", "[(]", "[.] | paragraph", "space big", "word space", "any [(]"];
const ACTIONS: [&str; 4] = ["continue", "continue", "split", "split-before"];

const TOKENS: [&str; 7] = ["x", "X", " ", "\n\n", ".", "(", "-"];
const MOST_TOKENS: u32 = 4;

/// For each state and mark: a kind on each side, then an action and a state for each of four rules.
const CHOICES_A_MARK: usize = 10;
const CHOICES: usize = STATES.len() * MARKS.len() * CHOICES_A_MARK;

/// Its rules are complete and exclusive, which is all that a comparison needs.
fn spec(choices: &[u8]) -> Spec {
    let mut text = HEAD.to_owned();
    for (cell, choices) in choices.chunks(CHOICES_A_MARK).enumerate() {
        let pick = |from: &[&'static str], at: usize| from[usize::from(choices[at]) % from.len()];
        let (state, mark) = (STATES[cell / MARKS.len()], MARKS[cell % MARKS.len()]);
        for (rule, [left, right]) in [["", ""], ["", "!"], ["!", ""], ["!", "!"]].iter().enumerate() {
            let (before, after) = (pick(&KINDS, 0), pick(&KINDS, 1));
            let (then, next) = (pick(&ACTIONS, 2 + 2 * rule), pick(&STATES, 3 + 2 * rule));
            text += &format!(
                "[[rule]]\nname = 'r{cell}-{rule}'\nin = '{state}'\nmark = '{mark}'\n\
                 before = '{left}({before})'\nafter = '{right}({after})'\nthen = '{then}'\nnext = '{next}'\n"
            );
        }
    }
    let Analysis { faults, model, automaton, .. } = Analysis::parse("random", &text);
    let model = model.unwrap_or_else(|| panic!("{faults}"));
    Spec { sources: faults.sources, model, automaton: automaton.unwrap() }
}

/// The fewest tokens in a text on which the specs differ.
fn shortest_by_trying(versions: &[Version; 2]) -> Option<usize> {
    let text = |len: u32, number: usize| -> String {
        (0..len).map(|place| TOKENS[number / TOKENS.len().pow(place) % TOKENS.len()]).collect()
    };
    let differs =
        |&len: &u32| (0..TOKENS.len().pow(len)).any(|it| differ_on(versions, text(len, it).as_bytes()));
    (1..=MOST_TOKENS).find(differs).map(|len| len as usize)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::with_cases(16) })]

    #[test]
    fn no_difference_is_missed_and_witnesses_are_shortest(
        old in prop::collection::vec(any::<u8>(), CHOICES),
        (at, choice) in (0..CHOICES, any::<u8>()),
    ) {
        let mut new = old.clone();
        new[at] = choice;
        let versions = Version::both(spec(&old), spec(&new)).unwrap();
        // Trying tells nothing of longer texts, and searching for those takes seconds.
        let Some(tried) = shortest_by_trying(&versions) else { return Ok(()) };
        let comparison = Kinds::new(&versions, &survey(&versions, &|_| false).unwrap()).unwrap();
        let len = |text| Interpreter::new(&versions[0].spec.model, text, Paragraphs::Blank).tokens.len();
        let shortest = comparison.witnesses.iter().map(|found| len(&found.text)).min();
        prop_assert!(shortest == Some(tried) || !comparison.undecided.is_empty(), "{shortest:?}, {tried}");
    }
}
