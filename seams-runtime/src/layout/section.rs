//! The tables of an image.

/// One table of an image: bytes, unless it says which numbers.
///
/// To add one, name it here, write it in `seams-codegen`, read it in `tables.rs` and check it in `check/`.
///
/// Each character has a *code*: its atom if it stands alone or is whitespace, and else the first word's
/// atom plus its class. A *cell* of the decisions is an outcome, a row that reads rightwards or a row that
/// reads leftwards, numbered in that order. A *list of names* has a space after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// The code of each ASCII character.
    Ascii,
    /// For each byte, 1 if a whitespace character ends in it.
    EndsBlank,
    /// `u16`. The codes of all characters are a trie of three levels. This gives a page of `Blocks`.
    Pages,
    /// `u16`: pages, each entry giving a block of `Codes`.
    Blocks,
    /// Blocks of codes.
    Codes,
    /// One byte: the first atom that is a word.
    FirstWord,
    /// One byte: how many classes of word character there are.
    WordClasses,
    /// The automaton of word shapes, a row a state and a column a class. It starts in state 0.
    ShapeSteps,
    /// For each of its states, the atom of an unlisted word that ends there.
    ShapeAtoms,
    /// For each of its states, a bit for each of 256 atoms: those of the words and phrases that pass through it.
    ShapeCompletions,
    /// The words that rules list, joined.
    Words,
    /// `u32`: a hash table of them. It is a power of two of [`word_slot`](super::word_slot)s, probed linearly.
    /// 0 is empty.
    WordSlots,
    /// The *phrases*, joined, with a space for each gap. They are entries of several tokens, from a word to a
    /// word, that are read as one word.
    Phrases,
    /// `u32`: a table like `WordSlots`, but hashed by every byte. It holds each phrase, and with the atom
    /// [`NONE`](super::NONE) each run of its first tokens.
    PhraseSlots,
    /// The flags of [`place`](super::place), for all the words with each hash. The length is a power of two.
    PhrasePlaces,
    /// For each atom, as far as the last that does, 1 if it stands between words of a phrase.
    PhraseJoints,
    /// One byte: the most tokens in a phrase.
    PhraseTokens,

    /// For each atom, its number among the marks, or [`NONE`](super::NONE).
    Marks,
    /// One byte: how many marks there are.
    MarkCount,
    /// `u16`: the first cell for each state and mark, of automata that read until the rule is known.
    RuleStarts,
    /// `u16`: the same for automata that stop once its effect is known. Their outcomes name no true rule.
    EffectStarts,
    /// What can be decided, as [`Outcome::to_bytes`](super::Outcome::to_bytes) has it.
    Outcomes,
    /// One `u16`: the first cell that reads leftwards.
    FirstBefore,
    /// `u16`: the rows, each at its cell less the number of outcomes. A row says which choice of `Columns` it
    /// uses, and then has a cell for each column.
    Rows,
    /// Choices of columns, each giving the column of every atom.
    Columns,

    /// One byte: 1 if the glance is a long one.
    GlanceIsLong,
    /// The column of each byte, in the automaton that reads leftwards from an anchor.
    BeforeColumns,
    /// One `u16`: its first row.
    BeforeStart,
    /// `u16`: its rows, whose cells are the offsets of rows. No byte has column 0, which holds the result if
    /// reading stops in that row. A row that has seen enough loops to itself.
    BeforeCells,
    /// The same rightwards: for blank-line paragraphs, then for one paragraph a line.
    AfterColumns,
    /// As `BeforeStart`.
    AfterStart,
    /// As `BeforeCells`.
    AfterCells,
    /// `u16`: for the sum of the two results, the offset of a row of `Verdicts`.
    Sights,
    /// [`Verdict`](super::Verdict)s, in rows with a column for each state.
    Verdicts,

    /// The flags of [`trigger`](super::trigger) or [`wide`](super::wide) for each byte: for blank-line
    /// paragraphs, then for one paragraph a line.
    Triggers,
    /// The same for the states that are not watchful, which need fewer anchors.
    CalmTriggers,
    /// One `u64`: a bit for each *watchful* state, by its number modulo 64. In those a mark acts that is idle in
    /// most, as a comma does in dialog that opens with a dash.
    WatchfulStates,

    /// The list of the states' names. The first is where a text starts.
    StateNames,
    /// `u32`: where each of those starts, and then their length.
    StateNameStarts,
    /// The list of the rules' names.
    RuleNames,
    /// As `StateNameStarts`.
    RuleNameStarts,
    /// The list of the pairs' names.
    PairNames,
    /// As `StateNameStarts`.
    PairNameStarts,
    /// For each state, the pair whose span it is in, or [`NONE`](super::NONE).
    StatePairs,
    /// For each state, the place of its role in [`Role::ALL`](crate::Role::ALL), or [`NONE`](super::NONE).
    StateRoles,
    /// For each state, as far as the last that has one, its [`Narrator`](super::Narrator), or else 0.
    StateNarrators,
    /// `u16`: the rules at whose paragraph break a span continues.
    ContinuingRules,
    /// Five `u32` for each public word list, in the order of their names. Three are offsets in `ListEntries`:
    /// of its name, its entries and their end. Two are where its part of `ListSlots` starts and ends.
    Lists,
    /// For each list its name, its entries and their other normal forms. Each of the entries and forms ends
    /// in [`END_OF_ENTRY`](super::END_OF_ENTRY).
    ListEntries,
    /// `u32`: for each list a hash table of offsets in `ListEntries`, probed linearly. 0 is empty.
    ListSlots,
}

impl Section {
    /// How many there are.
    pub const COUNT: usize = Self::ListSlots as usize + 1;
}
