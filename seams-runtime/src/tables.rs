//! The sections of an image, grouped by the stage that reads them. [`Section`] says what each holds.
//!
//! Any sections make tables: one of the wrong size is taken as zeros or as empty, and `check` judges the result.

use crate::layout::{NONE, Narrator, Section, Verdict};
use crate::numbers::{U16s, U32s};
use crate::role::Role;

/// All that the runtime knows about one spec.
#[derive(Debug)]
pub(crate) struct Tables<'t> {
    pub lexicon: Lexicon<'t>,
    pub phrases: Phrases<'t>,
    pub decisions: Decisions<'t>,
    pub glance: Glance<'t>,
    /// For blank-line paragraphs, then for one paragraph a line.
    pub triggers: [Triggers; 2],
    /// The same for the states that are not `watchful`.
    pub calm_triggers: [Triggers; 2],
    pub watchful: States,
    pub names: Names<'t>,
    pub lists: Lists<'t>,
}

/// Takes bytes to atoms.
#[derive(Debug)]
pub(crate) struct Lexicon<'t> {
    pub ascii: &'t [u8; 128],
    pub ends_blank: &'t [u8; 256],
    pub pages: U16s<'t>,
    pub blocks: U16s<'t>,
    pub codes: &'t [u8],
    pub first_word: u8,
    pub word_classes: u8,
    pub shape_steps: &'t [u8],
    pub shape_atoms: &'t [u8],
    pub completions: &'t [[u8; 32]],
    pub words: Listed<'t>,
}

/// A hash table that gives the atoms of words or of phrases.
#[derive(Debug)]
pub(crate) struct Listed<'t> {
    pub text: &'t [u8],
    pub slots: U32s<'t>,
}

/// Finds the entries of several tokens.
#[derive(Debug)]
pub(crate) struct Phrases<'t> {
    pub listed: Listed<'t>,
    pub places: &'t [u8],
    pub joints: &'t [u8],
    pub most_tokens: u8,
}

/// One acyclic automaton for each state: it reads the mark, then leftwards, then rightwards.
///
/// Most rows send all atoms to a few cells, so each has its own choice of columns.
#[derive(Debug)]
pub(crate) struct Decisions<'t> {
    pub marks: &'t [u8],
    pub mark_count: u8,
    pub rule_starts: U16s<'t>,
    pub effect_starts: U16s<'t>,
    pub outcomes: &'t [[u8; 4]],
    pub first_before: usize,
    pub rows: U16s<'t>,
    pub columns: &'t [u8],
}

/// A digest of the decisions, for seams that the nearest bytes settle.
#[derive(Debug)]
pub(crate) struct Glance<'t> {
    pub is_long: bool,
    pub before_columns: &'t [u8; 256],
    pub before: ByteDfa<'t>,
    pub after_columns: [&'t [u8; 256]; 2],
    pub after: ByteDfa<'t>,
    pub sights: U16s<'t>,
    pub verdicts: U16s<'t>,
}

/// One of the glance's two automata.
#[derive(Debug)]
pub(crate) struct ByteDfa<'t> {
    pub start: usize,
    pub cells: U16s<'t>,
}

/// The prefilter's three sets of bytes, in both forms that vector code looks up.
#[derive(Clone, Debug)]
pub(crate) struct Triggers {
    /// For each byte, the sets that hold it.
    pub flags: [u8; 256],
    /// For each set and each half of the bytes: by low nibble, a bit for each high nibble.
    #[cfg_attr(not(any(target_arch = "x86_64", target_feature = "simd128")), expect(dead_code))]
    pub nibbles: [[[u8; 16]; 2]; 3],
}

/// A set of states, in which those that are 64 apart stand or fall together.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct States(u64);

impl States {
    #[inline(always)]
    pub(crate) fn has(self, state: u8) -> bool {
        self.0 >> (state % 64) & 1 == 1
    }
}

/// What things are called, and what states and rules mean for dialog.
#[derive(Debug)]
pub(crate) struct Names<'t> {
    pub states: NameList<'t>,
    pub rules: NameList<'t>,
    pub pairs: NameList<'t>,
    pub state_pairs: &'t [u8],
    pub state_roles: &'t [u8],
    pub state_narrators: &'t [u8],
    pub continuing: U16s<'t>,
}

#[derive(Debug)]
pub(crate) struct NameList<'t> {
    pub text: &'t str,
    pub starts: U32s<'t>,
}

/// The public word lists.
#[derive(Debug)]
pub(crate) struct Lists<'t> {
    pub records: U32s<'t>,
    pub entries: &'t [u8],
    pub slots: U32s<'t>,
}

