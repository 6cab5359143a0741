//! Reads SubRip and WebVTT: the text of the cues, run together, with the times at which each is shown.
//!
//! The libraries for these give no offsets, and refuse a whole file for one untidy cue. Only the lines of times
//! need finding, though: a cue's text is all from there to the next cue.

use std::ops::Range;
use std::time::Duration;

use super::html::decode;
use crate::document::{Builder, Cue, MOST_BLOCKS, ends_with_stop, too_many};
use crate::error::Error;
use crate::lines::{line_ends, lines};

/// A silence this long ends a paragraph, after a stop or wherever it comes.
const PAUSE: Duration = Duration::from_secs(2);
const LONG_PAUSE: Duration = Duration::from_secs(6);
const LONGEST_TAG: usize = 200;
/// WebVTT's blocks that are no cues.
const OTHER_BLOCKS: [&str; 4] = ["WEBVTT", "NOTE", "STYLE", "REGION"];

pub(crate) fn read(source: &str, builder: &mut Builder) -> Result<Vec<Cue>, Error> {
    // Captions that are made as speech is heard show each line again above the next.
    let is_rolling = source.contains("><c>");
    let mut reader = Reader {
        source,
        builder,
        cues: Vec::new(),
        is_rolling,
        last_line: String::new(),
        is_in_sentence: false,
        voice: "",
    };
    let mut lines = lines(source).peekable();
    let is_vtt = lines.peek().is_some_and(|first| source[first.clone()].starts_with("WEBVTT"));
    let (mut shown, mut is_after_blank, mut is_in_other) = (None, true, false);
    while let Some(line) = lines.next() {
        let text = source[line.clone()].trim().trim_start_matches('\u{FEFF}');
        let is_number = text.bytes().all(|it| it.is_ascii_digit());
        // Double spacing puts a blank line under a cue's number, and one above it too.
        let is_above_times = |gap| lines.clone().nth(gap).is_some_and(|next| times(&source[next]).is_some());
        let is_name = match (is_number, is_after_blank) {
            (true, _) if shown.is_none() => true,
            (true, true) => is_above_times(0) || is_above_times(1),
            (true, false) => is_above_times(0),
            (false, _) => is_vtt && is_after_blank && is_above_times(0),
        };
        is_in_other |= is_vtt
            && is_after_blank
            && text.split([' ', '\t']).next().is_some_and(|it| OTHER_BLOCKS.contains(&it));
        if let Some(times) = times(text) {
            reader.begin_cue(times.start);
            (shown, is_in_other) = (Some(times), false);
        } else if !text.is_empty() && !is_in_other && !is_name {
            let shown = shown.clone().filter(|_| !is_faulty_times(text));
            reader.line(line.clone(), shown.ok_or_else(|| no_times(source, line.start))?)?;
        }
        is_after_blank = line.is_empty();
        is_in_other &= !is_after_blank;
    }
    Ok(reader.cues)
}

fn no_times(source: &str, at: usize) -> Error {
    let line = line_ends(source, 0..at) + 1;
    let cause = format!("line {line} should give a cue's times, as `00:00:01,000 --> 00:00:02,500` does");
    Error::Malformed { what: "file of subtitles", cause }
}

struct Reader<'a> {
    source: &'a str,
    builder: &'a mut Builder,
    cues: Vec<Cue>,
    is_rolling: bool,
    last_line: String,
    /// Whether the paragraph has text, and no stop at its end.
    is_in_sentence: bool,
    /// Who is said to speak.
    voice: &'a str,
}

impl<'a> Reader<'a> {
    fn begin_cue(&mut self, start: Duration) {
        let silence = self.cues.last().map_or(Duration::ZERO, |last| start.saturating_sub(last.shown.end));
        if silence >= LONG_PAUSE || silence >= PAUSE && !self.is_in_sentence {
            self.part();
        }
    }

    fn part(&mut self) {
        self.builder.begin(self.builder.style());
        self.is_in_sentence = false;
    }

