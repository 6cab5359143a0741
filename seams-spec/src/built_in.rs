//! The built-in specs. This is the only list of them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use seams_runtime::is_locale_of;

/// A spec that comes with Seams.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What `--spec` and `extends` call it.
    pub name: &'static str,
    /// Its other name, from its language's ISO 639-1 code.
    pub code: Option<&'static str>,
    /// The name of its form that also splits inside speech. That is its own name if it does so itself.
    pub fine: Option<&'static str>,
    /// What it is for, in a line.
    pub summary: &'static str,
    /// The ISO 15924 codes of the scripts that it is for. There are none if any will do.
    pub scripts: &'static str,
    /// Its TOML.
    pub text: &'static str,
    /// Whether it is there to be extended, so that the library has no tables for it.
    pub is_base: bool,
}

impl BuiltIn {
    /// Whether it splits inside speech.
    pub fn is_fine(&self) -> bool {
        self.fine == Some(self.name)
    }
}

macro_rules! text {
    ($($path:literal)+) => {
        include_str!(concat!("../specs/", $($path,)+ ".toml"))
    };
}

/// Most languages need nothing but `fine` to split inside speech.
macro_rules! fine_text {
    ($name:literal) => {
        concat!(
            concat!("format = 2\nextends = [\"", $name, "\", \"fine\"]\n\n"),
            concat!("[[law]]\nname = \"keeps-every-cut\"\nrefines = \"", $name, "\"\n"),
        )
    };
    ($name:literal own fine) => {
        text!("languages/" $name "-fine")
    };
}

macro_rules! specs {
    (
        languages { $($language:literal $code:literal $title:literal $scripts:literal $(($($own:tt)+))?,)* }
        others { $($other:literal $other_scripts:literal $other_text:expr, $fine:expr, $summary:literal,)* }
        bases { $($base:literal $base_summary:literal,)* }
    ) => {
        &[
            $(BuiltIn {
                name: $language,
                code: Some($code),
                fine: Some(concat!($language, "-fine")),
                summary: concat!($title, ": speech and brackets stay whole, with their tag"),
                scripts: $scripts,
                text: text!("languages/" $language),
                is_base: false,
            }, BuiltIn {
                name: concat!($language, "-fine"),
                code: Some(concat!($code, "-fine")),
                fine: Some(concat!($language, "-fine")),
                summary: concat!($title, ": also splits inside speech and brackets"),
                scripts: $scripts,
                text: fine_text!($language $($($own)+)?),
                is_base: false,
            },)*
            $(BuiltIn {
                name: $other,
                code: None,
                fine: $fine,
                summary: $summary,
                scripts: $other_scripts,
                text: $other_text,
                is_base: false,
            },)*
            $(BuiltIn {
                name: $base,
                code: None,
                fine: None,
                summary: $base_summary,
                scripts: "",
                text: text!($base),
                is_base: true,
            },)*
        ]
    };
}

