//! The contract between the generator and the runtime: the first layout of the tables.
//!
//! Generated code names this module, and what is here never changes. Another layout would get
//! another module, so tables that a runtime does not know fail to compile instead of misleading
//! it. Every read is bounds-checked: made-up tables can panic, but cannot corrupt memory.

/// All that the runtime knows about one spec.
#[derive(Debug)]
pub struct Tables<'t> {
    /// A hash of the other fields.
    pub fingerprint: u64,
    /// From bytes to atoms.
    pub lexicon: Lexicon<'t>,
    /// From atoms to rules.
    pub decisions: Decisions<'t>,
    /// From the nearest bytes straight to a verdict.
    pub glance: Glance<'t>,
    /// Where to look: for blank-line paragraphs, then for one paragraph a line.
    pub triggers: [Triggers; 2],
    /// What things are called.
    pub names: Names<'t>,
}

/// The atoms that every spec has. An atom is a set of tokens that no rule tells apart.
pub mod atom {
    /// What lies beyond either end of the text.
    pub const EDGE: u8 = 0;
    /// Whitespace with no line end.
    pub const SPACE: u8 = 1;
    /// Whitespace with one line end.
    pub const LINE: u8 = 2;
    /// Whitespace with more, or with U+2029.
    pub const PARAGRAPH: u8 = 3;
    /// A byte that is not UTF-8.
    pub const INVALID: u8 = 4;
}

/// The most tokens that a rule may read on one side of its mark.
pub const MAX_REACH: usize = 16;
/// The most bytes in a listed word.
pub const MAX_WORD: usize = 63;
/// The most states in the automaton of word shapes.
pub const MAX_SHAPE_STATES: usize = 64;

/// A page or a block of [`Lexicon`] has two to this power of entries.
pub const BLOCK_BITS: usize = 5;

/// Finds the atom of a token.
///
/// Each character has a *code*: its atom if it stands alone or is whitespace, and `first_word`
/// plus its class if it is part of a word.
#[derive(Debug)]
pub struct Lexicon<'t> {
    /// The code of each ASCII character.
    pub ascii: &'t [u8; 128],
    /// For each byte, whether a whitespace character ends in it.
    pub ends_blank: &'t [bool; 256],
    /// The codes of all characters, as a trie of three levels. This gives a page of `blocks`.
    pub pages: &'t [u16],
    /// Pages, each entry giving a block of `codes`.
    pub blocks: &'t [u16],
    /// Blocks of codes.
    pub codes: &'t [u8],
    /// The lowest code of a word character.
    pub first_word: u8,
    /// How many classes of word character there are.
    pub word_classes: u8,
    /// The automaton of word shapes, a row a state and a column a class. It starts in state 0.
    pub shape_steps: &'t [u8],
    /// For each of its states, the atom of an unlisted word that ends there.
    pub shape_atoms: &'t [u8],
    /// The listed words, joined.
    pub words: &'t str,
    /// A hash table of them: a power of two of [`word_slot`]s, probed linearly. 0 is empty.
    pub word_slots: &'t [u32],
}

/// How far a run of whitespace has got towards being a paragraph break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gap {
    /// No line end.
    Space,
    /// One line end, a CR, which an LF may yet complete.
    Return,
    /// One line end.
    Line,
    /// All the way.
    Paragraph,
}

impl Gap {
    /// Takes one more character of whitespace, by its code and its first byte.
    #[inline]
    #[must_use]
    pub fn step(self, code: u8, byte: u8) -> Self {
        match (self, code) {
            (Self::Return, atom::SPACE) => Self::Line,
            (_, atom::SPACE) => self,
            (Self::Space, atom::LINE) if byte == b'\r' => Self::Return,
            (Self::Space, atom::LINE) => Self::Line,
            (Self::Return, atom::LINE) if byte == b'\n' => Self::Line,
            _ => Self::Paragraph,
        }
    }
}

/// Packs a listed word's place in [`Lexicon::words`] with its atom.
pub const fn word_slot(start: usize, len: usize, atom: u8) -> u32 {
    (start as u32) << 14 | (len as u32) << 8 | atom as u32
}

