//! Languages, by the codes that documents and specs give them.

use seams::BuiltIn;
use whatlang::Lang;

/// A language that the detector knows, or else any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(pub(super) Option<Lang>);

/// The ISO 639-1 code of each, and the domain whose old pages have its encodings.
#[rustfmt::skip]
const CODES: &[(Lang, &str, &str)] = &[
    (Lang::Ara, "ar", "sa"), (Lang::Bel, "be", "by"), (Lang::Bul, "bg", "bg"), (Lang::Cat, "ca", "es"),
    (Lang::Ces, "cs", "cz"), (Lang::Cmn, "zh", ""),   (Lang::Dan, "da", "dk"), (Lang::Deu, "de", "de"),
    (Lang::Ell, "el", "gr"), (Lang::Eng, "en", "uk"), (Lang::Est, "et", "ee"), (Lang::Fin, "fi", "fi"),
    (Lang::Fra, "fr", "fr"), (Lang::Heb, "he", "il"), (Lang::Hin, "hi", ""),   (Lang::Hrv, "hr", "hr"),
    (Lang::Hun, "hu", "hu"), (Lang::Hye, "hy", ""),   (Lang::Ind, "id", "id"), (Lang::Ita, "it", "it"),
    (Lang::Jpn, "ja", "jp"), (Lang::Kor, "ko", "kr"), (Lang::Lav, "lv", "lv"), (Lang::Lit, "lt", "lt"),
    (Lang::Mkd, "mk", "mk"), (Lang::Nld, "nl", "nl"), (Lang::Nob, "no", "no"), (Lang::Nob, "nb", "no"),
    (Lang::Nob, "nn", "no"), (Lang::Pes, "fa", "ir"), (Lang::Pol, "pl", "pl"), (Lang::Por, "pt", "pt"),
    (Lang::Ron, "ro", "ro"), (Lang::Rus, "ru", "ru"), (Lang::Slk, "sk", "sk"), (Lang::Slv, "sl", "si"),
    (Lang::Spa, "es", "es"), (Lang::Srp, "sr", "ba"), (Lang::Swe, "sv", "se"), (Lang::Tam, "ta", ""),
    (Lang::Tha, "th", "th"), (Lang::Tur, "tr", "tr"), (Lang::Ukr, "uk", "ua"), (Lang::Urd, "ur", "pk"),
    (Lang::Vie, "vi", "vn"),
];

impl Language {
    /// English, which is taken where a text is too short to tell.
    pub const ENGLISH: Self = Self(Some(Lang::Eng));

    /// The language of a tag or a locale, such as `de`, `pt-BR`, `zh_CN` or `fra`. `None` if it names none.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.trim().split(['-', '_']).next()?.to_ascii_lowercase();
        match code.len() {
            2 => Some(Self(CODES.iter().find(|entry| entry.1 == code).map(|entry| entry.0))),
            _ => Lang::from_code(code).map(|known| Self(Some(known))),
        }
    }

    /// Its built-in spec, or else `multilingual`. Where the library has been built with neither, that is `english`.
    pub fn spec(self) -> BuiltIn {
        let names = self.entry().map(|entry| entry.1).into_iter().chain(["multilingual", "english"]);
        names.filter_map(BuiltIn::find).next().expect("English is always there")
    }

    pub(crate) fn domain(self) -> Option<&'static str> {
        self.entry().map(|entry| entry.2).filter(|domain| !domain.is_empty())
    }

    fn entry(self) -> Option<&'static (Lang, &'static str, &'static str)> {
        CODES.iter().find(|entry| Some(entry.0) == self.0)
    }
}