/// Every built-in spec. A new one needs a Cargo feature of its name in the library `seams`.
pub const ALL: &[BuiltIn] = specs! {
    languages {
        "english" "en" "English" "Latn" (own fine),
        "arabic" "ar" "Arabic" "Arab",
        "armenian" "hy" "Armenian" "Armn",
        "bulgarian" "bg" "Bulgarian" "Cyrl",
        "chinese" "zh" "Chinese" "Hani",
        "croatian" "hr" "Croatian" "Latn",
        "czech" "cs" "Czech" "Latn",
        "danish" "da" "Danish" "Latn",
        "dutch" "nl" "Dutch" "Latn",
        "estonian" "et" "Estonian" "Latn",
        "finnish" "fi" "Finnish" "Latn",
        "french" "fr" "French" "Latn" (own fine),
        "german" "de" "German" "Latn",
        "greek" "el" "Greek" "Grek",
        "hebrew" "he" "Hebrew" "Hebr",
        "hindi" "hi" "Hindi" "Deva",
        "hungarian" "hu" "Hungarian" "Latn",
        "indonesian" "id" "Indonesian" "Latn",
        "italian" "it" "Italian" "Latn" (own fine),
        "japanese" "ja" "Japanese" "Hira Kana Hani",
        "korean" "ko" "Korean" "Hang",
        "latvian" "lv" "Latvian" "Latn",
        "lithuanian" "lt" "Lithuanian" "Latn",
        "norwegian" "no" "Norwegian" "Latn",
        "persian" "fa" "Persian" "Arab",
        "polish" "pl" "Polish" "Latn",
        "portuguese" "pt" "Portuguese" "Latn",
        "romanian" "ro" "Romanian" "Latn",
        "russian" "ru" "Russian" "Cyrl",
        "serbian" "sr" "Serbian" "Cyrl Latn",
        "slovak" "sk" "Slovak" "Latn",
        "slovenian" "sl" "Slovenian" "Latn",
        "spanish" "es" "Spanish" "Latn",
        "swedish" "sv" "Swedish" "Latn",
        "tamil" "ta" "Tamil" "Taml",
        "turkish" "tr" "Turkish" "Latn",
        "ukrainian" "uk" "Ukrainian" "Cyrl",
        "urdu" "ur" "Urdu" "Arab",
    }
    others {
        "multilingual" "" text!("multilingual"), Some("multilingual-fine"),
            "Mixed or unknown languages: speech and brackets stay whole",
        "multilingual-fine" "" fine_text!("multilingual"), Some("multilingual-fine"),
            "Mixed or unknown languages: also splits inside them",
        "legal" "Latn" text!("legal"), Some("legal"), "`english-fine` for judgments and statutes",
        "classic" "Latn" text!("classic"), None, "A plain matrix of three stops, seven pairs and a few titles",
        "clauses" "" text!("clauses"), None, "Cuts at clause marks in any script: what chunks fall back on",
    }
    bases {
        "prose" "What the languages share: the base for a new one",
        "fine" "Lets sentences end inside speech and brackets, beside any language",
        "ordinals" "`prose` with ordinals that end in a full stop",
        "caseless" "`prose` for scripts with spaces but no capitals",
        "ideographic" "`prose` for scripts with no spaces",
        "turns" "`prose` with speech that a dash opens, where no list would start so",
        "tags" "`turns` with the narrator's tag apart from the speech, where only a comma parts them",
        "dash-dialog" "`turns` with any dash, and the narrator's remarks between dashes",
        "dash-and-tag" "`dash-dialog` with no second dash before the tag",
        "guillemets" "`dash-dialog` for the languages that quote «so»",
        "east-slavic" "What Russian and Ukrainian share, and Bulgarian with them",
        "continental" "`prose` as most of Europe writes it, where English differs",
        "dano-norwegian" "What Danish and Norwegian share",
        "serbo-croatian" "What Croatian and Serbian share",
        "perso-arabic" "What Persian and Urdu share",
    }
};

/// The texts that `extends` means in format 1. Stored specs rest on them, so they never change.
const RELEASED: [(&str, &str); 3] = [
    ("classic", include_str!("../specs/format-1/classic.toml")),
    ("english", include_str!("../specs/format-1/english.toml")),
    ("english-fine", include_str!("../specs/format-1/english-fine.toml")),
];

/// The built-in spec with this name or code.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|spec| spec.name == name || spec.code == Some(name))
}

/// The built-in spec of a locale such as `pt-BR` or `zh_CN.UTF-8`, unless `folder` has a file of that name.
pub fn of_locale(name: &str, folder: &Path) -> Option<&'static BuiltIn> {
    let spec = ALL.iter().find(|spec| spec.code.is_some_and(|code| is_locale_of(name, code)));
    spec.filter(|_| !folder.join(name).is_file())
}

/// The text that a spec of format 1 extends by this name.
pub fn released(name: &str) -> Option<&'static str> {
    RELEASED.iter().find(|(other, _)| *other == name).map(|&(_, text)| text)
}

/// The built-in spec that a user means by `name_or_path`, if they do not mean a file.
///
/// Format 1 knew only three names. A spec of that format in a file called `legal` or `de` was
/// opened by that name then, and so it is now.
pub fn resolve(name_or_path: &Path) -> Option<&'static BuiltIn> {
    let name = name_or_path.to_str()?;
    let named = find(name).filter(|_| released(name).is_some() || !is_format_1_file(name_or_path));
    named.or_else(|| of_locale(name, Path::new("")))
}

fn is_format_1_file(path: &Path) -> bool {
    const HEAD: u64 = 1 << 16;
    let mut head = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|it| it.take(HEAD).read_to_end(&mut head)).is_ok();
    let head = String::from_utf8_lossy(&head).replace([' ', '\t', '\u{FEFF}'], "");
    let mut keys = head.lines().filter_map(|line| line.split('#').next()).filter(|key| !key.is_empty());
    is_read && keys.next() == Some("format=1")
}
