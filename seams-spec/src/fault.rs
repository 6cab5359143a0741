//! What can be wrong with a spec, as data.

use crate::source::Span;
use crate::witness::Witness;

/// Defines [`Code`] with the word and the summary of each, so that the lists cannot drift apart.
macro_rules! codes {
    ($($variant:ident $word:literal $summary:literal,)*) => {
        /// The sort of a fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The word that diagnostics show.
            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            /// What it means.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" "A file of the spec cannot be read.",
    Syntax "syntax" "The TOML, a pattern or a set of characters is malformed.",
    Format "format" "The spec does not start with its format, or extends a spec of another.",
    Key "key" "A key is unknown or missing, or its value is of the wrong sort.",
    Name "name" "A name is unknown, malformed, or given to two things.",
    Cycle "cycle" "A spec extends itself, a kind is defined by itself, or a rule overrides itself.",
    Clash "clash" "Two layers that do not extend each other change one part.",
    Limit "limit" "The spec passes a stated limit of size.",
    Mark "mark" "Something that cannot be a mark is used as one.",
    Partition "partition" "A character is in no class, or in two.",
    Gap "gap" "No rule decides a seam.",
    Overlap "overlap" "Two rules decide one seam.",
    DeadRule "dead-rule" "A rule can never fire.",
    DeadState "dead-state" "A state can never be reached.",
    Stuck "stuck" "A paragraph break does not lead back to narrative, by a rule that is not a bridge.",
    Law "law" "A law does not hold, or speaks of no seam.",
    Example "example" "A rule has no example, or an example does not give what it says.",
    Unused "unused" "Nothing uses a word list, a kind or a shape. This is only a warning.",
    Replaced "replaced" "A word list or a kind drops some of the inherited one. This is only a warning.",
    DeadAlternative "dead-alternative" "A part of a pattern can never match. This is only a warning.",
    Slip "slip" "A pattern, an entry or a rule seldom means what it seems to. This is only a warning.",
    NewerRule "newer-rule" "A rule meets a built-in one that came later, and wins. This is only a warning.",
}

impl Code {
    /// Whether a spec can always be used despite it.
    pub fn is_warning(self) -> bool {
        self >= Self::Unused
    }
}

/// The most faults of one code that are kept.
pub(crate) const MAX_ALIKE: usize = 100;

/// Adds a fault unless there are plenty: a file can have a million, and each takes time to word.
pub(crate) fn record(faults: &mut Vec<Fault>, fault: impl FnOnce() -> Fault) {
    if !is_plenty(faults) {
        faults.push(fault());
    }
}

pub(crate) fn is_plenty(faults: &[Fault]) -> bool {
    faults.len() > 2 * MAX_ALIKE
}

/// Sorts `faults` by code, and drops repeats and those past [`MAX_ALIKE`].
pub(crate) fn tidy(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort_by_key(|fault| fault.code);
    faults.dedup_by(|a, b| (&a.message, &a.labels, &a.witness) == (&b.message, &b.labels, &b.witness));
    let mut kept = Vec::new();
    for alike in faults.chunk_by(|a, b| a.code == b.code) {
        kept.extend(alike.iter().take(MAX_ALIKE).cloned());
        if let Some(last) = kept.last_mut().filter(|_| alike.len() > MAX_ALIKE) {
            last.notes.push("more faults of this sort are left out".into());
        }
    }
    kept
}

/// `text`, or its start if it is too long to quote.
pub(crate) fn abridged(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// One thing that is wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Its sort.
    pub code: Code,
    /// What is wrong, in a line.
    pub message: String,
    /// The places at fault, the main one first.
    pub labels: Vec<(Span, String)>,
    /// A shortest text that shows it.
    pub witness: Option<Witness>,
    /// More that is known.
    pub notes: Vec<String>,
    /// How to mend it.
    pub cure: Option<String>,
    /// Whether the spec can be used all the same.
    pub is_warning: bool,
}

impl Fault {
    /// A fault that has no place yet.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message, labels: vec![], witness: None, notes: vec![], cure: None, is_warning: false }
    }

    pub(crate) fn at(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    pub(crate) fn witness(self, witness: Witness) -> Self {
        Self { witness: Some(witness), ..self }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn cure(self, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }

    /// `name` is no known `what`. The cure is the nearest that is known, or else a list.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 20;
        let known: Vec<&str> = known.into_iter().collect();
        let fault = Self::new(Code::Name, format!("unknown {what} `{}`", abridged(name)));
        match nearest(name, &known) {
            Some(nearest) => fault.cure(format!("did you mean `{nearest}`?")),
            None if (1..=LISTED).contains(&known.len()) => {
                let known: Vec<String> = known.into_iter().map(abridged).collect();
                fault.cure(format!("use one of `{}`", known.join("`, `")))
            }
            None => fault.cure("define it, or use another name"),
        }
    }
}

/// The known name that `name` may be a slip for.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    const LONGEST: usize = 80;
    const MOST_COMPARED: usize = 100;
    let name = Some(name).filter(|name| name.len() <= LONGEST)?.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 8);
    // An edit changes at most two of these bits, which is quicker to see than a distance.
    let letters =
        |text: &str| text.chars().fold(0_u64, |bits, char| bits | 1 << ((u32::from(char) | 32) % 64));
    let own = letters(&name);
    let comparable = known.iter().filter(|other| other.len().abs_diff(name.len()) <= 2 * allowed);
    let mut likely: Vec<_> = comparable.map(|&other| ((letters(other) ^ own).count_ones(), other)).collect();
    if likely.len() > MOST_COMPARED {
        likely.select_nth_unstable(MOST_COMPARED);
    }
    let distances = (likely.iter().take(MOST_COMPARED))
        .map(|&(_, other)| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    distances.min().filter(|&(distance, _)| distance <= allowed).map(|(_, other)| other)
}
