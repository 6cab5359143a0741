//! What the interpreter does at each seam of a text, as data.

use std::ops::Range;

use seams::Role;
use seams_spec::Spec;
use seams_spec::interpreter::{Decision, Interpreter};
use seams_spec::model::{Condition, PairId, PatternId, Rule, RuleId, Side, StateId};
use seams_text::Layout;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::draft::Draft;
use super::kinds::kinds_for;
use crate::origin::Origin;
use crate::wording;

/// How many tokens are shown on each side of a mark.
const SHOWN: usize = 6;

/// One text, as one spec decides it. It serializes as its `seams` and its `sentences`.
#[derive(Debug)]
pub struct Explanation<'a> {
    spec: &'a Spec,
    pub(super) text: &'a [u8],
    interpreter: Interpreter<'a>,
    pub(super) decisions: Vec<Decision>,
    kinds_before: Vec<(&'a str, PatternId)>,
    kinds_after: Vec<(&'a str, PatternId)>,
}

/// One occurrence of a mark, and why it was decided as it was.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Seam<'a> {
    /// The byte offset of the mark.
    pub start: usize,
    /// The offset past it.
    pub end: usize,
    /// The mark between `⟦` and `⟧`, with a few tokens on each side.
    pub excerpt: String,
    /// The state in which it is met.
    pub state: &'a str,
    /// The kinds that hold before it.
    pub before: Vec<&'a str>,
    /// The kinds that hold after it.
    pub after: Vec<&'a str>,
    /// The one rule that matches.
    pub rule: Origin,
    /// That rule's conditions.
    pub asks: Asks,
    /// The rules that match too, but yield to it.
    pub overrides: Vec<Origin>,
    /// Its action, as `then` spells it.
    pub action: &'static str,
    /// The state that follows.
    pub next: &'a str,
}

/// A rule's conditions as they were written, each on one line.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the keys of a rule")]
pub struct Asks {
    pub before: Option<String>,
    pub mark: String,
    pub after: Option<String>,
}

/// A sentence that the decisions make. Offsets are in bytes.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Sentence<'a> {
    pub start: usize,
    pub end: usize,
    pub dialog: Vec<Dialog<'a>>,
}

/// A span of dialog in a sentence.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Dialog<'a> {
    pub start: usize,
    pub end: usize,
    pub pair: &'a str,
    pub role: Option<&'static str>,
    pub continues: bool,
}

impl<'a> Explanation<'a> {
    /// Runs a spec on `text` as it is written, which is thousands of times slower than its tables.
    pub fn new(Draft { spec, .. }: &'a Draft, text: &'a [u8], layout: Layout) -> Self {
        let layout = layout.resolve(text);
        let interpreter = Interpreter::new(&spec.model, &layout.view_bytes(text), layout.in_view());
        let [kinds_before, kinds_after] =
            [Side::Before, Side::After].map(|side| kinds_for(&spec.model, side));
        Self { spec, text, decisions: interpreter.decisions(), interpreter, kinds_before, kinds_after }
    }

    /// Each seam, in order.
    pub fn seams(&self) -> impl Iterator<Item = Seam<'a>> {
        self.decisions.iter().map(|decision| self.seam(decision))
    }

    /// The sentences.
    pub fn sentences(&self) -> Vec<Sentence<'a>> {
        let dialog = |(span, pair): (Range<usize>, PairId)| {
            let (role, continues) = self.interpreter.voice(&self.decisions, &span);
            let pair = &self.spec.model.pairs[pair.index()].name.value;
            Dialog { start: span.start, end: span.end, pair, role: role.map(Role::name), continues }
        };
        let sentences = self.interpreter.sentences(&self.decisions).into_iter();
        sentences
            .map(|(Range { start, end }, spans)| Sentence {
                start,
                end,
                dialog: spans.into_iter().map(dialog).collect(),
            })
            .collect()
    }

    fn seam(&self, &Decision { token, rule: id, used }: &Decision) -> Seam<'a> {
        let (Range { start, end }, rule) =
            (self.interpreter.tokens[token].range.clone(), &self.spec.model.rules[id.index()]);
        let holding = |kinds: &[(&'a str, PatternId)], side| {
            let holding =
                kinds.iter().filter(|&&(_, kind)| self.interpreter.holds(kind, used.pair, token, side));
            holding.map(|&(name, _)| name).collect()
        };
        Seam {
            start,
            end,
            excerpt: self.excerpt(token),
            state: self.state(used.state),
            before: holding(&self.kinds_before, Side::Before),
            after: holding(&self.kinds_after, Side::After),
            rule: Origin::of(self.spec, id),
            asks: Asks::of(rule),
            overrides: self.overridden(id, used.state, token),
            action: wording::action(rule.action),
            next: self.state(used.next),
        }
    }

    fn overridden(&self, winner: RuleId, state: StateId, token: usize) -> Vec<Origin> {
        let matching = self.interpreter.matching(state, token).into_iter().map(|it| it.rule);
        let mut rules: Vec<RuleId> = matching.filter(|&rule| self.spec.model.beats(winner, rule)).collect();
        rules.dedup();
        rules.into_iter().map(|rule| Origin::of(self.spec, rule)).collect()
    }

    fn excerpt(&self, mark: usize) -> String {
        let tokens = &self.interpreter.tokens;
        let start = if mark > SHOWN { tokens[mark - SHOWN].range.start } else { 0 };
        let end = tokens.get(mark + SHOWN).map_or(self.text.len(), |token| token.range.end);
        wording::seam(self.text, start..end, tokens[mark].range.clone())
    }

    fn state(&self, state: StateId) -> &'a str {
        &self.spec.model.states[state.index()].name
    }
}

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Explanation", 2)?;
        fields.serialize_field("seams", &self.seams().collect::<Vec<_>>())?;
        fields.serialize_field("sentences", &self.sentences())?;
        fields.end()
    }
}

impl Asks {
    fn of(rule: &Rule) -> Self {
        let words = |it: &Condition| it.text.value.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            before: rule.before.as_ref().map(words),
            mark: words(&rule.mark),
            after: rule.after.as_ref().map(words),
        }
    }
}
