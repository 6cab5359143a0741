//! The built-in specs that the build script compiled, and their names.

use seams_runtime::layout::Aligned;
use seams_runtime::{Image, Splitter, is_locale_of};

/// A built-in spec whose Cargo feature is on.
///
/// ```
/// let spec = seams::BuiltIn::find("en-GB").unwrap();
/// assert_eq!((spec.name(), spec.code(), spec.scripts()), ("english", Some("en"), &["Latn"][..]));
/// assert_eq!(spec.fine().unwrap().name(), "english-fine");
/// assert_eq!(spec.splitter().sentences("It rained. We left.").count(), 2);
/// assert!(seams::BuiltIn::languages().all(|language| !language.is_fine()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    code: Option<&'static str>,
    fine: Option<&'static str>,
    scripts: &'static [&'static str],
    fingerprint: u64,
    splitter: &'static Splitter<'static>,
}

impl BuiltIn {
    /// Every one. `english`, `english-fine` and `classic` are always there, and each other needs the Cargo
    /// feature of its name.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ALL.iter().copied()
    }

    /// The one of each language that keeps speech whole.
    pub fn languages() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|spec| spec.code.is_some() && !spec.is_fine())
    }

    /// The one with this name or code, or for this locale: `german`, `de`, `de-fine`, `pt-BR` or `zh_CN`.
    pub fn find(name: &str) -> Option<Self> {
        let exact = Self::all().find(|spec| spec.name == name || spec.code == Some(name));
        exact.or_else(|| Self::all().find(|spec| spec.code.is_some_and(|code| is_locale_of(name, code))))
    }

    /// Its name, such as `german-fine`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its other name, from its language's ISO 639-1 code, such as `de-fine`.
    pub const fn code(self) -> Option<&'static str> {
        self.code
    }

    /// The ISO 15924 codes of the scripts that it is for. There are none if any will do.
    pub const fn scripts(self) -> &'static [&'static str] {
        self.scripts
    }

    /// Whether it splits inside speech.
    pub fn is_fine(self) -> bool {
        self.fine == Some(self.name)
    }

    /// Its form that also splits inside speech, which may be itself.
    pub fn fine(self) -> Option<Self> {
        Self::find(self.fine?)
    }

    /// That of its [`Self::splitter`], with nothing unpacked.
    pub const fn fingerprint(self) -> u64 {
        self.fingerprint
    }

    /// A splitter that runs it. The first call for a spec other than English unpacks its tables, which takes
    /// about a millisecond.
    pub fn splitter(self) -> Splitter<'static> {
        Splitter::new(self.splitter.image())
    }
}

/// A splitter for an image that the compiler reads.
macro_rules! embedded {
    ($name:literal) => {{
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name)));
        static IMAGE: Image<'static> = Image::embedded(&BYTES.0);
        Splitter::new(&IMAGE)
    }};
}

/// A splitter for an image that is unpacked when it is first used.
#[allow(unused_macros, reason = "no such spec may be wanted")]
macro_rules! packed {
    ($name:literal) => {{
        use crate::packed::Packed;
        static PACKED: Packed = Packed::new(include_bytes!(concat!(env!("OUT_DIR"), "/", $name)));
        Splitter::lazy(|| PACKED.image())
    }};
}

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
