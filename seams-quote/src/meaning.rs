//! The parts that requests are made of. The vocabulary gives the words for each.

use seams_text::HeadingWord;

use crate::query::Unit;

/// What a word or phrase does in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Unit(Unit),
    Units(Unit),
    /// Something that is counted but cannot be quoted by number.
    Measure,

    Cardinal(i64),
    /// Negative from the end.
    Ordinal(i64),
    /// A number with dots, as sections have.
    Decimal,
    Start,
    End,
    Middle,
    Next,
    Previous,
    /// A direction only where no position is given: "two lines down", but "write line 5 down".
    Forward,
    /// Likewise: "back a line", but "say line 3 back".
    Back,
    All,
    Whole,
    Rest,

    From,
    /// Ends a range, or names where to go.
    To,
    /// Ends a range, even one with no beginning.
    UpTo,
    After,
    Before,
    Between,
    And,
    Except,
    Onward,

    /// A kind of section that is numbered, by its usual name.
    Division(&'static str),
    /// The same in the plural, where numbers go with it.
    Divisions(&'static str),
    /// One of a paper's usual headings.
    Heading,
    /// A usual heading that stands outside the chapters.
    Matter,
    /// Another way to ask for this heading.
    Short(&'static str),
    Outline,
    Named,

    Stats,
    HowMany,

    /// Leads to a phrase or to a position: "find dropout", "find line 5".
    Find,
    /// Leads to a phrase, whatever its words.
    Search,
    /// Leads to a phrase only through "for".
    Look,
    Mention,
    Contain,
    Appear,
    Say,
    About,
    MentionOf,
    MentionsOf,
    Passage,
    Passages,
    Label,
    Everywhere,
    Anywhere,
    Whether,
    Exists,
    Quoted,
    /// "As a whole word".
    WholeWord,
    /// "Not counting headings".
    Headless,
    /// What stands on both sides of a passage.
    Context,

    Document,
    Contents,
    It,
    Author,

    /// Asks for text even with a mere "it".
    Read,
    List,
    Ask,
    What,
    How,
    Where,

    Be,
    Do,
    The,
    A,
    That,
    Of,
    In,
    On,
    For,
    With,
    Speaker,
    Listener,
    /// Begins a statement: "that's the last line".
    ItIs,
    Personal,
    Not,
    /// Begins a remark that is no part of the request.
    Aside,
    Verbatim,
    /// May follow a search phrase without being part of it, as filler may not.
    Polite,
    Filler,
    /// Punctuation between clauses.
    Break,

    /// Shows that something other than a quote is wanted.
    Other,
    Unknown,

    /// A division where it has a number ("part 2"), otherwise a passage ("the part about").
    PassageOr(&'static str),
    /// A division where it has a number ("book 2"), otherwise the document.
    DocumentOr(&'static str),
    /// Statistics where they are of the document ("file details"), otherwise a passage ("details on tides").
    Facts,
    /// "Open the file", or "how does it open".
    Open,
    /// "Close the file", or "how does it close".
    Close,
    /// "All but the last", or "sorry, but".
    But,
    /// A range, a minus sign or a break.
    Dash,
}

use Meaning::*;

impl Meaning {
    /// That of a word of headings, if requests use it as they do.
    pub(crate) fn of_heading(word: HeadingWord) -> Option<Self> {
        Some(match word {
            HeadingWord::Division("note") => return None,
            HeadingWord::Division(kind @ "part") => PassageOr(kind),
            HeadingWord::Division(kind @ ("book" | "letter" | "article")) => DocumentOr(kind),
            HeadingWord::Division(kind) => Division(kind),
            HeadingWord::Usual => Heading,
            HeadingWord::Matter | HeadingWord::Story => Matter,
            HeadingWord::Cardinal(n) => Cardinal(n),
            HeadingWord::Ordinal(n) => Ordinal(n),
            HeadingWord::And => And,
            _ => return None,
        })
    }

    /// Whether the words around it have yet to decide what it means.
    #[cfg(test)]
    pub(crate) fn is_unsettled(self) -> bool {
        matches!(self, PassageOr(_) | DocumentOr(_) | Facts | Open | Close | But | Dash)
    }

    pub(crate) fn unit(self) -> Option<Unit> {
        match self {
            Self::Unit(unit) | Units(unit) => Some(unit),
            _ => None,
        }
    }

    pub(crate) fn division(self) -> Option<&'static str> {
        match self {
            Division(kind) | Divisions(kind) => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn singular(self) -> Self {
        match self {
            Units(unit) => Self::Unit(unit),
            Divisions(kind) => Division(kind),
            _ => self,
        }
    }

    pub(crate) fn is_unit(self) -> bool {
        self.unit().is_some()
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Cardinal(_) | Ordinal(_))
    }

    /// Whether it says which of several things is meant.
    pub(crate) fn is_position(self) -> bool {
        self.is_number() || matches!(self, Start | End | Middle | Next | Previous)
    }

    /// Whether it joins two positions.
    pub(crate) fn is_link(self) -> bool {
        matches!(self, From | To | UpTo | After | Before | Between | And | Except | Onward)
    }

    pub(crate) fn is_section(self) -> bool {
        matches!(self, Division(_) | Divisions(_) | Heading | Matter | Short(_) | Outline)
    }

    /// Whether it can begin the words that say which sentence is meant: "that has…", "containing…".
    pub(crate) fn begins_relative(self) -> bool {
        matches!(self, That | What | Where | With | Contain | Mention | About)
    }

    /// Whether it tells the listener to do something.
    pub(crate) fn is_order(self) -> bool {
        matches!(self, Read | List | Ask | Find | Search | Look)
    }

    /// Whether it makes its clause an order or a question.
    pub(crate) fn asks(self) -> bool {
        self.is_order() || matches!(self, What | How | Where | Exists | HowMany | Stats | Everywhere)
    }

    /// Whether the request would mean the same without it.
    pub(crate) fn is_padding(self) -> bool {
        matches!(self, Polite | Filler | Verbatim | Anywhere)
    }

    /// Whether it is a word that any kind of request may be wrapped in.
    pub(crate) fn is_wrapping(self) -> bool {
        self.is_padding()
            || self.is_order()
            || matches!(
                self,
                What | Where
                    | Whether
                    | Exists
                    | Be
                    | Do
                    | Say
                    | Contain
                    | Speaker
                    | Listener
                    | It
                    | ItIs
                    | Break
            )
            || matches!(self, The | A | That | Of | In | On | For | With | To | From | And)
            || matches!(self, Document | Contents | All | Whole | Forward | Back)
    }
}
