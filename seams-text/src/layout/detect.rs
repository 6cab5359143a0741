//! Tells a text's layout from how its first lines end and begin.

use memchr::memchr_iter;

use super::kind::Layout;
use crate::lines::{SAMPLE_BYTES, body_start, lines_from};

/// Hardly anyone wraps text wider than this, in bytes, or narrower than that.
const WIDEST_WRAP: usize = 100;
const NARROWEST_WRAP: usize = 24;

impl Layout {
    /// This layout or, for `Auto`, the one that `text` looks like.
    #[must_use]
    pub fn resolve(self, text: impl AsRef<[u8]>) -> Self {
        if self != Self::Auto {
            return self;
        }
        let text = text.as_ref();
        let sample = text[body_start(text)..text.len().min(SAMPLE_BYTES)].trim_ascii();
        let single = Joints::count(sample, 1);
        if single.blank > single.all / 2 {
            let double = Joints::count(sample, 2);
            let is_double_spaced = double.close * 10 < double.all && double.cuts_many_sentences();
            match () {
                () if !is_double_spaced && !has_doubled_line_ends(sample) => Self::Blank,
                () if double.has_indents() => Self::DoubleIndent,
                () if double.has_a_paragraph_a_line() => Self::Blank,
                () => Self::Double,
            }
        } else if single.has_indents() {
            Self::Indent
        } else if single.has_a_paragraph_a_line() {
            Self::Line
        } else {
            Self::Blank
        }
    }
}

/// Counts of the places where one line of text gives way to the next.
#[derive(Default)]
struct Joints {
    all: usize,
    /// With fewer line ends than the spacing, and with more.
    close: usize,
    blank: usize,
    /// Of the rest: after a line that ends in punctuation, before an indent, and both.
    finished: usize,
    indented: usize,
    finished_and_indented: usize,
    /// Of the same: in mid-sentence, where only wrapping ends a line, and before an indent too.
    wrapped: usize,
    wrapped_and_indented: usize,
    longest_line: usize,
}

impl Joints {
    /// `spacing` is how many line ends part the lines of a paragraph.
    fn count(sample: &[u8], spacing: usize) -> Self {
        let (mut joints, mut above, mut line_ends) = (Self::default(), None, 0);
        for line in lines_from(sample, 0).map(|line| sample[line].trim_ascii_end()) {
            let line = line.strip_prefix(b"\x0C").unwrap_or(line);
            line_ends += 1;
            if line.is_empty() {
                continue;
            }
            joints.longest_line = joints.longest_line.max(line.len());
            if let Some(above) = above.replace(line) {
                joints.all += 1;
                joints.close += usize::from(line_ends < spacing);
                joints.blank += usize::from(line_ends > spacing);
                if line_ends == spacing {
                    joints.add(above, line);
                }
            }
            line_ends = 0;
        }
        joints
    }

    fn add(&mut self, above: &[u8], line: &[u8]) {
        let is_finished =
            last_character(above).is_some_and(|last| !last.is_alphanumeric() && !is_comma(last));
        let is_indented = first_character(line).is_some_and(char::is_whitespace);
        let goes_on = first_character(line.trim_ascii_start())
            .is_some_and(|it| it.is_alphabetic() && !it.is_uppercase());
        self.finished += usize::from(is_finished);
        self.indented += usize::from(is_indented);
        self.finished_and_indented += usize::from(is_finished && is_indented);
        let is_wrapped = !is_finished && goes_on && above.len() >= NARROWEST_WRAP;
        self.wrapped += usize::from(is_wrapped);
        self.wrapped_and_indented += usize::from(is_wrapped && is_indented);
    }

    fn cuts_many_sentences(&self) -> bool {
        self.wrapped >= 3 && self.wrapped * 5 >= self.all
    }

    /// Whether indents outnumber blank lines, follow the ends of sentences, and leave some lines flush.
    fn has_indents(&self) -> bool {
        let flush = self.all - self.close - self.blank - self.indented;
        self.indented > self.blank.max(1)
            && self.finished_and_indented * 2 >= self.indented
            && self.wrapped_and_indented * 10 <= self.indented
            && flush * 4 >= self.indented
    }

    /// Whether blank lines are rare, and most lines end in punctuation where wrapping would leave a word.
    fn has_a_paragraph_a_line(&self) -> bool {
        let is_enough = self.all >= 9 || self.all >= 2 && self.longest_line > WIDEST_WRAP;
        is_enough && self.blank * 9 < self.all && self.finished * 3 >= self.all * 2
    }
}

/// Whether lines end in CR CR LF, as when they are converted twice, or in LF CR.
fn has_doubled_line_ends(sample: &[u8]) -> bool {
    let line_feeds = || memchr_iter(b'\n', sample);
    line_feeds().next().is_some_and(|first| {
        line_feeds().all(|at| sample[..at].ends_with(b"\r\r"))
            || !sample[..first].ends_with(b"\r") && line_feeds().all(|at| sample[at..].starts_with(b"\n\r"))
    })
}

fn is_comma(mark: char) -> bool {
    matches!(mark, ',' | ';' | '，' | '、' | '،')
}

fn first_character(line: &[u8]) -> Option<char> {
    match *line.first()? {
        byte if byte.is_ascii() => Some(byte.into()),
        _ => line[..line.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
    }
}

fn last_character(line: &[u8]) -> Option<char> {
    let start = line.iter().rposition(|byte| byte & 0xC0 != 0x80)?;
    first_character(&line[start..])
}