impl<'t> Tables<'t> {
    pub(crate) const fn new(sections: &[&'t [u8]; Section::COUNT]) -> Self {
        let it = Sections(sections);
        Self {
            lexicon: Lexicon::new(it),
            phrases: Phrases {
                listed: it.listed(Section::Phrases, Section::PhraseSlots),
                places: it.bytes(Section::PhrasePlaces),
                joints: it.bytes(Section::PhraseJoints),
                most_tokens: it.byte(Section::PhraseTokens),
            },
            decisions: Decisions::new(it),
            glance: Glance::new(it),
            triggers: it.triggers(Section::Triggers),
            calm_triggers: it.triggers(Section::CalmTriggers),
            watchful: States(u64::from_le_bytes(*array(it.bytes(Section::WatchfulStates)))),
            names: Names::new(it),
            lists: Lists {
                records: U32s::new(it.bytes(Section::Lists)),
                entries: it.bytes(Section::ListEntries),
                slots: U32s::new(it.bytes(Section::ListSlots)),
            },
        }
    }
}

impl<'t> Lexicon<'t> {
    const fn new(it: Sections<'_, 't>) -> Self {
        Self {
            ascii: array(it.bytes(Section::Ascii)),
            ends_blank: array(it.bytes(Section::EndsBlank)),
            pages: it.u16s(Section::Pages),
            blocks: it.u16s(Section::Blocks),
            codes: it.bytes(Section::Codes),
            first_word: it.byte(Section::FirstWord),
            word_classes: it.byte(Section::WordClasses),
            shape_steps: it.bytes(Section::ShapeSteps),
            shape_atoms: it.bytes(Section::ShapeAtoms),
            completions: it.bytes(Section::ShapeCompletions).as_chunks().0,
            words: it.listed(Section::Words, Section::WordSlots),
        }
    }
}

impl<'t> Decisions<'t> {
    const fn new(it: Sections<'_, 't>) -> Self {
        Self {
            marks: it.bytes(Section::Marks),
            mark_count: it.byte(Section::MarkCount),
            rule_starts: it.u16s(Section::RuleStarts),
            effect_starts: it.u16s(Section::EffectStarts),
            outcomes: it.bytes(Section::Outcomes).as_chunks().0,
            first_before: it.u16(Section::FirstBefore),
            rows: it.u16s(Section::Rows),
            columns: it.bytes(Section::Columns),
        }
    }
}

impl<'t> Glance<'t> {
    const fn new(it: Sections<'_, 't>) -> Self {
        Self {
            is_long: it.byte(Section::GlanceIsLong) != 0,
            before_columns: array(it.bytes(Section::BeforeColumns)),
            before: ByteDfa { start: it.u16(Section::BeforeStart), cells: it.u16s(Section::BeforeCells) },
            after_columns: it.halves(Section::AfterColumns),
            after: ByteDfa { start: it.u16(Section::AfterStart), cells: it.u16s(Section::AfterCells) },
            sights: it.u16s(Section::Sights),
            verdicts: it.u16s(Section::Verdicts),
        }
    }
}

impl Triggers {
    const fn new(flags: &[u8; 256]) -> Self {
        let mut nibbles = [[[0; 16]; 2]; 3];
        let mut i = 0;
        while i < 3 * 256 {
            let (set, byte) = (i / 256, i % 256);
            nibbles[set][byte >> 7][byte & 15] |= (flags[byte] >> set & 1) << (byte >> 4 & 7);
            i += 1;
        }
        Self { flags: *flags, nibbles }
    }
}

impl<'t> Names<'t> {
    const fn new(it: Sections<'_, 't>) -> Self {
        Self {
            states: it.names(Section::StateNames, Section::StateNameStarts),
            rules: it.names(Section::RuleNames, Section::RuleNameStarts),
            pairs: it.names(Section::PairNames, Section::PairNameStarts),
            state_pairs: it.bytes(Section::StatePairs),
            state_roles: it.bytes(Section::StateRoles),
            state_narrators: it.bytes(Section::StateNarrators),
            continuing: it.u16s(Section::ContinuingRules),
        }
    }

    #[inline]
    pub(crate) fn pair_of(&self, state: u8) -> Option<usize> {
        Some(self.state_pairs[usize::from(state)]).filter(|&pair| pair != NONE).map(usize::from)
    }

    /// At a move out of `state`: how much of the mark is in the span that ends, and how much is not in the one
    /// that starts. A mark that leads straight from one pair to another belongs to the second.
    #[inline]
    pub(crate) fn shares(&self, state: u8, verdict: Verdict) -> (usize, usize) {
        let narrator = |state: u8| self.state_narrators.get(usize::from(state)).copied().unwrap_or(0);
        let closes =
            self.pair_of(verdict.next()).is_none() & (narrator(verdict.next()) != Narrator::FromMark as u8);
        (usize::from(closes) * verdict.mark_len(), usize::from(narrator(state) != 0) * verdict.mark_len())
    }

    #[inline]
    pub(crate) fn role_of(&self, state: u8) -> Option<Role> {
        Role::ALL.get(usize::from(*self.state_roles.get(usize::from(state))?)).copied()
    }
}

impl<'t> NameList<'t> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &'t str {
        &self.text[self.starts.at(index)..self.starts.at(index + 1) - 1]
    }
}

#[derive(Clone, Copy)]
struct Sections<'a, 't>(&'a [&'t [u8]; Section::COUNT]);

impl<'t> Sections<'_, 't> {
    const fn bytes(self, section: Section) -> &'t [u8] {
        self.0[section as usize]
    }

    const fn byte(self, section: Section) -> u8 {
        array::<1>(self.bytes(section))[0]
    }

    const fn u16s(self, section: Section) -> U16s<'t> {
        U16s::new(self.bytes(section))
    }

    const fn u16(self, section: Section) -> usize {
        u16::from_le_bytes(*array(self.bytes(section))) as usize
    }

    /// A table of all bytes for each way of marking paragraphs.
    const fn halves(self, section: Section) -> [&'t [u8; 256]; 2] {
        let (blank, line) = array::<512>(self.bytes(section)).split_at(256);
        [array(blank), array(line)]
    }

    const fn triggers(self, section: Section) -> [Triggers; 2] {
        let [blank, line] = self.halves(section);
        [Triggers::new(blank), Triggers::new(line)]
    }

    const fn listed(self, text: Section, slots: Section) -> Listed<'t> {
        Listed { text: self.bytes(text), slots: U32s::new(self.bytes(slots)) }
    }

    const fn names(self, text: Section, starts: Section) -> NameList<'t> {
        let text = match str::from_utf8(self.bytes(text)) {
            Ok(text) => text,
            Err(_) => "",
        };
        NameList { text, starts: U32s::new(self.bytes(starts)) }
    }
}

const fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    match bytes.as_array() {
        Some(array) => array,
        None => const { &[0; N] },
    }
}
