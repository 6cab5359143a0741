//! Rules, with the states and pairs that they are written for.

use seams_runtime::layout::Narrator;
use seams_runtime::{Action, Role as SpanRole};

use super::ids::{CharsId, PairId, RuleId, StateId};
use super::patterns::{Condition, Side};
use crate::source::{SourceId, Span, Text};

/// Marks that open and close dialog.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Pair {
    pub name: Text,
    pub families: Vec<String>,
    pub open: CharsId,
    pub close: CharsId,
}

/// All that is remembered between seams.
#[derive(Clone, Debug)]
pub struct State {
    /// Its full name, such as `narrative` or `double.inside`.
    pub name: String,
    /// Its name less the pair's.
    pub stem: String,
    /// The pair that it is inside.
    pub pair: Option<PairId>,
    /// What a span is that has been in it.
    pub role: Option<SpanRole>,
    /// Set if the narrator has broken into speech, so that no span holds the text.
    pub narrator: Option<Narrator>,
    /// The groups that it is in.
    pub groups: Vec<String>,
    /// Where it was declared, unless it is `narrative`.
    pub span: Option<Span>,
}

impl State {
    /// The pair whose span holds the text that is read in it.
    pub fn span_pair(&self) -> Option<PairId> {
        self.pair.filter(|_| self.narrator.is_none())
    }
}

/// One `[[rule]]`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name.
    pub name: Text,
    /// Whether other files may name it.
    pub is_public: bool,
    /// The states that it is written for, with what it does in each.
    pub uses: Vec<Use>,
    /// Its marks, as far as the spec has them.
    pub mark: Condition,
    /// What must end at the mark, if anything.
    pub before: Option<Condition>,
    /// What must start after the mark, if anything.
    pub after: Option<Condition>,
    /// What it does to the sentence.
    pub action: Action,
    /// Whether it may lead elsewhere than to narrative at a paragraph break.
    pub bridge: bool,
    /// Whether the span that it ends at a paragraph break runs on into the next paragraph.
    pub continues: bool,
    /// The file in whose layer it lies. A later one may have amended it.
    pub layer: SourceId,
    /// Whether it says `overrides = true`, so that each of its cases must have an inherited rule.
    pub overrides_inherited: bool,
    /// Whether it says that it overrides any rules.
    pub says_overrides: bool,
    /// The rules that yield to it, directly or through others, in order.
    pub beats: Vec<RuleId>,
    /// Whether its examples are all in the file that was asked for, and so are proved to use it.
    pub is_shown: bool,
    /// Whether it says which state is next, if only `same`.
    pub has_next: bool,
    /// The release that brought it, if layers over it may have been written before that.
    pub since: Option<Text>,
    /// Texts with `|` where each later sentence starts.
    pub examples: Vec<Text>,
}

/// A rule in one state. Outside dialog, a rule about pairs has one for each pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The state.
    pub state: StateId,
    /// The pair that `open` and `close` refer to.
    pub pair: Option<PairId>,
    /// The state that follows.
    pub next: StateId,
}

impl Rule {
    /// Its mark, and each condition that it has.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        [&self.mark].into_iter().chain(&self.before).chain(&self.after)
    }

    /// The texts of its examples, less the `|` at each split.
    pub fn example_texts(&self) -> impl Iterator<Item = String> {
        self.examples.iter().map(|example| unmark(&example.value).0)
    }

    /// Its condition on one side.
    pub fn condition(&self, side: Side) -> Option<&Condition> {
        match side {
            Side::Before => self.before.as_ref(),
            Side::After => self.after.as_ref(),
        }
    }
}

/// The text of an example, and the offset of each `|` that was in it. `||` is a plain `|`.
pub fn unmark(example: &str) -> (String, Vec<usize>) {
    let (mut text, mut marked) = (String::new(), Vec::new());
    let mut chars = example.chars().peekable();
    while let Some(char) = chars.next() {
        if char == '|' && chars.next_if_eq(&'|').is_none() {
            marked.push(text.len());
        } else {
            text.push(char);
        }
    }
    (text, marked)
}
