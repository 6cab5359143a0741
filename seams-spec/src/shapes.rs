//! Compiles all the shapes of words into one minimal automaton over classes, with regex-automata.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Hir, Look, Repetition};
use seams_runtime::layout1::MAX_SHAPE_STATES;

use crate::model::{ClassId, Form, Shape, ShapeId};

const SIZE_LIMIT: Option<usize> = Some(1 << 17);

/// State 0 is the empty word.
pub(crate) struct ShapeAutomaton {
    /// For each state, the next on each class of word characters.
    pub steps: Vec<Vec<u8>>,
    /// For each state, the shapes of the words that end there.
    pub shapes: Vec<Vec<ShapeId>>,
}

impl ShapeAutomaton {
    /// `None` if it would pass [`MAX_SHAPE_STATES`].
    pub(crate) fn new(shapes: &[Shape], word_classes: &[ClassId]) -> Option<Self> {
        let dfa = determinise(shapes)?;
        let mut states = vec![dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?];
        let mut automaton = Self { steps: vec![], shapes: vec![] };
        while let Some(&state) = states.get(automaton.steps.len()) {
            if states.len() > MAX_SHAPE_STATES {
                return None;
            }
            let row = word_classes.iter().map(|class| {
                let next = dfa.next_state(state, class.index() as u8);
                // The empty word is no token, so state 0 must stay apart from any that equals it.
                let known = states.iter().skip(1).position(|&other| other == next);
                1 + known.unwrap_or_else(|| {
                    states.push(next);
                    states.len() - 2
                }) as u8
            });
            automaton.steps.push(row.collect());
            let end = dfa.next_eoi_state(state);
            let count = if dfa.is_match_state(end) { dfa.match_len(end) } else { 0 };
            automaton
                .shapes
                .push((0..count).map(|i| ShapeId::new(dfa.match_pattern(end, i).as_usize())).collect());
        }
        Some(automaton)
    }
}

/// A byte stands for a class. `MatchKind::All` keeps every shape that a word has, not the first.
fn determinise(shapes: &[Shape]) -> Option<dense::DFA<Vec<u32>>> {
    let whole_words: Vec<Hir> =
        shapes.iter().map(|shape| Hir::concat(vec![hir(&shape.form), Hir::look(Look::End)])).collect();
    let nfa_config =
        thompson::Config::new().utf8(false).which_captures(WhichCaptures::None).nfa_size_limit(SIZE_LIMIT);
    let nfa = thompson::Compiler::new().configure(nfa_config).build_many_from_hir(&whole_words).ok()?;
    let config = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .accelerate(false)
        .minimize(true)
        .determinize_size_limit(SIZE_LIMIT)
        .dfa_size_limit(SIZE_LIMIT);
    dense::Builder::new().configure(config).build_from_nfa(&nfa).ok()
}

fn hir(form: &Form) -> Hir {
    match *form {
        Form::Class(class) => Hir::literal([class.index() as u8]),
        Form::Sequence(ref parts) => Hir::concat(parts.iter().map(hir).collect()),
        Form::Or(ref parts) => Hir::alternation(parts.iter().map(hir).collect()),
        Form::Repeat(ref part, min, max) => {
            Hir::repetition(Repetition { min, max, greedy: true, sub: Box::new(hir(part)) })
        }
    }
}
