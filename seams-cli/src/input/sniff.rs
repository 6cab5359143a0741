//! Tells from an input's first bytes whether it is text, and whether it is UTF-16.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::report;

/// How much of an input is looked at.
const HEAD_BYTES: usize = 4096;

const EXPORT: &str = "save or export it as plain text first";
const UNPACK: &str = "unpack it first";
const NO_TEXT: &str = "there is nothing to split";
const CONVERT: &str = "convert it to UTF-8 first";

/// The first bytes of files that are not plain text, what each is, and what to do about it.
/// No prose starts with any of these.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"%PDF", "a PDF document", EXPORT),
    (b"%!PS", "a PostScript document", EXPORT),
    (b"{\\rtf", "an RTF document", EXPORT),
    (b"\xD0\xCF\x11\xE0", "a Word or other Office document", EXPORT),
    (b"\xFF\xFE\0\0", "UTF-32", CONVERT),
    (b"\0\0\xFE\xFF", "UTF-32", CONVERT),
    (b"\xFD7zXZ\0", "an xz file", UNPACK),
    (b"7z\xBC\xAF", "a 7z archive", UNPACK),
    (b"Rar!\x1A", "a RAR archive", UNPACK),
    (b"\x1F\x8B", "a gzip file inside another", UNPACK),
    (b"\x89PNG", "a PNG image", NO_TEXT),
    (b"\xFF\xD8\xFF", "a JPEG image", NO_TEXT),
    (b"GIF87a", "a GIF image", NO_TEXT),
    (b"GIF89a", "a GIF image", NO_TEXT),
    (b"\x7FELF", "a program", NO_TEXT),
    (b"SQLite format 3\0", "an SQLite database", EXPORT),
];

/// Names that give away what a zip archive holds.
const ZIP_MEMBERS: &[(&str, &str)] = &[
    ("application/epub+zip", "an EPUB book"),
    ("application/vnd.oasis.opendocument", "an OpenDocument file"),
    ("word/", "a Word document"),
    ("[Content_Types].xml", "a Word or other Office document"),
];

/// Whether to wait for more of a pipe before judging it. Ordinary text is never kept waiting.
pub(super) fn needs_more(head: &[u8]) -> bool {
    head.len() < 4 || head.len() < 64 && head.iter().copied().any(is_control)
}

/// The encoding of an input that starts with `head`, or `None` if only its accents can tell.
pub(super) fn encoding(
    path: &Path,
    head: &[u8],
    chosen: Option<&'static Encoding>,
) -> io::Result<Option<&'static Encoding>> {
    let head = &head[..head.len().min(HEAD_BYTES)];
    if let Some((kind, advice)) = known_format(head) {
        return Err(not_text(kind, advice));
    }
    if let Some((marked, _)) = Encoding::for_bom(head) {
        // The label `utf-16` names no order.
        if chosen.is_some_and(|chosen| chosen != marked && (chosen, marked) != (UTF_16LE, UTF_16BE)) {
            let name = marked.name();
            report::warning(path, format!("read as {name}, as its byte order mark says"));
        }
        return Ok(Some(marked));
    }
    if chosen.is_some() {
        return Ok(chosen);
    }
    if let Some(utf16) = utf16_order(head) {
        announce_guess(path, utf16);
        return Ok(Some(utf16));
    }
    if is_binary(head) {
        let advice = "if it is text after all, name its encoding with --encoding";
        return Err(not_text("binary data", advice));
    }
    Ok(None)
}

pub(super) fn announce_guess(path: &Path, encoding: &'static Encoding) {
    let name = encoding.name();
    let message = format!("not UTF-8, so read as {name}; if that is wrong, use --encoding");
    report::warning(path, message);
}

fn not_text(kind: &str, advice: &str) -> io::Error {
    let message = format!("this is {kind}, not plain text; {advice}");
    io::Error::new(io::ErrorKind::InvalidData, message)
}

fn known_format(head: &[u8]) -> Option<(&'static str, &'static str)> {
    let holds = |offset: usize, mark| head.get(offset..).is_some_and(|at| at.starts_with(mark));
    if holds(0, b"PK\x03\x04") {
        let is_member = |name: &str| memchr::memmem::find(head, name.as_bytes()).is_some();
        let member = ZIP_MEMBERS.iter().find(|(name, _)| is_member(name));
        Some(member.map_or(("a zip archive", UNPACK), |&(_, kind)| (kind, EXPORT)))
    } else if holds(0, b"BZh") && holds(4, b"1AY&SY") {
        Some(("a bzip2 file", UNPACK))
    } else if holds(256, b"\0ustar") {
        Some(("a tar archive", UNPACK))
    } else if holds(59, b"\0BOOKMOBI") {
        Some(("a Kindle book", EXPORT))
    } else {
        let signature = SIGNATURES.iter().find(|(mark, ..)| holds(0, mark));
        signature.map(|&(_, kind, advice)| (kind, advice))
    }
}

/// UTF-16 shows itself by ASCII characters padded with a zero, always on the same side. In English
/// that is nearly every character; in other alphabets, only the spaces and stops.
fn utf16_order(head: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = head.as_chunks::<2>();
    let count = |test: fn(&[u8; 2]) -> bool| units.iter().filter(|unit| test(unit)).count();
    let little = count(|&[low, high]| high == 0 && !is_control(low));
    let big = count(|&[high, low]| high == 0 && !is_control(low));
    let nuls = count(|&unit| unit == [0, 0]);

    let (most, least) = (little.max(big), little.min(big));
    let is_common = most * 2 > units.len() || most >= 8 && most * 20 > units.len();
    let is_one_sided = (least + nuls) * 4 < most;
    (is_common && is_one_sided).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// A tenth of random bytes are controls, and text has at most a stray few.
fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| is_control(byte)).count();
    controls >= 4 && controls * 32 > head.len()
}

/// A byte that text has no use for. Backspace, whitespace and escape do turn up in it.
fn is_control(byte: u8) -> bool {
    matches!(byte, 0x00..=0x07 | 0x0E..=0x1A | 0x1C..=0x1F)
}
