//! Builds the automaton that reads rightwards from an anchor.
//!
//! It reads the mark, then steps all of that mark's rightward automata together. It stops at the
//! first letter of a word, which tells only what that word can be.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::Gap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Node, NodeId};

use super::eye::{self, Graph, PARAGRAPH_END, SYMBOLS, Target};
use super::{Context, Effect};
use crate::intern::Interner;

/// The most states to explore before settling for a shorter glance.
const MAX_WORK: usize = 6000;

/// What the bytes from an anchor on have shown.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Seen {
    /// There is no mark here.
    Nothing,
    /// There may be one.
    Unknown,
    /// Whitespace with a line end, which may or may not be a paragraph break.
    SomeGap,
    /// A mark, with the effect from each of its `turns` where that is settled.
    Mark { mark: usize, len: usize, effects: Vec<Option<Effect>> },
}

/// Where reading has got to, between two characters.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Reading {
    /// The mark's number and length, once it has been read.
    mark: Option<(usize, usize)>,
    /// Where each of its turns has led.
    nodes: Vec<NodeId>,
    /// The run of whitespace in progress. A paragraph break has been stepped over already.
    gap: Option<Gap>,
}

/// The automaton, and what each of its results stands for. `None` if it is too large.
pub(super) fn build(context: &Context<'_>, bytes: usize) -> Option<(Graph, Vec<Seen>)> {
    let alphabet = context.alphabet;
    let marks = alphabet.ranges().filter(|(_, code)| context.effects.marks.contains(code));
    let mut builder = Builder {
        context,
        codes: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
        mark_ranges: marks.map(|(chars, _)| u32::from(*chars.start())..=u32::from(*chars.end())).collect(),
        followed: context
            .followed
            .iter()
            .map(|&char| (char.to_string().into(), alphabet.code(char)))
            .collect(),
        words_starting: words_starting(alphabet),
        graph: Graph::default(),
        results: Interner::default(),
        known: FxHashMap::default(),
    };
    builder.graph.start = builder.between_chars(Reading::default(), bytes)?;
    Some((builder.graph, builder.results.items))
}

/// For each class of word characters, the atoms of the words that start with one.
fn words_starting(alphabet: &Alphabet) -> Vec<Atoms> {
    let unlisted = alphabet.shape_steps[0].iter().map(|&first| {
        let mut states = Interner::default();
        let mut done = states.number(first);
        while let Some(&state) = states.items.get(done) {
            alphabet.shape_steps[usize::from(state)].iter().for_each(|&next| _ = states.number(next));
            done += 1;
        }
        states.items.iter().filter_map(|&state| alphabet.shape_atoms[usize::from(state)]).collect()
    });
    let mut atoms: Vec<Atoms> = unlisted.collect();
    for (first, &atom) in alphabet.words.iter().filter_map(|(word, atom)| Some((word.chars().next()?, atom)))
    {
        let class = usize::from(alphabet.code(first) - alphabet.first_word);
        atoms[class] = atoms[class] | Atoms::of(atom);
    }
    atoms
}

struct Builder<'a> {
    context: &'a Context<'a>,
    codes: [u8; 128],
    mark_ranges: Vec<RangeInclusive<u32>>,
    followed: Vec<(Vec<u8>, Atom)>,
    words_starting: Vec<Atoms>,
    graph: Graph,
    results: Interner<Seen>,
    known: FxHashMap<(Reading, usize), Target>,
}