/// The hash of a word, taken as it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordHash(u32);

impl WordHash {
    /// Takes one more character, by its last byte.
    #[inline]
    #[must_use]
    pub fn step(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte)).wrapping_mul(0x9E37_79B1))
    }

    /// Where the search for the word starts, before masking.
    #[inline]
    pub fn first_probe(self) -> usize {
        (self.0 >> 14) as usize
    }
}

/// One acyclic automaton for each state: it reads the mark, then leftwards, then rightwards.
///
/// A cell is an outcome, a row that reads rightwards or a row that reads leftwards, numbered in
/// that order. Most rows send all atoms to a few cells, so each has its own choice of columns.
#[derive(Debug)]
pub struct Decisions<'t> {
    /// For each atom, its number among the marks, or [`NONE`].
    pub marks: &'t [u8],
    /// How many marks there are.
    pub mark_count: u8,
    /// The first cell for each state and mark, of automata that read until the rule is known.
    pub rule_starts: &'t [u16],
    /// The same for automata that stop once its effect is known. Their outcomes name no true rule.
    pub effect_starts: &'t [u16],
    /// What can be decided.
    pub outcomes: &'t [Outcome],
    /// The first cell that reads leftwards.
    pub first_before: u16,
    /// The rows, each at its cell less the number of outcomes: which `columns` it uses, and then
    /// a cell for each column.
    pub rows: &'t [u16],
    /// Choices of columns, each giving the column of every atom.
    pub columns: &'t [u8],
}

/// No mark, no pair, or no change of state.
pub const NONE: u8 = u8::MAX;

/// What a rule does at its mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The sentence goes on.
    Continue,
    /// The sentence ends with the mark.
    Split,
    /// The next sentence starts with the mark, or with the word that the mark ends, as in `2.`
    SplitBefore,
}

/// The end of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// The rule that matched.
    pub rule: u16,
    /// What it does.
    pub action: Action,
    /// The next state, or [`NONE`] to stay.
    pub next: u8,
}

/// How many bytes a glance reads before its anchor.
pub const GLANCE_BEFORE: usize = 4;
/// How many bytes it reads from its anchor on.
pub const GLANCE_AFTER: usize = 6;

/// A digest of the decisions, for seams that the nearest bytes settle.
///
/// An *anchor* is the first byte of a mark, or the first line end of a mark that is whitespace.
/// Two byte automata read away from it. The sum of their results indexes `sights`, which gives
/// the offset of a row of `verdicts`.
#[derive(Debug)]
pub struct Glance<'t> {
    /// The column of each byte, for the automaton that reads leftwards.
    pub before_columns: &'t [u8; 256],
    /// That automaton.
    pub before: ByteDfa<'t>,
    /// The same rightwards: for blank-line paragraphs, then for one paragraph a line.
    pub after_columns: [&'t [u8; 256]; 2],
    /// That automaton.
    pub after: ByteDfa<'t>,
    /// For each pair of results, the offset of its row of `verdicts`.
    pub sights: &'t [u16],
    /// [`Verdict`]s, in rows with a column for each state.
    pub verdicts: &'t [u16],
}

/// A byte automaton whose cells are the offsets of rows.
///
/// No byte has column 0, which holds the result if reading stops in that row. A row that has seen
/// enough loops to itself, so reading on does no harm.
#[derive(Debug)]
pub struct ByteDfa<'t> {
    /// The first row.
    pub start: u16,
    /// The rows.
    pub cells: &'t [u16],
}

/// The name by which the first release's generated crates know a [`ByteDfa`].
pub type Eye<'t> = ByteDfa<'t>;

/// What happens at an anchor in one state: the next state, the flags below, and the mark's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Verdict(pub u16);

