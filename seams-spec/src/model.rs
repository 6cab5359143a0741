//! A spec with its names resolved: what the compiler and the interpreter both start from.

use std::collections::BTreeSet;

use regex_syntax::hir::ClassUnicode;
pub use seams_runtime::{Action, Role as SpanRole};

use crate::id::id;
use crate::layers::Layers;
use crate::source::{SourceId, Span, Text};

id! {
    /// A class of characters.
    ClassId;
    /// A shape of words.
    ShapeId;
    /// A set of characters that a pattern tests for.
    CharsId;
    /// A set of words that a pattern tests for.
    WordsId;
    /// A pattern, or a part of one.
    PatternId;
    /// A pair of marks.
    PairId;
    /// A state.
    StateId;
    /// A rule.
    RuleId;
}

impl StateId {
    /// Where a text starts.
    pub const NARRATIVE: Self = Self::new(0);
}

/// A whole spec. Each list is indexed by its id.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the types say it")]
pub struct Model {
    pub format: Format,
    /// The file that it is the spec of, and how the others lie beneath that.
    pub top: SourceId,
    pub layers: Layers,
    pub classes: Vec<Class>,
    pub shapes: Vec<Shape>,
    pub char_sets: Vec<ClassUnicode>,
    pub word_sets: Vec<BTreeSet<String>>,
    /// The listed entries of several tokens that are read as one word, with a space for each gap.
    pub phrases: BTreeSet<String>,
    pub patterns: Vec<Pattern>,
    /// Each kind by name, in the order written.
    pub kinds: Vec<(String, PatternId)>,
    pub definitions: Vec<Definition>,
    /// The tokens that are seams.
    pub marks: Condition,
    /// The same, as each file gave them.
    pub marks_by_layer: Vec<Condition>,
    pub pairs: Vec<Pair>,
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
}

/// The version of the spec language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One base for each file, and rules that never meet.
    #[default]
    One,
    /// Layers, overrides and public names.
    Two,
}

/// A name that patterns can use, as it was written.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What it names.
    pub sort: Sort,
    /// The name.
    pub name: Text,
    /// The entries of a list, the alternatives of a kind or the pattern of a shape, from all layers.
    pub texts: Vec<Text>,
    /// Whether other files may use it.
    pub is_public: bool,
    /// Whether a rule or the marks reach it.
    pub is_used: bool,
}

/// What a [`Definition`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names are those of the spec language")]
pub enum Sort {
    Shape,
    List,
    Kind,
}

/// One cell of the partition of Unicode.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Class {
    pub name: Text,
    pub chars: ClassUnicode,
    pub role: Role,
}

/// What a class's characters make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A run of them is a word.
    Word,
    /// A run of them is a gap.
    Whitespace,
    /// Each is a token.
    Single,
}

/// A set of words, given by the classes of their characters.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Shape {
    pub name: Text,
    pub form: Form,
}

/// A regular expression over classes.
#[derive(Clone, Debug)]
pub enum Form {
    /// One character of a class.
    Class(ClassId),
    /// This very character.
    Char(char),
    /// Each in turn.
    Sequence(Vec<Form>),
    /// Any one.
    Or(Vec<Form>),
    /// At least so many times, and perhaps at most so many.
    Repeat(Box<Form>, u32, Option<u32>),
}

/// A pattern over the tokens on one side of a mark, matched from the mark outwards.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// One token that passes a test.
    Token(Test),
    /// One opening mark of the rule's pair.
    Open,
    /// One closing mark of the rule's pair.
    Close,
    /// Each in turn, in the order of the text.
    Sequence(Vec<PatternId>),
    /// Any one.
    Or(Vec<PatternId>),
    /// The first, if the second matches from the same place.
    And(PatternId, PatternId),
    /// One token, if this does not match from there.
    Not(PatternId),
}

/// A set of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names are those of the spec language")]
pub enum Test {
    Any,
    Edge,
    Space,
    Line,
    Paragraph,
    Invalid,
    Word,
    Shape(ShapeId),
    Words(WordsId),
    Chars(CharsId),
}

