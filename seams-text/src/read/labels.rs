//! The names that people give encodings.

use encoding_rs::Encoding;

/// The names that Python, Windows and macOS give and the standard lacks, without hyphens or underscores.
const ALIASES: &[(&str, &[&str])] = &[
    ("utf-8", &["utf8sig", "utf8bom", "u8", "utf", "cp65001"]),
    ("utf-16le", &["utf16", "u16", "utf16le"]),
    ("utf-16be", &["utf16be"]),
    ("windows-1252", &["ansi", "latin", "8859", "usascii"]),
    ("iso-8859-15", &["latin9"]),
    ("iso-8859-13", &["latin7", "l7"]),
    ("iso-8859-14", &["latin8", "l8"]),
    ("iso-8859-16", &["latin10", "l10", "iso885916"]),
    ("macintosh", &["macroman"]),
    ("x-mac-cyrillic", &["maccyrillic"]),
    ("shift_jis", &["cp932", "932", "mskanji", "shiftjis", "windows31j"]),
    ("euc-jp", &["eucjp", "ujis"]),
    ("iso-2022-jp", &["iso2022jp"]),
    ("euc-kr", &["euckr", "cp949", "949", "ms949", "uhc", "ksx1001"]),
    ("gbk", &["cp936", "936", "ms936", "euccn"]),
    ("big5", &["cp950", "950", "ms950", "big5hkscs", "hkscs", "big5tw"]),
    ("windows-874", &["cp874", "tis620", "thai"]),
    ("koi8-r", &["koi8r"]),
    ("koi8-u", &["koi8u"]),
];

/// The encoding with this WHATWG label or this name in Python, with or without its hyphens.
///
/// ```
/// let name = |label| seams_text::encoding_for_label(label).map(|encoding| encoding.name());
/// assert_eq!([name("cp932"), name("euc_jp"), name("klingon")], [Some("Shift_JIS"), Some("EUC-JP"), None]);
/// ```
pub fn encoding_for_label(label: &str) -> Option<&'static Encoding> {
    let bare = label.to_ascii_lowercase().replace(['-', '_', ' '], "");
    let alias =
        ALIASES.iter().find(|(_, names)| names.contains(&bare.as_str())).map(|&(standard, _)| standard);
    let code_page = format!("cp{}", bare.trim_start_matches("windows"));
    let spellings = [alias.unwrap_or(label), &label.replace('_', "-"), &bare, &code_page];
    spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}
