//! What a spec promises, to its author and to each layer over it: laws and examples.

use seams_runtime::Action;

use super::ids::{RuleId, StateId};
use super::patterns::{Condition, Side};
use super::rules::Use;
use crate::source::{Span, Text};

/// One `[[law]]`. It decides nothing, and leaves no trace in the tables.
#[derive(Clone, Debug)]
pub struct Law {
    /// Its name.
    pub name: Text,
    /// What it says.
    pub claim: Claim,
    /// What must end at its token, if anything.
    pub before: Option<Condition>,
    /// What must start after its token, if anything.
    pub after: Option<Condition>,
    /// The rules that may break it: those that it names, and those that waive it.
    pub except: Vec<RuleId>,
    /// Where a later layer waives it.
    pub waiver: Option<Span>,
}

/// What a law says of every text.
#[derive(Clone, Debug)]
pub enum Claim {
    /// Each seam that it matches has this outcome.
    Outcome(Box<Outcome>),
    /// To swap one of these tokens for another changes no cut.
    Alike(Condition),
    /// Each cut of the spec of this name is kept. [`Model::refined`](super::Model::refined) has that spec.
    Refines(Text),
    /// It speaks of what a later layer took away, as this says.
    Unstated(String),
}

/// What must happen at some seams, whichever rule decides them.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The states and pairs of those seams.
    pub uses: Vec<Use>,
    /// Its `for` and its `in`, which chose those.
    pub scope: [Option<Text>; 2],
    /// Their marks. One that is not among the spec's continues, in the same state.
    pub mark: Condition,
    /// What must happen to the sentence, if that matters.
    pub action: Option<Action>,
    /// The states that may follow, as written and as meant, if that matters.
    pub next: Option<(Text, Vec<StateId>)>,
    /// Whether the span that ends there must run on in the next paragraph, if that matters.
    pub continues: Option<bool>,
}

impl Law {
    /// Each of its patterns.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let token = match &self.claim {
            Claim::Outcome(outcome) => Some(&outcome.mark),
            Claim::Alike(tokens) => Some(tokens),
            Claim::Refines(..) | Claim::Unstated(_) => None,
        };
        token.into_iter().chain(&self.before).chain(&self.after)
    }

    /// Its condition on one side.
    pub fn condition(&self, side: Side) -> Option<&Condition> {
        match side {
            Side::Before => self.before.as_ref(),
            Side::After => self.after.as_ref(),
        }
    }
}

/// A text with `|` where each later sentence starts, from any layer.
#[derive(Clone, Debug)]
pub struct Example {
    /// The text.
    pub text: Text,
    /// The name of the rule that it was written for, though a later layer may have removed that.
    pub rule: Option<Text>,
    /// Where a later layer waives it.
    pub waiver: Option<Span>,
}

impl Example {
    /// What `waive` calls it: its rule's name, or else its own text.
    pub fn name(&self) -> &str {
        &self.rule.as_ref().unwrap_or(&self.text).value
    }
}
