//! The output formats, and how each of them writes a cell.

/// How sentences are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A sentence a line, with whitespace collapsed.
    Text,
    /// A JSON object a line, with the exact text, its place and its dialog.
    Jsonl,
    /// Index, sentence and span, as seams 0.1 wrote them.
    Tsv,
    /// For spreadsheets: quoted, with a header, and never read as a formula.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Jsonl, Self::Tsv, Self::Csv];

    /// How CSV starts. Without the BOM, Excel reads UTF-8 as Windows-1252.
    pub const CSV_HEADER: &str = "\u{FEFF}path,index,start,end,line,column,paragraph,text";

    /// What it is, for a help text.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Text => "A sentence a line, with whitespace collapsed",
            Self::Jsonl => "A JSON object a line, with the exact text, its place and its dialog",
            Self::Tsv => "Index, sentence and span, as seams 0.1 wrote them",
            Self::Csv => "For spreadsheets: quoted, with a header, and never read as a formula",
        }
    }

    /// What options call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Tsv => "tsv",
            Self::Csv => "csv",
        }
    }

    /// The usual extension of a file of such rows.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Tsv => "txt",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
        }
    }
}

/// Whether a spreadsheet might compute `cell`, even if it is quoted. What cannot be seen at its start
/// is no protection, since an import may drop it.
fn may_be_formula(cell: &[u8]) -> bool {
    if cell.first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let is_unseen = |it: char| it.is_control() || it.is_whitespace() || it == '\u{FEFF}';
    let cell = String::from_utf8_lossy(cell);
    cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start_matches(is_unseen).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Appends parts of a row.
pub(super) trait Cells {
    fn raw(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: u64) -> &mut Self;
    /// Four numbers with commas between them.
    fn span(&mut self, numbers: [u64; 4]) -> &mut Self;
    fn json(&mut self, text: &str) -> &mut Self;
    fn csv(&mut self, text: &[u8]) -> &mut Self;
    /// The first `length` bytes of `block`. To copy it all and take some back is the faster way.
    fn start_of<const N: usize>(&mut self, block: &[u8; N], length: usize);
}

impl Cells for Vec<u8> {
    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        if number >= SHORT_NUMBERS {
            return self.raw(itoa::Buffer::new().format(number));
        }
        let (digits, length) = short_number(number);
        self.start_of(&digits, length);
        self
    }

    #[inline(always)]
    fn span(&mut self, numbers: [u64; 4]) -> &mut Self {
        let start = self.len();
        if numbers.iter().any(|&number| number >= SHORT_NUMBERS) {
            for number in numbers {
                self.number(number).raw(",");
            }
            self.pop();
            return self;
        }
        // Growing the vector once is much faster than doing so for each number and comma.
        self.extend_from_slice(&[0; 4 * 9]);
        let (room, mut used) = (&mut self[start..], 0);
        for number in numbers {
            let (digits, length) = short_number(number);
            room[used..used + 8].copy_from_slice(&digits);
            room[used + length] = b',';
            used += length + 1;
        }
        self.truncate(start + used - 1);
        self
    }

    fn json(&mut self, text: &str) -> &mut Self {
        serde_json::to_writer(&mut *self, text).expect("a string can be written to memory");
        self
    }

    fn csv(&mut self, text: &[u8]) -> &mut Self {
        self.raw("\"");
        if may_be_formula(text) {
            self.raw("'");
        }
        let mut copied = 0;
        for quote in memchr::memchr_iter(b'"', text) {
            // The quote ends this stretch and starts the next, and so is doubled.
            self.extend_from_slice(&text[copied..=quote]);
            copied = quote;
        }
        self.extend_from_slice(&text[copied..]);
        self.raw("\"")
    }

    #[inline(always)]
    fn start_of<const N: usize>(&mut self, block: &[u8; N], length: usize) {
        let end = self.len() + length;
        self.extend_from_slice(block);
        self.truncate(end);
    }
}

/// Numbers below this have up to eight digits.
const SHORT_NUMBERS: u64 = 100_000_000;

/// The text of a short number, and its length. A row's numbers vary in length, so a loop over
/// digits would be mispredicted for each of them.
#[inline(always)]
fn short_number(number: u64) -> ([u8; 8], usize) {
    let four = |number: u64| u64::from(FOUR_DIGITS[number as usize]);
    let digits = four(number / 10_000) | four(number % 10_000) << 32;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (zeros * 8);
    (text.to_le_bytes(), 8 - zeros as usize)
}

/// The digits of each number, a byte each, with the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; _], 1);
    while number < table.len() {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let halves = (0..=10_000).flat_map(|half| [half, half * 10_000, half * 10_001]);
        for number in halves.chain([u64::MAX]) {
            assert_eq!(Vec::new().number(number), number.to_string().as_bytes());
            let span = format!("{number},1,{number},{number}");
            assert_eq!(Vec::new().span([number, 1, number, number]), span.as_bytes());
        }
    }
}
