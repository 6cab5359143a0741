//! Seeded mutations of specs: nothing panics, and whatever is said of a mutant is true.

use seams_codegen::Compiled;
use seams_runtime::Paragraphs;
use seams_spec::fault::Code;
use seams_spec::interpreter::Interpreter;
use seams_spec::{Analysis, Spec};

use crate::mutation::{PROSE, for_mutants};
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

fn check(text: &str) {
    let analysis = analyse(text);
    assert_eq!(analysis.faults.list.is_empty(), analysis.faults.to_string().is_empty());
    confirm_witnesses(&analysis);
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
}

#[test]
fn mutants_are_refused_truly_or_run_as_the_interpreter_says() {
    for_mutants(vec![SMALL.to_owned(), SMALL.to_owned(), small_with(EXTENSION)], check);
}

#[test]
fn the_extension_that_is_mutated_starts_sound() {
    analyse(&small_with(EXTENSION)).into_spec().unwrap();
}
