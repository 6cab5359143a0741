//! Reads, beside the specs, the little of a context that says whether a cut there can be seen.

use crate::atoms::Atoms;
use crate::diagram::{Node, NodeId};
use crate::model::{Action, Side};
use crate::spec::Spec;
use seams_runtime::layout::atom::PARAGRAPH;

use super::letters::{JointAlphabet, Letters};

/// What lies next to a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surroundings {
    /// Whether the mark is whitespace.
    pub is_gap: bool,
    /// What is before it.
    pub preceding: Preceding,
    /// What is after it.
    pub following: Following,
}

/// Where a sentence ends, from a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Cut {
    AfterMark,
    BeforeMark,
    BeforeWord,
}

impl Surroundings {
    /// `None` also for a cut that changes nothing: one at an end of the text, or next to a sure one.
    pub fn cut(self, action: Action) -> Option<Cut> {
        match (action, self.preceding) {
            (Action::Continue, _) | (Action::SplitBefore, Preceding::Edge) => None,
            (_, Preceding::Edge) if self.is_gap => None,
            (Action::SplitBefore, Preceding::Word) => Some(Cut::BeforeWord),
            (Action::SplitBefore, _) if !self.is_gap => Some(Cut::BeforeMark),
            _ => (self.following == Following::More).then_some(Cut::AfterMark),
        }
    }
}

/// The token before a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preceding {
    /// The start of the text.
    Edge,
    /// A word.
    Word,
    /// Anything else.
    Other,
}

/// The text after a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Following {
    /// At most some whitespace.
    Nothing,
    /// A paragraph break at which every spec splits, in any state, and then more.
    SureCut,
    /// Anything else.
    More,
}

/// How far the reading of [`Surroundings`] has got. A flag says that a paragraph break is a sure cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    Left { is_gap: bool, is_sure: bool },
    Right { is_gap: bool, is_sure: bool, preceding: Preceding },
    PastGap(Surroundings),
    Done(Surroundings),
}

impl Reading {
    /// Where each mark starts.
    pub(super) fn starts(specs: &[&Spec], joint: &JointAlphabet) -> Vec<(Letters, Self)> {
        let lifted =
            specs.iter().enumerate().map(|(index, spec)| joint.lift(index, before_doubtful_cuts(spec)));
        let doubtful = lifted.fold(Letters::NONE, |all, more| all | more);
        let start = |is_gap, is_sure| Self::Left { is_gap, is_sure };
        vec![
            (Letters::GAPS, start(true, false)),
            (!Letters::GAPS & doubtful, start(false, false)),
            (!Letters::GAPS & !doubtful, start(false, true)),
        ]
    }

    pub(super) fn side(self) -> Option<Side> {
        match self {
            Self::Left { .. } => Some(Side::Before),
            Self::Right { .. } | Self::PastGap(_) => Some(Side::After),
            Self::Done(_) => None,
        }
    }

    pub(super) fn edges(self, words: Letters) -> Vec<(Letters, Self)> {
        let (edge, gaps) = (Letters::EDGE, Letters::GAPS);
        match self {
            Self::Left { is_gap, is_sure } => {
                let sorts =
                    [(edge, Preceding::Edge), (words, Preceding::Word), (!edge & !words, Preceding::Other)];
                sorts.map(|(letters, preceding)| (letters, Self::Right { is_gap, is_sure, preceding })).into()
            }
            Self::Right { is_gap, is_sure, preceding } => {
                let with = |following| Surroundings { is_gap, preceding, following };
                let sure_cuts = if is_sure { Letters::PARAGRAPH } else { Letters::NONE };
                vec![
                    (edge, Self::Done(with(Following::Nothing))),
                    (sure_cuts, Self::PastGap(with(Following::SureCut))),
                    (gaps & !sure_cuts, Self::PastGap(with(Following::More))),
                    (!edge & !gaps, Self::Done(with(Following::More))),
                ]
            }
            Self::PastGap(so_far) => vec![
                (edge, Self::Done(Surroundings { following: Following::Nothing, ..so_far })),
                (!edge & !gaps, Self::Done(so_far)),
            ],
            Self::Done(_) => Vec::new(),
        }
    }
}

/// The atoms after which, in some state and context, a paragraph break does not split.
fn before_doubtful_cuts(spec: &Spec) -> Atoms {
    let (automaton, all) = (&spec.automaton, spec.automaton.alphabet.all());
    let mut always_splits: Vec<bool> = Vec::new();
    for node in automaton.diagram.nodes() {
        always_splits.push(match node {
            Node::Leaf(matches) => spec.model.rules[matches[0].rule.index()].action == Action::Split,
            Node::Read(_, edges) => edges.iter().all(|(_, next)| always_splits[next.index()]),
        });
    }
    let doubtful = |start: NodeId| match &automaton.diagram[start] {
        _ if always_splits[start.index()] => Atoms::NONE,
        Node::Read(Side::Before, edges) => edges
            .iter()
            .filter(|(_, next)| !always_splits[next.index()])
            .flat_map(|(atoms, _)| atoms.iter())
            .collect(),
        _ => all,
    };
    let in_each_state = automaton.starts.iter().map(|starts| {
        starts.iter().find(|(marks, _)| marks.has(PARAGRAPH)).map_or(all, |&(_, start)| doubtful(start))
    });
    in_each_state.fold(Atoms::NONE, |all, more| all | more)
}
