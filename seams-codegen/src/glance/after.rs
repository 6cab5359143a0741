//! Builds the automaton that reads rightwards from an anchor.
//!
//! It reads the mark, then steps all of that mark's rightward automata together. It stops in the
//! first word, whose first letters tell only what that word can be, or at the second sign, since
//! runs of signs are rare in text and would make the table large.
//!
//! A *turn* is a node of the decisions at which reading turns from leftwards to rightwards. What lies
//! on the left is not known here, so a result has an effect for each turn. With a turn for titles and
//! one for other words:
//!
//! ```text
//! . Th     [continue, split]
//! . th     [continue, continue]
//! .")      [continue, not known]
//! ```

use std::fmt;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::Gap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Node, NodeId};

use super::context::{Context, Effect};
use super::dfa::{self, Dfa, PARAGRAPH_END, SAME, SYMBOLS, Target};
use super::initials::{Completions, Initials, Listing};
use crate::intern::Interner;

/// The most states to explore before settling for a shorter glance.
const MAX_WORK: usize = 6000;

/// What the bytes from an anchor on have shown.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Lookahead {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Nothing,
    Mark,
    /// Over a gap, to the start of a word or to a sign.
    Word,
    /// Over one sign as well.
    Sign,
}

impl Reach {
    pub(super) fn shortened(self) -> Option<Self> {
        [Self::Word, Self::Mark, Self::Nothing].into_iter().find(|&shorter| shorter < self)
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nothing => "no marks",
            Self::Mark => "nothing after a mark",
            Self::Word => "no further than the first sign after a mark",
            Self::Sign => "over one sign after a mark",
        })
    }
}

/// Enough to tell most shapes apart.
const LETTERS: usize = 2;

/// A state of the automaton before it is minimised: where reading has got to, between two characters.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Progress {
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
pub(super) fn build(context: &Context<'_>, reach: Reach) -> Option<(Dfa, Vec<Lookahead>)> {
    let alphabet = context.alphabet;
    let marks = alphabet.ranges().filter(|(_, code)| context.marks.contains(code));
    let mut builder = Builder {
        context,
        reach,
        codes: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
        mark_ranges: marks.map(|(chars, _)| u32::from(*chars.start())..=u32::from(*chars.end())).collect(),
        followed: [&context.followed, &context.followed_nearby]
            .map(|chars| chars.iter().map(|&char| (char.to_string().into(), alphabet.code(char))).collect()),
        completions: Completions::new(alphabet),
        initials: (0..context.marks.len()).map(|mark| Initials::new(context, mark)).collect(),
        dfa: Dfa::default(),
        results: Interner::default(),
        known: FxHashMap::default(),
    };
    builder.dfa.start = builder.between_chars(Progress::default())?;
    Some((builder.dfa, builder.results.items))
}

struct Builder<'a> {
    context: &'a Context<'a>,
    reach: Reach,
    codes: [u8; 128],
    mark_ranges: Vec<RangeInclusive<u32>>,
    /// As a mark, and after one.
    followed: [Vec<(Vec<u8>, Atom)>; 2],
    completions: Completions,
    initials: Vec<Option<Initials>>,
    dfa: Dfa,
    results: Interner<Lookahead>,
    known: FxHashMap<Progress, Target>,
}

