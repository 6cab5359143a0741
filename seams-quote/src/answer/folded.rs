//! A copy of a text in which what a search ignores is levelled out, with a way back to the original.

use std::sync::LazyLock;

/// Offsets are recorded this far apart, and worked out again in between.
const BLOCK_BYTES: usize = 512;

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
    pub(super) source: &'t str,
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
    pub(super) fn new(source: &'t str, markup: Markup) -> Self {
        let mut folded = Self { source, markup, bytes: Vec::with_capacity(source.len()), marks: Vec::new() };
        let mut start = 0;
        while start < source.len() {
            let end = source.ceil_char_boundary(start + BLOCK_BYTES);
            folded.marks.push(Mark { source: start, folded: folded.bytes.len() });
            fold(&source[start..end], markup, &mut folded.bytes);
            start = end;
        }
        folded
    }

    /// The offset of the character that gave this byte of the copy.
    pub(super) fn to_source(&self, folded: usize) -> usize {
        let mark = self.marks[self.marks.partition_point(|mark| mark.folded <= folded) - 1];
        self.ends(mark).find(|&(_, end)| end > folded).map_or(self.source.len(), |(source, _)| source)
    }

    /// How many bytes of the copy come from before this offset.
    pub(super) fn to_folded(&self, source: usize) -> usize {
        let mark = self.marks[self.marks.partition_point(|mark| mark.source <= source) - 1];
        self.ends(mark).take_while(|&(at, _)| at < source).last().map_or(mark.folded, |(_, end)| end)
    }

    /// For each character from a mark on: its offset, and the length of the copy once it is added.
    fn ends(&self, mark: Mark) -> impl Iterator<Item = (usize, usize)> {
        let base = mark.folded.saturating_sub(1);
        let mut copy = self.bytes[base..mark.folded].to_vec();
        self.source[mark.source..].char_indices().map(move |(at, c)| {
            fold_char(c, self.markup, &mut copy);
            (mark.source + at, base + copy.len())
        })
    }
}

/// Appends `text` in one case, with straight quotes, and with one space or hyphen for each run of them.
pub(super) fn fold(mut text: &str, markup: Markup, out: &mut Vec<u8>) {
    while !text.is_empty() {
        let ascii = fold_ascii(text.as_bytes(), markup, out);
        let mut rest = text[ascii..].chars();
        text = rest.as_str();
        while let Some(c) = rest.next().filter(|c| !c.is_ascii()) {
            fold_char(c, markup, out);
            text = rest.as_str();
        }
    }
}

/// Folds the leading ASCII, and says how long it is. Prose gives no branch here that is hard to predict.
fn fold_ascii(bytes: &[u8], markup: Markup, out: &mut Vec<u8>) -> usize {
    let (whole, _) = bytes.as_chunks::<16>();
    let checked = 16 * whole.iter().take_while(|chunk| chunk.is_ascii()).count();
    let length = checked + bytes[checked..].iter().take_while(|byte| byte.is_ascii()).count();
    let (start, mut last) = (out.len(), out.last().copied().unwrap_or(b' '));
    out.extend(bytes[..length].iter().map(|&byte| level(byte)));
    let (added, mut kept) = (&mut out[start..], 0);
    for at in 0..length {
        let byte = added[at];
        added[kept] = byte;
        let is_dropped = markup.drops(byte);
        kept += usize::from(!(is_dropped | repeats(last, byte)));
        last = if is_dropped { last } else { byte };
    }
    out.truncate(start + kept);
    length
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
        // A soft hyphen, a zero-width space and a byte order mark cannot be seen.
        '\u{ad}' | '\u{200b}' | '\u{feff}' => return,
        _ if c.is_whitespace() => b' ',
        _ => return fold_case(c, out),
    };
    if !repeats(out.last().copied().unwrap_or(b' '), plain) {
        out.push(plain);
    }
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
