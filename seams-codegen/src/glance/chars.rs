//! Chooses the characters outside ASCII that the glance follows byte by byte.
//!
//! Each costs rows and columns, so it follows only what the spec shows to be common: the signs that it
//! names one by one, and the letters of the scripts in which its examples and lists are written.

use std::collections::BTreeSet;

use seams_spec::Spec;
use seams_spec::alphabet::Alphabet;
use seams_spec::model::Role;

use crate::intern::Interner;

/// Characters that differ only in their last byte are in one block.
fn block(char: char) -> u32 {
    char as u32 >> 6
}

/// Characters from atoms that have few, marks first: those are what a spec names one by one.
pub(super) fn named_signs(spec: &Spec) -> Vec<char> {
    const FEW: usize = 6;
    const MOST: usize = 48;
    let alphabet = &spec.automaton.alphabet;
    let mut chars = vec![Vec::new(); 256];
    for (run, code) in alphabet.ranges().filter(|&(_, code)| code < alphabet.first_word) {
        chars[usize::from(code)].extend(run.filter(|char| !char.is_ascii()).take(FEW + 1));
    }
    let signs = alphabet.all() - Alphabet::gaps();
    let atoms = (signs & spec.automaton.marks).iter().chain((signs - spec.automaton.marks).iter());
    let few = atoms.map(|atom| &chars[usize::from(atom)]).filter(|chars| chars.len() <= FEW);
    few.flatten().take(MOST).copied().collect()
}

/// The most of `chars` that are in one block.
pub(super) fn largest_block(chars: &[char]) -> Vec<char> {
    let beside = |&one: &char| chars.iter().copied().filter(|&other| block(other) == block(one)).collect();
    chars.iter().map(beside).max_by_key(Vec::len).unwrap_or_default()
}

/// The characters of the scripts that `sample` is written in, unless it has only stray loan words.
pub(super) fn script_letters(spec: &Spec, sample: &str, signs: &[char]) -> Vec<char> {
    /// Ideographs and syllables come in runs longer than this, of which a sample has few.
    const LONG_RUN: usize = 1000;
    // Left out are the accents that decomposed entries bring in, and punctuation and symbols.
    let is_letter = |char: &char| {
        matches!(char, '\u{C0}'..'\u{300}' | '\u{370}'..'\u{2000}' | '\u{3040}'..'\u{D7A4}')
            && !signs.contains(char)
    };
    let used: Vec<char> = sample.chars().filter(is_letter).collect();
    if 100 * used.len() < sample.chars().count() {
        return Vec::new();
    }
    // A script of three-byte letters takes several blocks.
    let spread = |char: char| u32::from(char.len_utf8() > 2);
    let blocks: BTreeSet<u32> =
        used.iter().flat_map(|&char| block(char) - spread(char)..=block(char) + spread(char)).collect();
    let classes = spec.model.classes.iter().filter(|class| class.role != Role::Whitespace);
    let runs = classes.flat_map(|class| class.chars.iter()).map(|run| run.start()..=run.end());
    let runs = runs.filter(|run| blocks.range(block(*run.start())..=block(*run.end())).next().is_some());
    let letters = runs.flat_map(|run| {
        let (is_long, blocks) = (run.size_hint().0 > LONG_RUN, &blocks);
        run.filter(move |&char| is_long || blocks.contains(&block(char)))
    });
    letters.filter(is_letter).collect()
}

/// The way in which bytes are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// A minimal trie from the bytes of some characters to their codes.
pub(super) struct CharTrie {
    nodes: Interner<CharNode>,
    /// For each node, the fewest bytes that lead to a word character.
    nearest_letters: Vec<usize>,
    pub root: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum CharNode {
    Char {
        code: u8,
        len: usize,
        is_letter: bool,
    },
    /// Where each byte leads, and whether only letters lie that way.
    Bytes {
        edges: Vec<(u8, usize)>,
        are_letters: bool,
    },
}

impl CharTrie {
    pub(super) fn new(alphabet: &Alphabet, signs: &[char], letters: &[char], direction: Direction) -> Self {
        let entry = |char: char, is_letter: bool| {
            let mut bytes = [0; 4];
            char.encode_utf8(&mut bytes);
            if direction == Direction::Backwards {
                bytes[..char.len_utf8()].reverse();
            }
            u64::from(u32::from_be_bytes(bytes)) << 16
                | u64::from(is_letter) << 8
                | u64::from(alphabet.code(char))
        };
        let mut entries: Vec<u64> = signs
            .iter()
            .map(|&it| entry(it, false))
            .chain(letters.iter().map(|&it| entry(it, true)))
            .collect();
        entries.sort_unstable();
        let mut this = Self { nodes: Interner::default(), nearest_letters: Vec::new(), root: 0 };
        this.root = this.add(&entries, 0);
        for node in &this.nodes.items {
            this.nearest_letters.push(match node {
                CharNode::Char { code, .. } => {
                    if *code >= alphabet.first_word {
                        0
                    } else {
                        usize::MAX
                    }
                }
                CharNode::Bytes { edges, .. } => edges
                    .iter()
                    .map(|edge| this.nearest_letters[edge.1].saturating_add(1))
                    .min()
                    .unwrap_or(usize::MAX),
            });
        }
        this
    }

    /// An entry is a character's bytes, padded with zeros, whether it is a letter, and its code.
    fn add(&mut self, entries: &[u64], depth: usize) -> usize {
        let byte = |entry: &u64| if depth < 4 { (entry >> (40 - 8 * depth)) as u8 } else { 0 };
        let is_letter = |entry: &u64| entry >> 8 & 1 == 1;
        if let Some(&entry) = entries.first().filter(|entry| byte(entry) == 0) {
            return self.nodes.number(CharNode::Char {
                code: entry as u8,
                len: depth,
                is_letter: is_letter(&entry),
            });
        }
        let groups = entries.chunk_by(|a, b| byte(a) == byte(b));
        let edges = groups.map(|group| (byte(&group[0]), self.add(group, depth + 1))).collect();
        let are_letters = entries.iter().all(is_letter);
        self.nodes.number(CharNode::Bytes { edges, are_letters })
    }

    pub(super) fn node(&self, node: usize) -> &CharNode {
        &self.nodes.items[node]
    }

    /// Whether a word character ends within so many more bytes.
    pub(super) fn has_letter_within(&self, node: usize, bytes: usize) -> bool {
        self.nearest_letters[node] <= bytes
    }

    pub(super) fn edges(&self, node: usize) -> &[(u8, usize)] {
        if let CharNode::Bytes { edges, .. } = self.node(node) { edges } else { &[] }
    }
}
