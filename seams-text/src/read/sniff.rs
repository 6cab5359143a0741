//! Tells from an input's first bytes what it is.

use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;

use crate::error::Error;
use crate::format::Format;
use crate::lines::SAMPLE_BYTES;

/// How much is looked at for the names in an archive, and for binary data.
const HEAD_BYTES: usize = 4096;
/// Nearly every signature fits in this.
pub(super) const MAGIC_BYTES: usize = 4;

const EXPORT: &str = "save or export it as plain text first";
const EXTRACT: &str = "take out its text first, as in `pdftotext FILE - | seams split`";
const UNPACK: &str = "unpack it first";
const NO_TEXT: &str = "there is nothing to split";
const CONVERT: &str = "convert it to UTF-8 first";

/// Kinds of file that are not read here: where the signature stands, what it is, and what to do about it.
/// No prose starts with any of these.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"%PDF", "a PDF document", EXTRACT),
    (0, b"%!PS", "a PostScript document", EXPORT),
    (0, b"{\\rtf", "an RTF document", EXPORT),
    (0, b"\xD0\xCF\x11\xE0", "a Word or other Office document", EXPORT),
    (59, b"\0BOOKMOBI", "a Kindle book", EXPORT),
    (0, b"\xFF\xFE\0\0", "UTF-32", CONVERT),
    (0, b"\0\0\xFE\xFF", "UTF-32", CONVERT),
    (0, b"\xFD7zXZ\0", "an xz file", UNPACK),
    (4, b"1AY&SY", "a bzip2 file", UNPACK),
    (0, b"7z\xBC\xAF", "a 7z archive", UNPACK),
    (0, b"Rar!\x1A", "a RAR archive", UNPACK),
    (256, b"\0ustar", "a tar archive", UNPACK),
    (0, b"\x1F\x8B", "a gzip file inside another", UNPACK),
    (0, b"\x89PNG", "a PNG image", NO_TEXT),
    (0, b"\xFF\xD8\xFF", "a JPEG image", NO_TEXT),
    (0, b"GIF87a", "a GIF image", NO_TEXT),
    (0, b"GIF89a", "a GIF image", NO_TEXT),
    (0, b"\x7FELF", "a program", NO_TEXT),
    (0, b"SQLite format 3\0", "an SQLite database", NO_TEXT),
];

impl Error {
    /// Whether this says that the input is a picture, an archive or other data, and no document.
    pub fn is_binary(&self) -> bool {
        matches!(self, Self::Binary | Self::NotText { advice: NO_TEXT | UNPACK, .. })
    }
}

/// What to read an input as that starts with `head`. An archive is what its bytes say, whatever is `wanted`.
pub(super) fn format(
    head: &[u8],
    wanted: Format,
    encoding: Option<&'static Encoding>,
) -> Result<Format, Error> {
    let start = &head[..head.len().min(HEAD_BYTES)];
    let holds = |offset: usize, mark| start.get(offset..).is_some_and(|at| at.starts_with(mark));
    if holds(0, b"PK\x03\x04") {
        return archive(start, wanted);
    } else if let Some(&(.., kind, advice)) = SIGNATURES.iter().find(|(at, mark, ..)| holds(*at, mark)) {
        return Err(Error::NotText { kind, advice });
    } else if encoding.is_none() && Encoding::for_bom(start).is_none() && is_binary(start) {
        return Err(Error::Binary);
    } else if wanted != Format::Auto {
        return Ok(wanted);
    }
    // Comments can put a page's first tag far from its start.
    let start = if start.contains(&b'<') {
        &head[..head.len().min(SAMPLE_BYTES)]
    } else {
        &start[..start.len().min(256)]
    };
    let (text, ..) = encoding.unwrap_or(UTF_8).decode(start);
    Ok(match text.trim_ascii_start() {
        text if is_html(text) => Format::Html,
        text if text.starts_with("WEBVTT") || is_subrip(text) => Format::Subtitles,
        text if is_json(text) => Format::Jsonl,
        _ => Format::Text,
    })
}

/// Whether the first line is an object of JSON, and any next line starts one.
pub(super) fn starts_with_record(head: &[u8]) -> bool {
    let (start, ..) = UTF_8.decode(&head[..head.len().min(256)]);
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    is_json(start.trim_ascii_start())
        && lines.next().is_some_and(|first| first.ends_with(b"}") || first.len() >= SAMPLE_BYTES)
        && lines.next().is_none_or(|second| second.starts_with(b"{"))
}

/// Names give away what a zip archive holds. Some books have their files in the wrong order.
fn archive(head: &[u8], wanted: Format) -> Result<Format, Error> {
    let has = |name: &str| memmem::find(head, name.as_bytes()).is_some();
    let packs_its_type = head.get(30..38) == Some(b"mimetype");
    let (kind, advice) = match () {
        () if has("application/vnd.oasis.opendocument") => ("an OpenDocument file", EXPORT),
        () if wanted == Format::Epub || packs_its_type => return Ok(Format::Epub),
        () if ["application/epub+zip", "META-INF/container.xml", "OEBPS/"].into_iter().any(has) => {
            return Ok(Format::Epub);
        }
        () if wanted == Format::Docx || has("word/") => return Ok(Format::Docx),
        () if has("[Content_Types].xml") => ("an Office document", EXPORT),
        () => ("a zip archive", UNPACK),
    };
    Err(Error::NotText { kind, advice })
}

/// A tenth of random bytes are controls that text has no use for, and text has at most a stray few.
fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0x01..=0x07 | 0x0E..=0x1A | 0x1C..=0x1F)).count();
    head.contains(&0) || controls >= 4 && controls * 32 > head.len()
}

/// Whether the first tag, past any XML declaration and comments, is one that starts a page.
fn is_html(mut text: &str) -> bool {
    loop {
        let starts = |tag: &str| text.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        let closer = match () {
            () if starts("<?") => "?>",
            () if starts("<!--") => "-->",
            () => return ["<!doctype html", "<html", "<head>", "<body", "<speak"].into_iter().any(starts),
        };
        let Some((_, rest)) = text.split_once(closer) else { return false };
        text = rest.trim_ascii_start();
    }
}

/// Whether it starts with a cue's number and its times.
fn is_subrip(text: &str) -> bool {
    let mut words = text.split_ascii_whitespace();
    let is_time =
        |word: &str| word.contains(':') && word.bytes().all(|it| it.is_ascii_digit() || b":,.".contains(&it));
    words.next().is_some_and(|it| it.parse::<u32>().is_ok())
        && words.next().is_some_and(is_time)
        && words.next() == Some("-->")
}

/// Whether it starts with an object's first key, perhaps in an array.
fn is_json(text: &str) -> bool {
    let after = |text, mark| str::strip_prefix(text, mark).map(str::trim_ascii_start);
    let key = after(after(text, '[').unwrap_or(text), '{').and_then(|rest| after(rest, '"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}
