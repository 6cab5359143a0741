//! Builds the automaton that reads rightwards from an anchor.
//!
//! It reads the mark, then steps all of that mark's rightward automata together. It stops in the
//! first word, whose first letters tell only what that word can be, or at the second sign, since
//! runs of signs are rare in text and would make the table large.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::Gap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Node, NodeId};

use super::eye::{self, Graph, PARAGRAPH_END, SAME, SYMBOLS, Target};
use super::initials::{Initials, Listing, Through};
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

/// How far to read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Nothing,
    Mark,
    /// Over a gap, to the start of a word or to a sign.
    Word,
    /// Over one sign as well.
    Sign,
}

/// Enough to tell most shapes apart.
const LETTERS: usize = 2;

/// Where reading has got to, between two characters.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Reading {
    /// The mark's number and length, once it has been read.
    mark: Option<(usize, usize)>,
    /// Where each of its turns has led.
    nodes: Vec<NodeId>,
    /// The run of whitespace in progress. A paragraph break has been stepped over already.
    gap: Option<Gap>,
    /// How many letters of a word have been read, and their state in the automaton of shapes.
    letters: usize,
    shape: u8,
    listing: Listing,
    has_read_a_sign: bool,
}

/// The automaton, and what each of its results stands for. `None` if it is too large.
pub(super) fn build(context: &Context<'_>, reach: Reach) -> Option<(Graph, Vec<Seen>)> {
    let alphabet = context.alphabet;
    let marks = alphabet.ranges().filter(|(_, code)| context.marks.contains(code));
    let mut builder = Builder {
        context,
        reach,
        codes: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
        mark_ranges: marks.map(|(chars, _)| u32::from(*chars.start())..=u32::from(*chars.end())).collect(),
        followed: [&context.followed, &context.followed_nearby]
            .map(|chars| chars.iter().map(|&char| (char.to_string().into(), alphabet.code(char))).collect()),
        through: Through::new(alphabet),
        initials: (0..context.marks.len()).map(|mark| Initials::new(context, mark)).collect(),
        graph: Graph::default(),
        results: Interner::default(),
        known: FxHashMap::default(),
    };
    builder.graph.start = builder.between_chars(Reading::default())?;
    Some((builder.graph, builder.results.items))
}

struct Builder<'a> {
    context: &'a Context<'a>,
    reach: Reach,
    codes: [u8; 128],
    mark_ranges: Vec<RangeInclusive<u32>>,
    /// As a mark, and after one.
    followed: [Vec<(Vec<u8>, Atom)>; 2],
    through: Through,
    initials: Vec<Option<Initials>>,
    graph: Graph,
    results: Interner<Seen>,
    known: FxHashMap<Reading, Target>,
}