/// A pattern as a rule uses it, with the words that it was written in.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Condition {
    pub text: Text,
    pub pattern: PatternId,
}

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
    /// The groups that it is in.
    pub groups: Vec<String>,
    /// Where it was declared, unless it is `narrative`.
    pub span: Option<Span>,
}

/// One `[[rule]]`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name.
    pub name: Text,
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
    /// The rules that yield to it, directly or through others, in order.
    pub beats: Vec<RuleId>,
    /// Whether its examples are run on this very spec, and not on a layer beneath.
    pub is_shown: bool,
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

/// A rule that matches. States with the same rules share nodes, so this leaves the state out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Match {
    /// The rule.
    pub rule: RuleId,
    /// The pair that it matched for, if the state does not tell.
    pub pair: Option<PairId>,
}

impl Match {
    /// How the rule is used when it matches in `state`.
    ///
    /// # Panics
    /// If the match is from the automaton of another state.
    pub fn in_state(self, model: &Model, state: StateId) -> Use {
        let uses = &model.rules[self.rule.index()].uses;
        let in_state = &uses[uses.partition_point(|it| it.state < state)..];
        let found =
            in_state.iter().find(|it| it.state == state && (self.pair.is_none() || it.pair == self.pair));
        *found.expect("a state's automaton holds only that state's rules")
    }
}

/// The way from a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Leftwards.
    Before,
    /// Rightwards.
    After,
}

impl Model {
    /// Every state's id.
    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId::new)
    }

    /// Each use of a rule in `state`.
    pub fn uses_in(&self, state: StateId) -> impl Iterator<Item = (RuleId, Use)> {
        self.rules.iter().enumerate().flat_map(move |(index, rule)| {
            rule.uses.iter().filter(move |it| it.state == state).map(move |&it| (RuleId::new(index), it))
        })
    }

    /// Whether `loser` yields to `winner` where both match.
    pub fn beats(&self, winner: RuleId, loser: RuleId) -> bool {
        self.rules[winner.index()].beats.binary_search(&loser).is_ok()
    }

    /// Those of the rules that match at one seam which yield to none of the others.
    pub fn prevailing(&self, matches: &[Match]) -> Vec<Match> {
        let yields = |it: &Match| matches.iter().any(|other| self.beats(other.rule, it.rule));
        matches.iter().copied().filter(|it| !yields(it)).collect()
    }

    /// The test that a pattern of one token makes, for a rule about `pair`.
    pub(crate) fn test(&self, pattern: &Pattern, pair: Option<PairId>) -> Option<Test> {
        match pattern {
            Pattern::Token(test) => Some(*test),
            Pattern::Open => Some(Test::Chars(self.pairs[pair?.index()].open)),
            Pattern::Close => Some(Test::Chars(self.pairs[pair?.index()].close)),
            _ => None,
        }
    }
}

impl Rule {
    /// Its mark, and each condition that it has.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        [&self.mark].into_iter().chain(&self.before).chain(&self.after)
    }

    /// Its condition on one side.
    pub fn condition(&self, side: Side) -> Option<&Condition> {
        match side {
            Side::Before => self.before.as_ref(),
            Side::After => self.after.as_ref(),
        }
    }
}

impl Pattern {
    /// The patterns that it is made of.
    pub fn parts(&self) -> Vec<PatternId> {
        match *self {
            Self::Token(_) | Self::Open | Self::Close => vec![],
            Self::Sequence(ref parts) | Self::Or(ref parts) => parts.clone(),
            Self::And(first, second) => vec![first, second],
            Self::Not(part) => vec![part],
        }
    }
}

/// Whether `char` is in `set`.
pub fn holds(set: &ClassUnicode, char: char) -> bool {
    let ranges = set.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < char)).is_some_and(|range| range.start() <= char)
}

/// The class of `char`.
///
/// # Panics
/// If the classes have not been proved to be a partition.
pub fn class_of(classes: &[Class], char: char) -> ClassId {
    ClassId::new(
        classes.iter().position(|class| holds(&class.chars, char)).expect("the classes are a partition"),
    )
}
