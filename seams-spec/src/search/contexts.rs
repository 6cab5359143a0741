//! Sets of contexts, as acyclic automata that read a mark, then leftwards, then rightwards.

use std::ops::Index;

use crate::model::Side;
use rustc_hash::FxHashMap;

use super::letters::Letters;

/// A set of contexts, which is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ContextId(usize);

/// Every context.
pub(super) const ANY: ContextId = ContextId(0);

/// The fewest tokens that a text must have on each side. The mark counts on the left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    pub left: usize,
    pub right: usize,
}

pub(super) type Edges = Vec<(Letters, ContextId)>;

pub(super) struct Context {
    /// Where it reads next, unless it is [`ANY`].
    pub side: Option<Side>,
    /// Those that need the least come first.
    pub edges: Edges,
    pub needs: Needs,
}

/// Contexts that share their parts.
pub(super) struct Contexts {
    nodes: Vec<Context>,
    ids: FxHashMap<(Side, Edges), ContextId>,
}

impl Contexts {
    pub(super) fn new() -> Self {
        let any = Context { side: None, edges: Vec::new(), needs: Needs::default() };
        Self { nodes: vec![any], ids: FxHashMap::default() }
    }

    /// Reads a token, which can only be one of `possible`, and follows `edges`.
    pub(super) fn read(&mut self, side: Side, mut edges: Edges, possible: Letters) -> ContextId {
        edges.sort_by_key(|&(_, next)| (self[next].needs.left + self[next].needs.right, next));
        let merge = |alike: &[(Letters, ContextId)]| {
            (alike.iter().fold(Letters::NONE, |all, &(letters, _)| all | letters), alike[0].1)
        };
        let edges: Edges = edges.chunk_by(|a, b| a.1 == b.1).map(merge).collect();
        if let [(letters, next)] = edges[..]
            && letters == possible
            && self[next].side != Some(side)
        {
            return next;
        }
        let (needs, new) = (self.needs(side, &edges), ContextId(self.nodes.len()));
        *self.ids.entry((side, edges)).or_insert_with_key(|(_, edges)| {
            self.nodes.push(Context { side: Some(side), edges: edges.clone(), needs });
            new
        })
    }

    fn needs(&self, side: Side, edges: &Edges) -> Needs {
        let each = edges.iter().map(|&(letters, next)| {
            let mut needs = self[next].needs;
            let count = if side == Side::Before { &mut needs.left } else { &mut needs.right };
            *count += usize::from(*count > 0 || !letters.meets(Letters::EDGE));
            needs
        });
        let least = |a: Needs, b: Needs| Needs { left: a.left.min(b.left), right: a.right.min(b.right) };
        each.reduce(least).unwrap_or_default()
    }
}

impl Index<ContextId> for Contexts {
    type Output = Context;

    fn index(&self, id: ContextId) -> &Context {
        &self.nodes[id.0]
    }
}