impl Verdict {
    /// The text is cut.
    pub const SPLITS: u16 = 1 << 8;
    /// The cut falls before the mark and the word that it ends.
    pub const BEFORE: u16 = 1 << 9;
    /// The state changes.
    pub const MOVES: u16 = 1 << 10;
    /// The nearest bytes do not settle it.
    pub const UNSURE: u16 = 1 << 11;
    /// Every state splits here and goes to the same state, so a walk can start here.
    pub const RESETS: u16 = 1 << 12;

    /// The verdict for `action` at a mark of `len` bytes. Whitespace counts as no bytes.
    #[inline]
    pub const fn new(state: u8, action: Action, next: u8, len: usize) -> Self {
        let cut = match action {
            Action::Continue => 0,
            Action::Split => Self::SPLITS,
            Action::SplitBefore => Self::SPLITS | Self::BEFORE,
        };
        let (next, moves) = if next == NONE || next == state { (state, 0) } else { (next, Self::MOVES) };
        Self(next as u16 | cut | moves | (len as u16) << 13)
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    /// The state that follows.
    #[inline]
    pub const fn next(self) -> u8 {
        self.0 as u8
    }

    /// The length of the mark.
    #[inline]
    pub const fn mark_len(self) -> usize {
        (self.0 >> 13) as usize
    }
}

/// The prefilter: three sets of bytes, which say where an anchor that matters may be.
#[derive(Clone, Debug)]
pub struct Triggers {
    /// For each byte, the sets that hold it.
    pub(crate) flags: [u8; 256],
    /// For each set and each half of the bytes: by low nibble, a bit for each high nibble.
    #[cfg_attr(not(any(target_arch = "x86_64", target_feature = "simd128")), expect(dead_code))]
    pub(crate) nibbles: [[[u8; 16]; 2]; 3],
}

impl Triggers {
    /// Bytes that need a look unless a quiet byte follows.
    pub const UNLESS_BEFORE: u8 = 1;
    /// Bytes that need one unless they are between quiet bytes. They must be ASCII.
    pub const UNLESS_BETWEEN: u8 = 2;
    /// Bytes in both of those sets always need one.
    pub const ALWAYS: u8 = 3;
    /// The quiet bytes. Those in ASCII rule out only ASCII anchors, and the others only the others.
    pub const QUIET: u8 = 4;

    /// Takes, for each byte, the sets that hold it.
    pub const fn new(mut flags: [u8; 256]) -> Self {
        // Outside ASCII the search knows only `side1::wide`, whose first set can say the same.
        let mut byte = 0x80;
        while byte < 256 {
            flags[byte] = if byte < 0xC0 { (flags[byte] & Self::QUIET == 0) as u8 } else { flags[byte] & 1 };
            byte += 1;
        }
        Self::of(flags)
    }

    pub(crate) const fn of(flags: [u8; 256]) -> Self {
        let mut nibbles = [[[0; 16]; 2]; 3];
        let mut i = 0;
        while i < 3 * 256 {
            let (set, byte) = (i / 256, i % 256);
            nibbles[set][byte >> 7][byte & 15] |= (flags[byte] >> set & 1) << (byte >> 4 & 7);
            i += 1;
        }
        Self { flags, nibbles }
    }
}

/// What things are called.
#[derive(Debug)]
pub struct Names<'t> {
    /// The states. The first is where a text starts.
    pub states: List<'t>,
    /// The rules.
    pub rules: List<'t>,
    /// The pairs.
    pub pairs: List<'t>,
    /// For each state, the pair that it is inside, or [`NONE`].
    pub state_pairs: &'t [u8],
}

impl Names<'_> {
    #[inline]
    pub(crate) fn pair_of(&self, state: u8) -> Option<usize> {
        Some(self.state_pairs[usize::from(state)]).filter(|&pair| pair != NONE).map(usize::from)
    }
}

/// A list of names.
#[derive(Debug)]
pub struct List<'t> {
    /// The names, each followed by a space.
    pub text: &'t str,
    /// Where each starts, and then the length of `text`.
    pub starts: &'t [u32],
}

impl<'t> List<'t> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &'t str {
        &self.text[self.starts[index] as usize..self.starts[index + 1] as usize - 1]
    }
}
