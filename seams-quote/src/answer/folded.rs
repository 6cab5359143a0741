//! A copy of a text in which what a search ignores is levelled out, with a way back to the original.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Offsets are recorded this far apart, and worked out again in between.
const BLOCK_BYTES: usize = 512;

/// The most accents on one letter, as in Unicode's stream-safe form. More begin a new cluster.
const MOST_ACCENTS: usize = 30;

/// What becomes of the marks of emphasis, code and block quotes, which a reader takes for no part of the words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Kept,
    Dropped,
}

impl Markup {
    /// The marks count only in a search for a phrase that has one.
    pub(super) fn for_phrase(phrase: &str) -> Self {
        if phrase.bytes().any(|byte| Self::Dropped.drops(byte)) { Self::Kept } else { Self::Dropped }
    }

    fn drops(self, byte: u8) -> bool {
        (self == Self::Dropped) & ((byte == b'_') | (byte == b'*') | (byte == b'`') | (byte == b'>'))
    }
}

pub(super) struct Folded<'t> {
    source: Cow<'t, str>,
    markup: Markup,
    pub(super) bytes: Vec<u8>,
    /// Pairs of matching offsets, in order.
    marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
struct Mark {
    source: usize,
    folded: usize,
}

impl<'t> Folded<'t> {
    pub(super) fn new(source: Cow<'t, str>, markup: Markup) -> Self {
        let (mut bytes, mut marks, mut start) = (Vec::with_capacity(source.len()), Vec::new(), 0);
        while start < source.len() || marks.is_empty() {
            let least = source.ceil_char_boundary(start + BLOCK_BYTES);
            let end = least + accents(&source[least..]);
            marks.push(Mark { source: start, folded: bytes.len() });
            fold(&source[start..end], markup, &mut bytes);
            start = end;
        }
        Self { source, markup, bytes, marks }
    }

    /// The characters that gave these bytes of the copy.
    pub(super) fn to_source(&self, folded: Range<usize>) -> Range<usize> {
        let source_of = |byte: usize| {
            let block = self.marks.partition_point(|mark| mark.folded <= byte) - 1;
            let end = self.source.len();
            self.ends(block).find(|&(_, length)| length > byte).map_or(end..end, |(cluster, _)| cluster)
        };
        source_of(folded.start).start..source_of(folded.end - 1).end
    }

    /// Whether this byte of the copy was a hyphen, where a dash would give the same.
    pub(super) fn is_hyphen(&self, at: usize) -> bool {
        let rest = self.source[self.to_source(at..at + 1).start..].strip_prefix(['-', '‐']);
        rest.is_some_and(|rest| rest.starts_with(char::is_whitespace))
    }

    /// How many bytes of the copy come from before this offset.
    pub(super) fn to_folded(&self, source: usize) -> usize {
        let block = self.marks.partition_point(|mark| mark.source <= source) - 1;
        let before = self.ends(block).take_while(|(cluster, _)| cluster.start < source);
        before.last().map_or(self.marks[block].folded, |(_, length)| length)
    }

    /// Whether these bytes of the copy neither begin nor end inside a word.
    pub(super) fn is_whole_words(&self, span: Range<usize>) -> bool {
        let char_at = |at: usize| {
            let start = self.bytes.get(..=at)?.iter().rposition(|byte| byte & 0xC0 != 0x80)?;
            match self.bytes[start] {
                byte @ ..0x80 => Some(char::from(byte)),
                _ => self.bytes[start..self.bytes.len().min(start + 4)]
                    .utf8_chunks()
                    .next()?
                    .valid()
                    .chars()
                    .next(),
            }
        };
        let is_joined =
            |at: usize| at > 0 && [at - 1, at].into_iter().all(|at| char_at(at).is_some_and(joins_words));
        !is_joined(span.start) && !is_joined(span.end)
    }

    /// For each cluster of a block: where it is, and the length of the copy once it is added.
    fn ends(&self, block: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        let Mark { source: mut at, folded } = self.marks[block];
        let end = self.marks.get(block + 1).map_or(self.source.len(), |next| next.source);
        let base = folded.saturating_sub(1);
        let mut copy = self.bytes[base..folded].to_vec();
        iter::from_fn(move || {
            let cluster = at..at + fold_cluster(&self.source[at..end], self.markup, &mut copy)?;
            at = cluster.end;
            Some((cluster, base + copy.len()))
        })
    }
}

/// Whether a word runs on through this character. In scripts that put no spaces, each one stands alone.
pub(super) fn joins_words(c: char) -> bool {
    match c {
        _ if c.is_ascii() => c.is_ascii_alphanumeric(),
        '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => false,
        _ => c.is_alphanumeric() || is_combining_mark(c),
    }
}

/// Appends `text` in one case and one normal form, with straight quotes, and with one space or hyphen for each
/// run of them.
pub(super) fn fold(mut text: &str, markup: Markup, out: &mut Vec<u8>) {
    while !text.is_empty() {
        let mut ascii = leading_ascii(text.as_bytes());
        // The last letter may be about to get an accent.
        ascii -= usize::from(ascii > 0 && accents(&text[ascii..]) > 0);
        fold_ascii(&text.as_bytes()[..ascii], markup, out);
        text = &text[ascii..];
        while let Some(length) = fold_cluster(text, markup, out) {
            text = &text[length..];
            if text.starts_with(|c: char| c.is_ascii()) {
                break;
            }
        }
    }
}