    fn line(&mut self, line: Range<usize>, shown: Range<Duration>) -> Result<(), Error> {
        let written = &self.source[line.clone()];
        let words: String =
            pieces(written).filter(|(_, is_tag)| !is_tag).map(|(it, _)| &written[it]).collect();
        let words = words.trim();
        if self.is_rolling && words == self.last_line {
            return Ok(());
        }
        // A sound stands alone, and a dash starts another speaker's turn.
        let is_sound = words.starts_with(['[', '(']) && words.ends_with([']', ')']) && !self.is_in_sentence
            || words.starts_with('♪');
        let turn = words.strip_prefix(['-', '–', '—']).or_else(|| words.strip_prefix(">>"));
        if is_sound && !self.last_line.starts_with('♪')
            || turn.is_some_and(|it| !it.trim_start().starts_with(char::is_lowercase))
        {
            self.part();
        }
        let before = self.builder.len();
        self.add(written, line.start);
        let block = self.builder.block();
        let added = &block[block.len().saturating_sub(self.builder.len().saturating_sub(before))..];
        if !added.trim_end().is_empty() {
            let end = self.builder.len() - (added.len() - added.trim_end().len());
            self.is_in_sentence = !ends_with_stop(added.trim_end());
            self.cues.pop_if(|last| last.shown == shown);
            self.cues.push(Cue { end, shown });
        }
        self.builder.space();
        if words.ends_with('♪') || is_sound && !words.starts_with('♪') {
            self.part();
        }
        words.clone_into(&mut self.last_line);
        if self.cues.len() > MOST_BLOCKS { Err(too_many(MOST_BLOCKS, "cues")) } else { Ok(()) }
    }

    fn add(&mut self, written: &'a str, at: usize) {
        let mut is_reading = false;
        for (range, is_tag) in pieces(written) {
            let piece = &written[range.clone()];
            if !is_tag && !is_reading {
                for (text, inside) in decode(piece, false) {
                    self.builder.text(&text, &piece[inside.clone()], at + range.start + inside.start);
                }
            } else if piece.starts_with("<rt") || piece == "</rt>" || piece == "</ruby>" {
                is_reading = piece.starts_with("<rt");
            } else if is_tag && piece.starts_with("</") {
                self.builder.close(at + range.end);
            } else if is_tag && piece[1..].starts_with(char::is_alphabetic) {
                if let Some((_, voice)) = piece
                    .split_once(' ')
                    .filter(|(name, voice)| name.starts_with("<v") && *voice != self.voice)
                {
                    self.voice = voice;
                    self.part();
                }
                self.builder.open(at + range.start);
            }
        }
    }
}

/// The stretches of a line, and whether each is a tag. Any other angle bracket is text.
fn pieces(line: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = Some(&line[at..]).filter(|rest| !rest.is_empty())?;
        let (tag, first) = (tag_len(rest), rest.ceil_char_boundary(1));
        let length =
            tag.unwrap_or_else(|| rest[first..].find(['<', '{']).map_or(rest.len(), |it| first + it));
        at += length;
        Some((at - length..at, tag.is_some()))
    })
}

/// The length of the `<i>`, `<v Ann>`, `<00:01.500>` or `{\an8}` at the start of `text`.
fn tag_len(text: &str) -> Option<usize> {
    let near = &text[..text.floor_char_boundary(LONGEST_TAG)];
    if near.starts_with("{\\") {
        return Some(near.find('}')? + 1);
    }
    let (inner, _) = near.strip_prefix('<')?.split_once('>')?;
    let name = inner.trim_start_matches('/').split([' ', '.']).next()?.to_ascii_lowercase();
    let is_known =
        ["i", "b", "u", "s", "c", "v", "font", "lang", "ruby", "rt", "span"].contains(&name.as_str());
    (is_known || time(inner).is_some()).then_some(inner.len() + 2)
}

/// Those of a line such as `00:00:01,000 --> 00:00:02,500`, which may have settings after them.
fn times(line: &str) -> Option<Range<Duration>> {
    let (start, rest) = line.split_once("-->")?;
    Some(time(start.trim())?..time(rest.split_whitespace().next()?)?)
}

/// Whether a line that gives no times is meant to.
fn is_faulty_times(line: &str) -> bool {
    line.split_once("->").is_some_and(|(start, _)| {
        start.starts_with(|it: char| it.is_ascii_digit()) && start.matches(':').count() >= 2
    })
}

/// The hours may be left out, and the fraction may follow a comma or a stop.
fn time(text: &str) -> Option<Duration> {
    let (clock, fraction) = text.split_once([',', '.']).unwrap_or((text, "0"));
    let number = |it: &str| it.parse::<u32>().ok().map(u64::from).filter(|_| !it.starts_with('+'));
    let seconds = clock.split(':').take(3).try_fold(0, |sum, it| Some(sum * 60 + number(it)?))?;
    let scale = 10_u64.pow(9_u32.checked_sub(u32::try_from(fraction.len()).ok()?)?);
    let fraction = Duration::from_nanos(number(fraction)? * scale);
    matches!(clock.matches(':').count(), 1 | 2).then(|| Duration::from_secs(seconds) + fraction)
}
