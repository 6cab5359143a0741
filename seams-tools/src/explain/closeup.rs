//! One seam of a text of any length, with what was read to decide it.

use seams::{Paragraphs, Seam};
use seams_spec::Spec;
use seams_spec::atoms::Atom;
use seams_spec::interpreter::{Interpreter, Token};
use seams_spec::model::{RuleId, Side, StateId};
use serde::Serialize;

use crate::origin::Origin;
use crate::wording;

/// The bytes that are looked at on each side. They hold all that a rule can read of real text.
const WINDOW: usize = 4096;

/// Why one seam is decided as it is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Closeup<'a> {
    /// The state in which it is met.
    pub state: &'a str,
    /// The tokens that the automaton read before the mark, in the order of the text. The edge is empty.
    pub before: Vec<&'a str>,
    /// The mark.
    pub mark: &'a str,
    /// The tokens that it read after the mark.
    pub after: Vec<&'a str>,
    /// The rule that decides it.
    pub rule: Origin,
    /// That rule as it was written.
    pub lines: &'a str,
    /// Its action, as `then` spells it.
    pub action: &'static str,
    /// The state that follows.
    pub next: &'a str,
    /// The entry for a word list that would make an abbreviation of what stands before a full stop.
    pub abbreviation: Option<String>,
}

impl<'a> Closeup<'a> {
    /// Looks at a seam that the tables of `spec` found in `text`.
    pub fn new(spec: &'a Spec, text: &'a str, paragraphs: Paragraphs, seam: &Seam<'_>) -> Option<Self> {
        let start = text.floor_char_boundary(seam.start.saturating_sub(WINDOW));
        let window = &text[start..text.ceil_char_boundary(seam.end + WINDOW)];
        let tokens = Interpreter::new(&spec.model, window.as_bytes(), paragraphs).tokens;
        let mark = tokens.iter().position(|token| start + token.range.start == seam.start)?;
        let (state, rule) = (StateId::new(seam.before.index()), RuleId::new(seam.rule.index()));
        let (before, after) = reach(spec, state, &atoms(spec, window, paragraphs), mark)?;
        let spelt = |index: Option<usize>| {
            index.and_then(|it| tokens.get(it)).map_or("", |it| &window[it.range.clone()])
        };
        Some(Self {
            state: &spec.model.states[state.index()].name,
            before: (1..=before).rev().map(|far| spelt(mark.checked_sub(far))).collect(),
            mark: spelt(Some(mark)),
            after: (1..=after).map(|far| spelt(Some(mark + far))).collect(),
            rule: Origin::of(spec, rule),
            lines: lines(spec, rule),
            action: wording::action(seam.action),
            next: &spec.model.states[seam.after.index()].name,
            abbreviation: abbreviation(window, &tokens[..=mark]),
        })
    }
}

fn atoms(spec: &Spec, text: &str, paragraphs: Paragraphs) -> Vec<Atom> {
    use seams_runtime::layout::atom::{LINE, PARAGRAPH};
    let atoms = spec.automaton.alphabet.atoms_of(text.as_bytes()).into_iter();
    atoms.map(|atom| if atom == LINE && paragraphs == Paragraphs::Line { PARAGRAPH } else { atom }).collect()
}

/// How many tokens the automaton reads on each side of a mark.
fn reach(spec: &Spec, state: StateId, atoms: &[Atom], mark: usize) -> Option<(usize, usize)> {
    let starts = &spec.automaton.starts[state.index()];
    let (_, node) = *starts.iter().find(|(marks, _)| atoms.get(mark).is_some_and(|&it| marks.has(it)))?;
    let (mut before, mut after) = (0, 0);
    spec.automaton.diagram.follow(node, |side| {
        *if side == Side::Before { &mut before } else { &mut after } += 1;
        atoms.get(if side == Side::Before { mark.checked_sub(before)? } else { mark + after }).copied()
    });
    Some((before, after))
}

/// The lines from a rule's name to its last key.
fn lines(spec: &Spec, rule: RuleId) -> &str {
    let rule = &spec.model.rules[rule.index()];
    let (name, text) = (rule.name.span, &spec.sources[rule.name.span.source.index()].text);
    let texts = rule.conditions().map(|it| &it.text).chain(&rule.examples);
    let end = texts.filter(|it| it.span.source == name.source).fold(name.end, |end, it| end.max(it.span.end));
    let start = text[..name.start].rfind('\n').map_or(0, |at| at + 1);
    &text[start..text[end..].find(['\r', '\n']).map_or(text.len(), |len| end + len)]
}

/// The words and inner stops before the last of `tokens`, if that is a full stop: `Insp`, `a.k.a`.
fn abbreviation(text: &str, tokens: &[Token]) -> Option<String> {
    let spelt = |token: &Token| &text[token.range.clone()];
    let is_word_and_stop =
        |two: &&[Token]| spelt(&two[0]).starts_with(char::is_alphabetic) && spelt(&two[1]) == ".";
    let first = tokens.rchunks_exact(2).take_while(is_word_and_stop).last()?;
    Some(text[first[0].range.start..tokens.last()?.range.start].into())
}
