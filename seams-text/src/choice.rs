//! Chooses the spec and the layout by which a text is split.

use std::ops::Range;

use seams::{BuiltIn, Splitter};

use crate::language::{Finding, Language};
use crate::layout::{Layout, with_furniture};
use crate::lines::SAMPLE_BYTES;

/// Which spec to split by.
#[derive(Clone, Copy, Debug, Default)]
pub enum Rules<'t> {
    /// That of each text's language, among the built-in specs whose Cargo features are on.
    #[default]
    Auto,
    /// The fine form of that.
    AutoFine,
    /// This one.
    Named(Splitter<'t>),
}

/// How one text is split.
///
/// ```
/// use seams_text::{Layout, Rules};
///
/// let text = "It rained and we\n\n12\n\n\u{C}went home. So did they.";
/// let (choice, mut sentences) = (Rules::Auto.choose(text, Layout::Auto), Vec::new());
/// choice.each_sentence(text, |range, _| sentences.push(&text[range]));
/// assert_eq!(sentences, ["It rained and we\n\n12\n\n\u{C}went home.", "So did they."]);
/// assert_eq!(choice.spec.unwrap().name(), "english");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice<'t> {
    /// It is set to read the layout's [view](Layout::view).
    pub splitter: Splitter<'t>,
    /// Never [`Layout::Auto`].
    pub layout: Layout,
    /// The spec that was chosen, unless one was named.
    pub spec: Option<BuiltIn>,
}

impl<'t> Rules<'t> {
    /// The rules that options call `auto` or `auto-fine`.
    pub fn automatic(name: &str) -> Option<Self> {
        match name {
            "auto" => Some(Self::Auto),
            "auto-fine" => Some(Self::AutoFine),
            _ => None,
        }
    }

    /// The same rules for a live text that must start at once, where `auto` is English.
    #[must_use]
    pub fn live(self) -> Self {
        Self::Named(self.of(|| Language::ENGLISH, Layout::Blank).splitter)
    }

    /// A hash of the tables that may be chosen, to tell whether stored results came from the same rules.
    pub fn fingerprint(self) -> u64 {
        let all =
            |seed: u64| BuiltIn::all().fold(seed, |hash, spec| hash.rotate_left(5) ^ spec.fingerprint());
        match self {
            Self::Auto => all(0),
            Self::AutoFine => all(1),
            Self::Named(splitter) => splitter.fingerprint(),
        }
    }

    /// The choice for a plain text that starts with `text`. Where that is too short to tell, it is English.
    pub fn choose(self, text: &str, layout: Layout) -> Choice<'t> {
        self.choose_or(text, layout, Language::ENGLISH)
    }

    /// The same, with another language for a text that is too short.
    pub(crate) fn choose_or(self, text: &str, layout: Layout, likely: Language) -> Choice<'t> {
        self.of(|| Finding::of(text).map_or(likely, |found| found.language), layout.resolve(text))
    }

    /// The choice for a text that may be `declared` to be in a language, by its tag.
    #[cfg(feature = "markup")]
    pub(crate) fn choose_declared(self, text: &str, layout: Layout, declared: Option<&str>) -> Choice<'t> {
        let declared = declared.and_then(Language::of_tag);
        let found = || Finding::of(text).map(|found| found.against(declared));
        self.of(|| found().or(declared).unwrap_or(Language::ENGLISH), layout)
    }

    fn of(self, language: impl FnOnce() -> Language, layout: Layout) -> Choice<'t> {
        let spec = match self {
            Self::Named(splitter) => {
                return Choice { splitter: layout.splitter(splitter), layout, spec: None };
            }
            Self::Auto => language().spec(),
            Self::AutoFine => language().spec().fine().expect("each language has a fine form"),
        };
        Choice { splitter: layout.splitter(spec.splitter()), layout, spec: Some(spec) }
    }
}

impl Choice<'_> {
    /// Gives `take` the place in `text` of each of its sentences, and the sentence as the splitter has seen it.
    #[inline]
    pub fn each_sentence(&self, text: &str, mut take: impl FnMut(Range<usize>, seams::Sentence<'_>)) {
        let view = self.layout.view(text);
        for sentence in self.splitter.sentences(&*view) {
            take(with_furniture(text, &view, sentence.range()), sentence);
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.layout, self.splitter.fingerprint()) == (other.layout, other.splitter.fingerprint())
    }
}

/// Chooses for a live text on what has come, and again while its first 64 KiB arrive.
#[derive(Clone, Debug)]
pub struct Chooser<'t> {
    rules: Rules<'t>,
    layout: Layout,
    /// `None` once the choice is final.
    sample: Option<String>,
    /// How long the sample was at the last choice.
    judged: usize,
    choice: Choice<'t>,
}

impl<'t> Chooser<'t> {
    /// For a text that starts with `text`.
    pub fn new(rules: Rules<'t>, layout: Layout, text: &str) -> Self {
        let is_open =
            text.len() < SAMPLE_BYTES && (layout == Layout::Auto || !matches!(rules, Rules::Named(_)));
        let sample = is_open.then(|| text.to_owned());
        Self { rules, layout, sample, judged: text.len(), choice: rules.choose(text, layout) }
    }

    /// The choice so far.
    pub fn choice(&self) -> Choice<'t> {
        self.choice
    }

    /// Takes the next piece of the text, and returns the choice if that has changed it.
    pub fn push(&mut self, piece: &str) -> Option<Choice<'t>> {
        let sample = self.sample.as_mut()?;
        sample.push_str(&piece[..piece.ceil_char_boundary(SAMPLE_BYTES - sample.len())]);
        let is_whole = sample.len() >= SAMPLE_BYTES;
        // Waiting for it to grow by an eighth keeps the time linear.
        if !is_whole && sample.len() <= self.judged + self.judged / 8 {
            return None;
        }
        let (old, new) = (self.choice, self.rules.choose(sample, self.layout));
        (self.judged, self.choice) = (sample.len(), new);
        self.sample.take_if(|_| is_whole);
        (!new.is_same(&old)).then_some(new)
    }
}
