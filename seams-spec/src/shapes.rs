//! Compiles all the shapes of words into one minimal automaton over letters, with regex-automata.

use std::collections::BTreeSet;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, ClassUnicode, Hir, Look, Repetition};
use seams_runtime::layout::MAX_SHAPE_STATES;

use crate::char_set::set_of;
use crate::model::{ClassId, Form, Model, Role, ShapeId, class_of};

/// Word characters that no shape tells apart: one that a shape quotes, or the rest of a class.
pub(crate) struct Letter {
    pub class: ClassId,
    pub chars: ClassUnicode,
    pub quoted: Option<char>,
}

/// The rest of each class, and then each quoted character.
pub(crate) fn letters(model: &Model) -> Vec<Letter> {
    let mut quoted = BTreeSet::new();
    model.shapes.iter().for_each(|shape| add_quoted(&shape.form, &mut quoted));
    let in_words = model.classes.iter().enumerate().filter(|(_, class)| class.role == Role::Word);
    let rests = in_words.map(|(index, class)| {
        let mut chars = class.chars.clone();
        chars.difference(&set_of(quoted.iter().copied()));
        Letter { class: ClassId::new(index), chars, quoted: None }
    });
    let alone = |&char: &char| Letter {
        class: class_of(&model.classes, char),
        chars: set_of([char]),
        quoted: Some(char),
    };
    rests.chain(quoted.iter().map(alone)).collect()
}

fn add_quoted(form: &Form, quoted: &mut BTreeSet<char>) {
    match form {
        Form::Class(_) => {}
        Form::Char(char) => _ = quoted.insert(*char),
        Form::Sequence(parts) | Form::Or(parts) => parts.iter().for_each(|part| add_quoted(part, quoted)),
        Form::Repeat(part, ..) => add_quoted(part, quoted),
    }
}

/// State 0 is the empty word.
pub(crate) struct ShapeAutomaton {
    /// For each state, the next on each letter.
    pub steps: Vec<Vec<u8>>,
    /// For each state, the shapes of the words that end there.
    pub shapes: Vec<Vec<ShapeId>>,
}

impl ShapeAutomaton {
    /// `None` if it would pass [`MAX_SHAPE_STATES`].
    pub(crate) fn new(model: &Model, letters: &[Letter]) -> Option<Self> {
        let (count, dfa) = (u8::try_from(letters.len()).ok()?, determinise(model, letters)?);
        let mut states = vec![dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?];
        let mut automaton = Self { steps: vec![], shapes: vec![] };
        while let Some(&state) = states.get(automaton.steps.len()) {
            if states.len() > MAX_SHAPE_STATES {
                return None;
            }
            let row = (0..count).map(|letter| {
                let next = dfa.next_state(state, letter);
                // The empty word is no token, so state 0 must stay apart from any that equals it.
                let known = states.iter().skip(1).position(|&other| other == next);
                known
                    .unwrap_or_else(|| {
                        states.push(next);
                        states.len() - 2
                    })
                    .wrapping_add(1) as u8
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

/// A byte stands for a letter. `MatchKind::All` keeps every shape that a word has, not the first.
fn determinise(model: &Model, letters: &[Letter]) -> Option<dense::DFA<Vec<u32>>> {
    let size_limit = Some(1 << 20);
    let whole_words: Vec<Hir> = model
        .shapes
        .iter()
        .map(|shape| Hir::concat(vec![hir(&shape.form, letters), Hir::look(Look::End)]))
        .collect();
    let nfa_config =
        thompson::Config::new().utf8(false).which_captures(WhichCaptures::None).nfa_size_limit(size_limit);
    let nfa = thompson::Compiler::new().configure(nfa_config).build_many_from_hir(&whole_words).ok()?;
    let config = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .accelerate(false)
        .minimize(true)
        .determinize_size_limit(size_limit)
        .dfa_size_limit(size_limit);
    dense::Builder::new().configure(config).build_from_nfa(&nfa).ok()
}

fn hir(form: &Form, letters: &[Letter]) -> Hir {
    let any = |fits: &dyn Fn(&Letter) -> bool| {
        let bytes = (0..=u8::MAX).zip(letters).filter(|(_, letter)| fits(letter));
        Hir::class(Class::Bytes(ClassBytes::new(bytes.map(|(byte, _)| ClassBytesRange::new(byte, byte)))))
    };
    let each = |parts: &[Form]| parts.iter().map(|part| hir(part, letters)).collect();
    match *form {
        Form::Class(class) => any(&|letter| letter.class == class),
        Form::Char(char) => any(&|letter| letter.quoted == Some(char)),
        Form::Sequence(ref parts) => Hir::concat(each(parts)),
        Form::Or(ref parts) => Hir::alternation(each(parts)),
        Form::Repeat(ref part, min, max) => {
            Hir::repetition(Repetition { min, max, greedy: true, sub: Box::new(hir(part, letters)) })
        }
    }
}
