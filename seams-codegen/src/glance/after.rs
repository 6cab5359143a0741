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

use rustc_hash::FxHashMap;
use seams_runtime::layout::Gap;
use seams_runtime::layout::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Node, NodeId};

use super::chars::{CharNode, CharTrie, Direction, largest_block};
use super::context::{Context, Effect};
use super::dfa::{self, Dfa, PARAGRAPH_END, SAME, SYMBOLS, Target};
use super::initials::{Initials, Listing};
use crate::completions::Completions;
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

/// The two-byte letters of a script or two.
const FEW_SCRIPTS: usize = 400;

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
pub(super) fn build(context: &Context<'_>, reach: Reach, letters: &[char]) -> Option<(Dfa, Vec<Lookahead>)> {
    let alphabet = context.alphabet;
    let late: Vec<char> = letters.iter().copied().filter(|letter| letter.len_utf8() == 2).collect();
    // A spec for many scripts has no room to follow a second letter in each.
    let late = if late.len() <= FEW_SCRIPTS { &late[..] } else { &[] };
    // Each start of a sign costs a row wherever it is followed.
    let nearby = largest_block(&context.signs);
    let trie = |signs, letters| CharTrie::new(alphabet, signs, letters, Direction::Forwards);
    let followed = &[trie(&context.signs, &[]), trie(&nearby, letters), trie(&[], late)];
    let mut builder = Builder {
        context,
        reach,
        codes: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
        followed,
        completions: Completions::new(alphabet),
        initials: (0..context.marks.len()).map(|mark| Initials::new(context, mark)).collect(),
        dfa: Dfa::default(),
        results: Interner::default(),
        known: FxHashMap::default(),
    };
    builder.dfa.start = builder.between_chars(Progress::default())?;
    Some((builder.dfa, builder.results.items))
}

/// A character outside ASCII that is being read.
struct WideChar<'a> {
    /// As it was before the character, and the result of that.
    progress: &'a Progress,
    so_far: Target,
    chars: &'a CharTrie,
    read: Vec<u8>,
    /// The target for each node of `chars`.
    known: FxHashMap<usize, Target>,
}

struct Builder<'a> {
    context: &'a Context<'a>,
    reach: Reach,
    codes: [u8; 128],
    /// The characters that are followed as a mark, after one, and after a sign or a letter.
    followed: &'a [CharTrie; 3],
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
        let target = if is_done { so_far } else { self.next_char(&progress, so_far)? };
        self.known.insert(progress, target);
        (self.known.len() < MAX_WORK).then_some(target)
    }

    /// `so_far` is the result if the next character is not followed.
    fn next_char(&mut self, progress: &Progress, so_far: Target) -> Option<Target> {
        let is_late = progress.has_read_a_sign || progress.letters > 0;
        let chars = &self.followed[usize::from(*progress != Progress::default()) + usize::from(is_late)];
        let mut wide = WideChar { progress, chars, so_far, read: Vec::new(), known: FxHashMap::default() };
        let mut targets = self.wide_targets(&mut wide, chars.root, so_far)?;
        self.ascii(&mut targets, progress)?;
        self.dfa.node(so_far, targets)
    }

    /// Where each byte leads from a node of the trie of characters.
    fn wide_targets(
        &mut self,
        wide: &mut WideChar<'_>,
        node: usize,
        otherwise: Target,
    ) -> Option<Vec<Target>> {
        let (mut targets, is_mark) = (vec![otherwise; SYMBOLS], *wide.progress == Progress::default());
        if is_mark {
            let nothing = self.result(Lookahead::Nothing)?;
            let no_marks = (0..=u8::MAX)
                .filter(|&byte| !self.context.may_start_a_mark(&[&wide.read[..], &[byte]].concat()));
            no_marks.for_each(|byte| targets[usize::from(byte)] = nothing);
        }
        for &(byte, next) in wide.chars.edges(node) {
            wide.read.push(byte);
            let known = wide.known.get(&next).copied().filter(|_| !is_mark);
            targets[usize::from(byte)] = known.or_else(|| self.within_char(wide, next))?;
            wide.known.insert(next, targets[usize::from(byte)]);
            wide.read.pop();
        }
        Some(targets)
    }

    fn within_char(&mut self, wide: &mut WideChar<'_>, node: usize) -> Option<Target> {
        let otherwise = match *wide.chars.node(node) {
            // A script of three-byte letters has no case, so to read on would tell little.
            CharNode::Char { code, len: 3, is_letter: true } => {
                let lookahead = self.ink(wide.progress.clone(), code, 0, 3).map(|next| self.so_far(&next));
                return self.result(lookahead.unwrap_or_else(|lookahead| lookahead));
            }
            CharNode::Char { code, len, .. } => return self.char(wide.progress, code, 0, len),
            // To give up on what was known lets these rows be shared, and happens only at a rare character.
            CharNode::Bytes { are_letters: true, .. } if wide.progress.letters == 0 => {
                self.result(Lookahead::Unknown)?
            }
            CharNode::Bytes { .. } => wide.so_far,
        };
        let targets = self.wide_targets(wide, node, otherwise)?;
        self.dfa.node(otherwise, targets)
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
        let listing = self
            .initials(&progress)
            .map_or(progress.listing, |it| it.after(progress.letters, (len == 1).then_some(byte)));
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
            // A word on no list that matters counts as unlisted.
            _ if progress.listing == Listing::No => self.completions.unlisted[usize::from(progress.shape)],
            _ if progress.letters > 0 => self.completions.all[usize::from(progress.shape)],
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