/// Folds the first character, composed with any accents after it, and says how many bytes that was.
fn fold_cluster(text: &str, markup: Markup, out: &mut Vec<u8>) -> Option<usize> {
    let first = text.chars().next()?;
    let length = first.len_utf8() + accents(&text[first.len_utf8()..]);
    if length == first.len_utf8() && is_composed(first) {
        fold_char(first, markup, out);
    } else {
        text[..length].nfc().for_each(|c| fold_char(c, markup, out));
    }
    Some(length)
}

/// The length of the leading characters that may compose with the one before them.
fn accents(text: &str) -> usize {
    text.chars().take_while(|&c| !is_composed(c)).take(MOST_ACCENTS).map(char::len_utf8).sum()
}

/// Whether the character stays as it is in NFC, whatever comes before it.
fn is_composed(c: char) -> bool {
    // The commonest scripts and punctuation are spared the tables.
    matches!(c, ..'\u{300}' | '\u{388}'..='\u{482}' | '\u{2002}'..='\u{20cf}' | '\u{4e00}'..='\u{9fff}')
        || canonical_combining_class(c) == 0 && is_nfc_quick(iter::once(c)) == IsNormalized::Yes
}

fn leading_ascii(bytes: &[u8]) -> usize {
    let (whole, _) = bytes.as_chunks::<16>();
    let checked = 16 * whole.iter().take_while(|chunk| chunk.is_ascii()).count();
    checked + bytes[checked..].iter().take_while(|byte| byte.is_ascii()).count()
}

/// Most chunks of prose lose no byte, which the compiler finds out with vectors.
fn fold_ascii(bytes: &[u8], markup: Markup, out: &mut Vec<u8>) {
    let (chunks, rest) = bytes.as_chunks::<16>();
    for chunk in chunks {
        let (levelled, mut before) = (chunk.map(level), [out.last().copied().unwrap_or(b' '); 16]);
        before[1..].copy_from_slice(&levelled[..15]);
        match iter::zip(before, levelled)
            .fold(false, |any, (last, byte)| any | markup.drops(byte) | repeats(last, byte))
        {
            true => squeeze(chunk, markup, out),
            false => out.extend_from_slice(&levelled),
        }
    }
    squeeze(rest, markup, out);
}

/// Folds ASCII with no branch that is hard to predict.
fn squeeze(bytes: &[u8], markup: Markup, out: &mut Vec<u8>) {
    let (start, mut last) = (out.len(), out.last().copied().unwrap_or(b' '));
    out.extend(bytes.iter().map(|&byte| level(byte)));
    let (added, mut kept) = (&mut out[start..], 0);
    for at in 0..bytes.len() {
        let byte = added[at];
        added[kept] = byte;
        let is_dropped = markup.drops(byte);
        kept += usize::from(!(is_dropped | repeats(last, byte)));
        last = if is_dropped { last } else { byte };
    }
    out.truncate(start + kept);
}

fn level(byte: u8) -> u8 {
    if (b'\t'..=b'\r').contains(&byte) { b' ' } else { byte.to_ascii_lowercase() }
}

fn repeats(last: u8, byte: u8) -> bool {
    (byte == last) & ((byte == b' ') | (byte == b'-'))
}

fn fold_char(c: char, markup: Markup, out: &mut Vec<u8>) {
    let plain = match c {
        _ if c.is_ascii() && markup.drops(c as u8) => return,
        _ if c.is_ascii() => level(c as u8),
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' => b'\'',
        '“' | '”' | '„' | '‟' | '″' => b'"',
        '‐'..='―' | '−' => b'-',
        'İ' => b'i',
        '…' => return out.extend(b"..."),
        _ if c.is_whitespace() => b' ',
        _ if is_invisible(c) => return,
        _ => return fold_case(c, out),
    };
    if !repeats(out.last().copied().unwrap_or(b' '), plain) {
        out.push(plain);
    }
}

/// Soft hyphens, joiners, marks of direction and the like.
pub(super) fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn fold_case(c: char, out: &mut Vec<u8>) {
    // By way of capitals, so that "ß" meets "SS", "ς" meets "σ" and "ﬁ" meets "fi".
    let cased = |c: char| c.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    // Unicode's tables are slow, so the alphabets that take two bytes a letter are looked up once.
    static SHORT: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
        let single = |c: char| {
            let mut folded = c.to_uppercase().flat_map(char::to_lowercase);
            folded.next().filter(|_| folded.next().is_none())
        };
        ('\0'..'\u{800}').map(single).collect()
    });
    let mut push = |c: char| out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
    match SHORT.get(c as usize) {
        Some(&Some(folded)) => push(folded),
        _ if c.is_lowercase() || c.is_uppercase() || ('\u{1f80}'..='\u{1fff}').contains(&c) => {
            cased(c).for_each(push)
        }
        _ => push(c),
    }
}