impl Builder<'_> {
    fn result(&mut self, lookahead: Lookahead) -> Option<Target> {
        dfa::result(self.results.number(lookahead))
    }

    fn between_chars(&mut self, progress: Progress) -> Option<Target> {
        if let Some(&target) = self.known.get(&progress) {
            return Some(target);
        }
        let lookahead = self.so_far(&progress);
        let is_done = match &lookahead {
            Lookahead::Mark { effects, .. } => {
                self.reach == Reach::Mark
                    || progress.letters == LETTERS
                    || effects.iter().all(Option::is_some)
            }
            _ => self.reach == Reach::Nothing,
        };
        let so_far = self.result(lookahead)?;
        let target = if is_done { so_far } else { self.within_char(&progress, &[], so_far)? };
        self.known.insert(progress, target);
        (self.known.len() < MAX_WORK).then_some(target)
    }

    /// `read` is the start of a character, and `so_far` the result if it is not followed.
    fn within_char(&mut self, progress: &Progress, read: &[u8], so_far: Target) -> Option<Target> {
        let mut targets = vec![so_far; SYMBOLS];
        if *progress == Progress::default() {
            let nothing = self.result(Lookahead::Nothing)?;
            let no_marks = (0..=u8::MAX).filter(|&byte| !self.may_start_a_mark(&[read, &[byte]].concat()));
            no_marks.for_each(|byte| targets[usize::from(byte)] = nothing);
        }
        if read.is_empty() {
            self.ascii(&mut targets, progress)?;
        }
        // Each prefix costs a row, and where reading would stop after the character it gains little.
        let follows = !progress.has_read_a_sign && progress.letters == 0;
        let followed = &self.followed[usize::from(*progress != Progress::default())];
        let going_on = followed.iter().filter(|(char, _)| follows && char.starts_with(read));
        let mut going_on: Vec<_> =
            going_on.map(|(char, atom)| (char[read.len()], char.len(), *atom)).collect();
        going_on.sort_unstable();
        going_on.dedup_by_key(|&mut (byte, ..)| byte);
        for (byte, len, atom) in going_on {
            targets[usize::from(byte)] = if len == read.len() + 1 {
                self.char(progress, atom, byte, len)?
            } else {
                self.within_char(progress, &[read, &[byte]].concat(), so_far)?
            };
        }
        self.dfa.node(so_far, targets)
    }

    fn ascii(&mut self, targets: &mut [Target], progress: &Progress) -> Option<()> {
        let mut by_code = [None; 256];
        for (byte, code) in (0..).zip(self.codes) {
            // CR and LF have one code but differ, and so may the first letters of a word.
            let known =
                by_code[usize::from(code)].filter(|_| code != LINE && self.initials(progress).is_none());
            targets[usize::from(byte)] = known.or_else(|| self.char(progress, code, byte, 1))?;
            by_code[usize::from(code)] = Some(targets[usize::from(byte)]);
        }
        targets[PARAGRAPH_END] = self.char(progress, PARAGRAPH, b'\n', 1)?;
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

    fn char(&mut self, progress: &Progress, code: u8, byte: u8, len: usize) -> Option<Target> {
        let read = match code {
            SPACE if *progress == Progress::default() => Err(Lookahead::Nothing),
            _ if progress.letters > 0 && code < self.context.alphabet.first_word => {
                Err(self.word_ends(progress))
            }
            SPACE | LINE | PARAGRAPH => self.blank(progress.clone(), code, byte),
            _ => self.ink(progress.clone(), code, byte, len),
        };
        match read {
            // Only whitespace can make no progress, and all that is followed is one byte.
            Ok(next) if next == *progress => Some(SAME),
            Ok(next) => self.between_chars(next),
            Err(lookahead) => self.result(lookahead),
        }
    }

    fn blank(&self, progress: Progress, code: u8, byte: u8) -> Result<Progress, Lookahead> {
        let gap = Some(progress.gap.unwrap_or(Gap::Space).step(code, byte));
        let breaks = gap == Some(Gap::Paragraph) && progress.gap != gap;
        Ok(Progress { gap, ..if breaks { self.token(progress, PARAGRAPH, 0)? } else { progress } })
    }

    fn ink(&self, mut progress: Progress, code: u8, byte: u8, len: usize) -> Result<Progress, Lookahead> {
        let listing =
            self.initials(&progress).map_or(progress.listing, |it| it.after(progress.letters, byte));
        progress = match progress.gap.take() {
            Some(Gap::Space) => self.token(progress, SPACE, 0)?,
            Some(Gap::Return | Gap::Line) => self.token(progress, LINE, 0)?,
            Some(Gap::Paragraph) | None => progress,
        };
        let Alphabet { first_word, shape_steps, .. } = self.context.alphabet;
        match (code.checked_sub(*first_word), progress.mark) {
            (Some(_), None) => Err(Lookahead::Nothing),
            (Some(class), _) => {
                let shape = shape_steps[usize::from(progress.shape)][usize::from(class)];
                Ok(Progress { letters: progress.letters + 1, shape, listing, ..progress })
            }
            (None, Some(_)) if progress.has_read_a_sign || self.reach < Reach::Sign => {
                Err(self.so_far(&self.token(progress, code, len)?))
            }
            (None, mark) => self.token(Progress { has_read_a_sign: mark.is_some(), ..progress }, code, len),
        }
    }

    fn token(&self, progress: Progress, atom: Atom, len: usize) -> Result<Progress, Lookahead> {
        if progress.mark.is_none() {
            let mark = self.context.marks.binary_search(&atom).map_err(|_| Lookahead::Nothing)?;
            return Ok(Progress {
                mark: Some((mark, len)),
                nodes: self.context.turns[mark].clone(),
                ..progress
            });
        }
        let nodes = progress.nodes.iter().map(|&node| self.step(node, Atoms::of(atom)).unwrap_or(node));
        Ok(Progress { nodes: nodes.collect(), ..progress })
    }

    /// Where `node` leads, if that is the same for each of `atoms`.
    fn step(&self, node: NodeId, atoms: Atoms) -> Option<NodeId> {
        let Node::Read(_, edges) = &self.context.diagram[node] else { return Some(node) };
        let mut taken = edges.iter().filter(|(on, _)| on.meets(atoms));
        taken.next().filter(|_| taken.next().is_none()).map(|&(_, next)| next)
    }

    /// How the listed words start, if the next letter may rule them out.
    fn initials(&self, progress: &Progress) -> Option<&Initials> {
        let touches = progress.gap.is_none() && !progress.has_read_a_sign;
        let is_followed = if progress.letters == 0 { touches } else { progress.listing.is_open() };
        self.initials[progress.mark?.0].as_ref().filter(|_| is_followed)
    }

    fn word_ends(&self, progress: &Progress) -> Lookahead {
        let atom = self.context.alphabet.shape_atoms[usize::from(progress.shape)];
        let atom = atom.filter(|_| matches!(progress.listing, Listing::No | Listing::IfLonger));
        atom.and_then(|atom| self.if_next_is(progress, Atoms::of(atom)))
            .unwrap_or_else(|| self.so_far(progress))
    }

    /// What is known if reading stops here.
    fn so_far(&self, progress: &Progress) -> Lookahead {
        let next = match progress.gap {
            Some(Gap::Space) => Alphabet::gaps(),
            Some(Gap::Return | Gap::Line) => Alphabet::gaps() - Atoms::of(SPACE),
            _ if progress.letters > 0 => self.completions.atoms(progress.shape, progress.listing),
            Some(Gap::Paragraph) | None => self.context.alphabet.all(),
        };
        self.if_next_is(progress, next).unwrap_or(if progress.gap.is_some() {
            Lookahead::SomeGap
        } else {
            Lookahead::Unknown
        })
    }

    /// `None` if the mark has not been read.
    fn if_next_is(&self, progress: &Progress, next: Atoms) -> Option<Lookahead> {
        let (mark, len) = progress.mark?;
        let effect = |&node| match self.context.diagram[self.step(node, next)?] {
            Node::Leaf(effect) => Some(effect),
            Node::Read(..) => None,
        };
        Some(Lookahead::Mark { mark, len, effects: progress.nodes.iter().map(effect).collect() })
    }
}