impl Builder<'_> {
    fn result(&mut self, seen: Seen) -> Option<Target> {
        eye::result(self.results.number(seen))
    }

    fn between_chars(&mut self, reading: Reading) -> Option<Target> {
        if let Some(&target) = self.known.get(&reading) {
            return Some(target);
        }
        let seen = self.so_far(&reading);
        let is_done = match &seen {
            Seen::Mark { effects, .. } => {
                self.reach == Reach::Mark || reading.letters == LETTERS || effects.iter().all(Option::is_some)
            }
            _ => self.reach == Reach::Nothing,
        };
        let so_far = self.result(seen)?;
        let target = if is_done { so_far } else { self.within_char(&reading, &[], so_far)? };
        self.known.insert(reading, target);
        (self.known.len() < MAX_WORK).then_some(target)
    }

    /// `read` is the start of a character, and `so_far` the result if it is not followed.
    fn within_char(&mut self, reading: &Reading, read: &[u8], so_far: Target) -> Option<Target> {
        let mut targets = vec![so_far; SYMBOLS];
        if *reading == Reading::default() {
            let nothing = self.result(Seen::Nothing)?;
            let no_marks = (0..=u8::MAX).filter(|&byte| !self.may_start_a_mark(&[read, &[byte]].concat()));
            no_marks.for_each(|byte| targets[usize::from(byte)] = nothing);
        }
        if read.is_empty() {
            self.ascii(&mut targets, reading)?;
        }
        // Each prefix costs a row, and where reading would stop after the character it gains little.
        let follows = !reading.has_read_a_sign && reading.letters == 0;
        let followed = &self.followed[usize::from(*reading != Reading::default())];
        let going_on = followed.iter().filter(|(char, _)| follows && char.starts_with(read));
        let mut going_on: Vec<_> =
            going_on.map(|(char, atom)| (char[read.len()], char.len(), *atom)).collect();
        going_on.sort_unstable();
        going_on.dedup_by_key(|&mut (byte, ..)| byte);
        for (byte, len, atom) in going_on {
            targets[usize::from(byte)] = if len == read.len() + 1 {
                self.char(reading, atom, byte, len)?
            } else {
                self.within_char(reading, &[read, &[byte]].concat(), so_far)?
            };
        }
        self.graph.node(so_far, targets)
    }

    fn ascii(&mut self, targets: &mut [Target], reading: &Reading) -> Option<()> {
        let mut by_code = [None; 256];
        for (byte, code) in (0..).zip(self.codes) {
            // CR and LF have one code but differ, and so may the first letters of a word.
            let known =
                by_code[usize::from(code)].filter(|_| code != LINE && self.initials(reading).is_none());
            targets[usize::from(byte)] = known.or_else(|| self.char(reading, code, byte, 1))?;
            by_code[usize::from(code)] = Some(targets[usize::from(byte)]);
        }
        targets[PARAGRAPH_END] = self.char(reading, PARAGRAPH, b'\n', 1)?;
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

    fn char(&mut self, reading: &Reading, code: u8, byte: u8, len: usize) -> Option<Target> {
        let read = match code {
            SPACE if *reading == Reading::default() => Err(Seen::Nothing),
            _ if reading.letters > 0 && code < self.context.alphabet.first_word => {
                Err(self.word_ends(reading))
            }
            SPACE | LINE | PARAGRAPH => self.blank(reading.clone(), code, byte),
            _ => self.ink(reading.clone(), code, byte, len),
        };
        match read {
            // Only whitespace can leave the reading as it was, and all that is followed is one byte.
            Ok(next) if next == *reading => Some(SAME),
            Ok(next) => self.between_chars(next),
            Err(seen) => self.result(seen),
        }
    }

    fn blank(&self, reading: Reading, code: u8, byte: u8) -> Result<Reading, Seen> {
        let gap = Some(reading.gap.unwrap_or(Gap::Space).step(code, byte));
        let breaks = gap == Some(Gap::Paragraph) && reading.gap != gap;
        Ok(Reading { gap, ..if breaks { self.token(reading, PARAGRAPH, 0)? } else { reading } })
    }

    fn ink(&self, mut reading: Reading, code: u8, byte: u8, len: usize) -> Result<Reading, Seen> {
        let listing = self.initials(&reading).map_or(reading.listing, |it| it.after(reading.letters, byte));
        reading = match reading.gap.take() {
            Some(Gap::Space) => self.token(reading, SPACE, 0)?,
            Some(Gap::Return | Gap::Line) => self.token(reading, LINE, 0)?,
            Some(Gap::Paragraph) | None => reading,
        };
        let Alphabet { first_word, shape_steps, .. } = self.context.alphabet;
        match (code.checked_sub(*first_word), reading.mark) {
            (Some(_), None) => Err(Seen::Nothing),
            (Some(class), _) => {
                let shape = shape_steps[usize::from(reading.shape)][usize::from(class)];
                Ok(Reading { letters: reading.letters + 1, shape, listing, ..reading })
            }
            (None, Some(_)) if reading.has_read_a_sign || self.reach < Reach::Sign => {
                Err(self.so_far(&self.token(reading, code, len)?))
            }
            (None, mark) => self.token(Reading { has_read_a_sign: mark.is_some(), ..reading }, code, len),
        }
    }

    fn token(&self, reading: Reading, atom: Atom, len: usize) -> Result<Reading, Seen> {
        if reading.mark.is_none() {
            let mark = self.context.marks.binary_search(&atom).map_err(|_| Seen::Nothing)?;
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
        let Node::Read(_, edges) = &self.context.diagram[node] else { return Some(node) };
        let mut taken = edges.iter().filter(|(on, _)| on.meets(atoms));
        taken.next().filter(|_| taken.next().is_none()).map(|&(_, next)| next)
    }

    /// How the listed words start, if the next letter may rule them out.
    fn initials(&self, reading: &Reading) -> Option<&Initials> {
        let touches = reading.gap.is_none() && !reading.has_read_a_sign;
        let is_followed = if reading.letters == 0 { touches } else { reading.listing.is_open() };
        self.initials[reading.mark?.0].as_ref().filter(|_| is_followed)
    }

    fn word_ends(&self, reading: &Reading) -> Seen {
        let atom = self.context.alphabet.shape_atoms[usize::from(reading.shape)];
        let atom = atom.filter(|_| matches!(reading.listing, Listing::No | Listing::IfLonger));
        atom.and_then(|atom| self.if_next_is(reading, Atoms::of(atom)))
            .unwrap_or_else(|| self.so_far(reading))
    }

    /// What is known if reading stops here.
    fn so_far(&self, reading: &Reading) -> Seen {
        let next = match reading.gap {
            Some(Gap::Space) => Alphabet::gaps(),
            Some(Gap::Return | Gap::Line) => Alphabet::gaps() - Atoms::of(SPACE),
            _ if reading.letters > 0 => self.through.atoms(reading.shape, reading.listing),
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
        let effect = |&node| match self.context.diagram[self.step(node, next)?] {
            Node::Leaf(effect) => Some(effect),
            Node::Read(..) => None,
        };
        Some(Seen::Mark { mark, len, effects: reading.nodes.iter().map(effect).collect() })
    }
}
