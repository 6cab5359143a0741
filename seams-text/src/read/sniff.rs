//! Tells from an input's first bytes whether it is text, and whether it is UTF-16.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::bytes::{is_clean, is_control};
use super::utf16;
use crate::error::Error;
use crate::notice::Notice;

/// How much of an input is looked at.
pub(super) const HEAD_BYTES: usize = 4096;
/// This many bytes of text show that a pipe is not UTF-16.
const OPENING_BYTES: usize = 4;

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
    ("application/vnd.oasis.opendocument", "an OpenDocument file"),
    ("word/", "a Word document"),
    ("[Content_Types].xml", "a Word or other Office document"),
];

/// Whether more of a pipe must come before any of `head` is passed on. Ordinary text is never kept waiting.
pub(super) fn is_doubtful(head: &[u8]) -> bool {
    let may_be = |mark: &[u8]| head.len() < mark.len() && mark.starts_with(head) || head.starts_with(mark);
    let is_odd = head.iter().copied().any(is_control) || !is_clean(&head[..head.len().min(OPENING_BYTES)]);
    head.len() < HEAD_BYTES
        && (head.len() < OPENING_BYTES
            || is_odd && Encoding::for_bom(head).is_none()
            || may_be(b"BZh")
            || SIGNATURES.iter().any(|(mark, ..)| may_be(mark) && head.len() < mark.len()))
}

/// Whether an input that starts with `head` is an EPUB book. Some have their files in the wrong order.
pub(super) fn is_book(head: &[u8]) -> bool {
    let has =
        |name: &str| memchr::memmem::find(&head[..head.len().min(HEAD_BYTES)], name.as_bytes()).is_some();
    let names = ["application/epub+zip", "META-INF/container.xml", "OEBPS/"];
    let packs_its_type = head.get(30..38) == Some(b"mimetype") && !has("application/vnd.");
    head.starts_with(b"PK\x03\x04") && (packs_its_type || names.into_iter().any(has))
}

/// The encoding of an input that starts with `head`, or `None` if only its accents can tell.
pub(super) fn encoding(
    head: &[u8],
    chosen: Option<&'static Encoding>,
    notices: &mut Vec<Notice>,
) -> Result<Option<&'static Encoding>, Error> {
    let head = &head[..head.len().min(HEAD_BYTES)];
    if let Some((kind, advice)) = known_format(head) {
        return Err(Error::NotText { kind, advice });
    }
    if let Some((marked, _)) = Encoding::for_bom(head) {
        // The label `utf-16` names no order.
        if chosen.is_some_and(|chosen| chosen != marked && (chosen, marked) != (UTF_16LE, UTF_16BE)) {
            notices.push(Notice::Marked(marked));
        }
        return Ok(Some(marked));
    }
    if chosen.is_some() {
        return Ok(chosen);
    }
    // UTF-16 that follows other text is the decoder's to find.
    let stretch = utf16::before_utf16(head, true, true);
    let is_text = |bytes: &[u8]| bytes.len() >= OPENING_BYTES && !bytes.iter().copied().any(is_control);
    if stretch.next.is_some() && is_text(&head[..stretch.length]) && is_clean(&head[..OPENING_BYTES]) {
        return Ok(None);
    }
    if let Some(order) = utf16::order(head) {
        notices.push(Notice::Guessed(order));
        return Ok(Some(order));
    }
    if is_binary(head) { Err(Error::Binary) } else { Ok(None) }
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

/// A tenth of random bytes are controls, and text has at most a stray few.
fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| is_control(byte)).count();
    controls >= 4 && controls * 32 > head.len()
}