impl Builder<'_> {
    fn result(&mut self, seen: Seen) -> Option<Target> {
        eye::result(self.results.number(seen))
    }

    fn between_chars(&mut self, reading: Reading, bytes: usize) -> Option<Target> {
        let key = (reading, bytes);
        if let Some(&target) = self.known.get(&key) {
            return Some(target);
        }
        let seen = self.so_far(&key.0);
        let settled = matches!(&seen, Seen::Mark { effects, .. } if effects.iter().all(Option::is_some));
        let so_far = self.result(seen)?;
        let target = if settled { so_far } else { self.within_char(&key.0, &[], so_far, bytes)? };
        self.known.insert(key, target);
        (self.known.len() < MAX_WORK).then_some(target)
    }

    /// `read` is the start of a character, and `so_far` the result if it is not followed.
    fn within_char(
        &mut self,
        reading: &Reading,
        read: &[u8],
        so_far: Target,
        bytes: usize,
    ) -> Option<Target> {
        let Some(more) = bytes.checked_sub(1) else { return Some(so_far) };
        let mut targets = vec![so_far; SYMBOLS];
        if *reading == Reading::default() {
            let nothing = self.result(Seen::Nothing)?;
            let no_marks = (0..=u8::MAX).filter(|&byte| !self.may_start_a_mark(&[read, &[byte]].concat()));
            no_marks.for_each(|byte| targets[usize::from(byte)] = nothing);
        }
        if read.is_empty() {
            self.ascii(&mut targets, reading, more)?;
        }
        let going_on = self.followed.iter().filter(|(char, _)| char.starts_with(read));
        let mut going_on: Vec<_> =
            going_on.map(|(char, atom)| (char[read.len()], char.len(), *atom)).collect();
        going_on.sort_unstable();
        going_on.dedup_by_key(|&mut (byte, ..)| byte);
        for (byte, len, atom) in going_on {
            targets[usize::from(byte)] = if len == read.len() + 1 {
                self.char(reading.clone(), atom, byte, len, more)?
            } else {
                self.within_char(reading, &[read, &[byte]].concat(), so_far, more)?
            };
        }
        self.graph.node(targets)
    }

    fn ascii(&mut self, targets: &mut [Target], reading: &Reading, bytes: usize) -> Option<()> {
        let mut by_code = [None; 256];
        for (byte, code) in (0..).zip(self.codes) {
            // CR and LF have one code but differ.
            let known = by_code[usize::from(code)].filter(|_| code != LINE);
            targets[usize::from(byte)] =
                known.or_else(|| self.char(reading.clone(), code, byte, 1, bytes))?;
            by_code[usize::from(code)] = Some(targets[usize::from(byte)]);
        }
        targets[PARAGRAPH_END] = self.char(reading.clone(), PARAGRAPH, b'\n', 1, bytes)?;
        Some(())
    }

    /// Whether a character outside ASCII that starts with `read` can be a mark.
    fn may_start_a_mark(&self, read: &[u8]) -> bool {
        let len = read[0].leading_ones() as usize;
        if !(2..=4).contains(&len) || read[1..].iter().any(|byte| byte & 0xC0 != 0x80) {
            return false;
        }
        let known = read[1..]
            .iter()
            .fold(u32::from(read[0]) & 0x7F >> len, |bits, byte| bits << 6 | u32::from(byte & 0x3F));
        let unknown_bits = 6 * (len - read.len());
        let (lowest, highest) = (
            (known << unknown_bits).max([0x80, 0x800, 0x1_0000][len - 2]),
            ((known + 1) << unknown_bits) - 1,
        );
        self.mark_ranges.iter().any(|range| lowest.max(*range.start()) <= highest.min(*range.end()))
    }

    fn char(&mut self, reading: Reading, code: u8, byte: u8, len: usize, bytes: usize) -> Option<Target> {
        let read = match code {
            SPACE if reading == Reading::default() => Err(Seen::Nothing),
            SPACE | LINE | PARAGRAPH => self.blank(reading, code, byte),
            _ => self.ink(reading, code, len),
        };
        match read {
            Ok(reading) => self.between_chars(reading, bytes),
            Err(seen) => self.result(seen),
        }
    }

    fn blank(&self, reading: Reading, code: u8, byte: u8) -> Result<Reading, Seen> {
        let gap = Some(reading.gap.unwrap_or(Gap::Space).step(code, byte));
        let breaks = gap == Some(Gap::Paragraph) && reading.gap != gap;
        Ok(Reading { gap, ..if breaks { self.token(reading, PARAGRAPH, 0)? } else { reading } })
    }

    fn ink(&self, mut reading: Reading, code: u8, len: usize) -> Result<Reading, Seen> {
        reading = match reading.gap.take() {
            Some(Gap::Space) => self.token(reading, SPACE, 0)?,
            Some(Gap::Return | Gap::Line) => self.token(reading, LINE, 0)?,
            Some(Gap::Paragraph) | None => reading,
        };
        match code.checked_sub(self.context.alphabet.first_word) {
            Some(class) => Err(self
                .if_next_is(&reading, self.words_starting[usize::from(class)])
                .unwrap_or(Seen::Nothing)),
            None => self.token(reading, code, len),
        }
    }

    fn token(&self, reading: Reading, atom: Atom, len: usize) -> Result<Reading, Seen> {
        if reading.mark.is_none() {
            let mark = self.context.effects.marks.binary_search(&atom).map_err(|_| Seen::Nothing)?;
            return Ok(Reading {
                mark: Some((mark, len)),
                nodes: self.context.turns[mark].clone(),
                ..reading
            });
        }
        let nodes = reading.nodes.iter().map(|&node| self.step(node, Atoms::of(atom)).unwrap_or(node));
        Ok(Reading { nodes: nodes.collect(), ..reading })
    }

    /// Where `node` leads, if that is the same for each of `atoms`.
    fn step(&self, node: NodeId, atoms: Atoms) -> Option<NodeId> {
        let Node::Read(_, edges) = &self.context.effects.diagram[node] else { return Some(node) };
        let mut taken = edges.iter().filter(|(on, _)| on.meets(atoms));
        taken.next().filter(|_| taken.next().is_none()).map(|&(_, next)| next)
    }

    /// What is known if reading stops here.
    fn so_far(&self, reading: &Reading) -> Seen {
        let next = match reading.gap {
            Some(Gap::Space) => Alphabet::gaps(),
            Some(Gap::Return | Gap::Line) => Alphabet::gaps() - Atoms::of(SPACE),
            Some(Gap::Paragraph) | None => self.context.alphabet.all(),
        };
        self.if_next_is(reading, next).unwrap_or(if reading.gap.is_some() {
            Seen::SomeGap
        } else {
            Seen::Unknown
        })
    }

    /// `None` if the mark has not been read.
    fn if_next_is(&self, reading: &Reading, next: Atoms) -> Option<Seen> {
        let (mark, len) = reading.mark?;
        let effect = |&node| match self.context.effects.diagram[self.step(node, next)?] {
            Node::Leaf(effect) => Some(effect),
            Node::Read(..) => None,
        };
        Some(Seen::Mark { mark, len, effects: reading.nodes.iter().map(effect).collect() })
    }
}
